import type { Intent } from '../../report/intent';
import type { Edit, Span } from '../../report/span';
import { Layout } from '../layout';
import type { Printed } from '../printing/style';
import { addToYaml, sectionInYaml } from './print-yaml';
import { sharedFolders } from './projects';
import { isSettingsFile, isYaml, readSettings, type Property } from './settings-files';

/** Edits to `.properties` and YAML files. An entry's name is its whole dotted path. */

/** Rules spell values as code does, and in these files the quotes would be part of the value. */
const bare = (value: string): string => value.replace(/^"(.*)"$/, '$1');

const kinship = (property: Property, name: string): number =>
  sharedFolders(property.name.replaceAll('.', '/'), name.replaceAll('.', '/'));

/** The last of the keys that have most of their path in common with this one. */
function nearestProperty(file: string, text: string, name: string): Property | undefined {
  const [properties = []] = readSettings(file, text);
  return properties.toSorted((a, b) => kinship(a, name) - kinship(b, name)).at(-1);
}

/** Where a finding about a key that the file lacks goes: on the section that would hold it. */
export function sectionFor(file: string, text: string, name: string): Span | undefined {
  const nearest = nearestProperty(file, text, name);
  // A file that says nothing of Kafka has no section for it.
  if (!nearest || kinship(nearest, name) < 2) return undefined;
  return (isYaml(file) ? sectionInYaml(file, text, name) : undefined) ?? nearest.keyAt;
}

function addProperty(layout: Layout, name: string, value: string): Edit[] {
  const sibling = nearestProperty(layout.file, layout.text, name);
  if (!sibling) return [layout.insert(0, `${name}=${value}${layout.newline}`)];
  const separator = layout.text.slice(sibling.keyAt.end, sibling.at.start) || '=';
  const end = layout.lineEnd(sibling.at.end);
  return [layout.insert(end, layout.blockAt(sibling.keyAt.start, [name + separator + value]))];
}

/** In `${ACK_MODE:batch}` only the default changes, so that a deployment can still override it. */
function replaceValue(layout: Layout, { start, end }: Span, value: string): Printed {
  const written = layout.text.slice(start, end);
  // With an anchor, as in `&mode batch`, other keys share the value.
  if (isYaml(layout.file) && /&\S+\s+$/.test(layout.text.slice(layout.lineStart(start), start))) return undefined;
  if (!written.includes('${'))
    return [
      layout.edit(
        start,
        end,
        written === '' && isYaml(layout.file) && layout.text[start - 1] === ':' ? ` ${value}` : value,
      ),
    ];
  const [, head, fallback] = /^(["']?(?:\$\{[\w.-]+:)+)([^${}]*)\}+["']?$/.exec(written) ?? [];
  if (head === undefined || fallback === undefined) return undefined;
  return [layout.edit(start + head.length, start + head.length + fallback.length, value)];
}

/** The line of a value, and the headers of the sections that it leaves empty. */
function removeLine(layout: Layout, offset: number): Edit[] {
  let start = layout.lineStart(offset);
  const end = Math.min(layout.lineEnd(offset) + layout.newline.length, layout.text.length);
  const [, following = ''] = /^([ \t]*)[^\s#]/m.exec(layout.text.slice(end)) ?? [];
  const isEmptied = (header: number) =>
    layout.text.slice(layout.lineStart(header), header).trimEnd().endsWith(':') &&
    following.length <= layout.indentAt(header).length;
  while (isYaml(layout.file) && start > 0 && isEmptied(start - 1)) start = layout.lineStart(start - 1);
  return [layout.edit(start, end, '')];
}

export function printSettings(intent: Intent, text: string): Printed {
  const { file, start } = intent.at;
  if (!isSettingsFile(file)) return undefined;
  const layout = new Layout(file, text);
  switch (intent.to) {
    case 'replace':
      return replaceValue(layout, intent.at, bare(intent.text));
    case 'addEntry':
      return (isYaml(file) ? addToYaml : addProperty)(layout, intent.name, bare(intent.value));
    case 'remove':
      return isYaml(file) && /[{,]/.test(text.slice(layout.lineStart(start), start))
        ? undefined
        : removeLine(layout, start);
    default:
      return undefined;
  }
}

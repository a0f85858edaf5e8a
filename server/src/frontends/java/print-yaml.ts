import { isAlias, isMap, isNode, isScalar, parseAllDocuments, type Pair, type YAMLMap } from 'yaml';
import type { Span } from '../../report/span';
import type { Layout } from '../layout';
import type { Printed } from '../printing/style';
import { relaxed } from './settings-files';

/** Finds and adds keys in Spring's YAML, where a path may be nested, dotted or both. */

interface Reached {
  readonly section: YAMLMap;
  /** The entry whose value is `section`; absent at the top level. */
  readonly header?: Pair;
  /** An entry of `section` that is on the way too, but is not a section that could take one more. */
  readonly blocker?: Pair;
  readonly rest: readonly string[];
}

const namesOf = ({ key }: Pair): string[] => (isScalar(key) ? relaxed(String(key.value)).split('.') : []);

const rangeOf = (node: unknown): readonly [number, number] =>
  isNode(node) && node.range ? [node.range[0], node.range[1]] : [0, 0];

/** Goes down to the deepest section on the way to a key. One with an anchor is shared, so it is left alone. */
function descend(section: YAMLMap, rest: readonly string[], header?: Pair): Reached {
  const leads = (pair: Pair) =>
    namesOf(pair).length > 0 && namesOf(pair).every((name, index) => name === relaxed(rest[index] ?? ''));
  const next = section.items.find(leads);
  const below = next && rest.slice(namesOf(next).length);
  return next && below?.length && isMap(next.value) && !next.value.anchor
    ? descend(next.value, below, next)
    : { section, header, blocker: next, rest };
}

function reach(text: string, name: string): Reached | undefined {
  const root = parseAllDocuments(text, { uniqueKeys: false })
    .map(({ contents }) => contents)
    .find(isMap);
  return isMap(root) ? descend(root, name.split('.')) : undefined;
}

/** The header of the deepest section on the way to a key. */
export function sectionInYaml(file: string, text: string, name: string): Span | undefined {
  const reached = reach(text, name);
  const pair = reached?.blocker ?? reached?.header;
  const [start, end] = rangeOf(pair?.key);
  return pair && { file, start, end };
}

function linesFor(path: readonly string[], value: string, isBelowProperties: boolean): string[] {
  // Below `properties` the dots are part of one key.
  const depth = isBelowProperties ? path.indexOf('properties') + 1 : path.length - 1;
  const lines = [...path.slice(0, depth).map((part) => `${part}:`), `${path.slice(depth).join('.')}: ${value}`];
  return lines.map((line, level) => '\t'.repeat(level) + line);
}

export function addToYaml(layout: Layout, name: string, value: string): Printed {
  const reached = reach(layout.text, name);
  if (!reached) return undefined;
  const { section, header, blocker, rest } = reached;
  const below = blocker && rest.slice(namesOf(blocker).length);
  if (below?.length === 0) return undefined;
  const dotted = `${rest.join('.')}: ${value}`;
  if (section.flow) {
    const last = section.items.at(-1);
    return [
      last
        ? layout.insert(rangeOf(last.value)[1], `, ${dotted}`)
        : layout.insert(rangeOf(section)[0] + 1, ` ${dotted} `),
    ];
  }
  const isBelowProperties = name.includes('.properties.');
  const after = (pair: Pair | undefined, lines: readonly string[], level: unknown) => [
    layout.insert(layout.lineEnd(rangeOf(pair?.key)[1]), layout.blockAt(rangeOf(level)[0], lines)),
  ];
  // `listener:` with nothing under it.
  if (below && isScalar(blocker.value) && blocker.value.source === '')
    return after(
      blocker,
      linesFor(below, value, isBelowProperties).map((line) => `\t${line}`),
      blocker.key,
    );

  // A nested key would repeat `listener: *defaults`, or hide what `<<: *defaults` brings. Spring reads a dotted one alike.
  const isMerged = section.items.some((pair) => namesOf(pair)[0] === '<<');
  const lines = blocker || isMerged ? [dotted] : linesFor(rest, value, isBelowProperties);
  const isOneLine = ({ key, value: given }: Pair) =>
    (isScalar(given) || isAlias(given)) && rangeOf(given)[1] <= layout.lineEnd(rangeOf(key)[1]);
  const [first, above] = [section.items[0]?.key, section.items.findLast(isOneLine) ?? header];
  return above ? after(above, lines, first) : [layout.insertBefore(rangeOf(first)[0], lines)];
}

import { findNodeAtOffset, parseTree } from 'jsonc-parser';
import type { Intent } from '../report/intent';
import type { Edit } from '../report/span';
import { Layout } from './layout';

/** Prints the edits that a JSON settings file can take. */
export function printJson(intent: Intent, text: string): Edit[] | undefined {
  const layout = new Layout(intent.at.file, text);
  if (intent.to === 'replace') return [layout.edit(intent.at.start, intent.at.end, intent.text)];
  const root = parseTree(text, undefined, { allowTrailingComma: true });
  const node = root && findNodeAtOffset(root, intent.at.start);

  if (intent.to === 'addEntry' && node?.type === 'object') {
    const entry = `${JSON.stringify(intent.name)}: ${intent.value}`;
    const last = node.children?.at(-1);
    const end = last ? last.offset + last.length : node.offset + 1;
    const gap = last && layout.startsLine(last.offset) ? layout.newline + layout.indentAt(last.offset) : ' ';
    return [layout.insert(end, `${last ? ',' : ''}${gap}${entry}`)];
  }
  const property = node?.parent;
  if (intent.to !== 'remove' || property?.type !== 'property') return undefined;
  const siblings = property.parent?.children ?? [];
  const [before, after] = [-1, 1].map((step) => siblings[siblings.indexOf(property) + step]);
  const end = property.offset + property.length;
  return [
    after
      ? layout.edit(property.offset, after.offset, '')
      : layout.edit(before ? before.offset + before.length : property.offset, end, ''),
  ];
}

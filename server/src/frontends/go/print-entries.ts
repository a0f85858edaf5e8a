import type { Node } from 'web-tree-sitter';
import type { Edit } from '../../report/span';
import type { Layout } from '../layout';
import type { OwnEdits } from '../printing/print-intent';
import { fieldOf, partsOf } from '../syntax';

/** Entries of composite literals and arguments of calls, aligned as gofmt aligns them. */

interface Line {
  readonly key: string;
  readonly node?: Node;
}

const keyOf = (entry: Node): string => partsOf(entry)[0]?.text ?? '';
const isOneLine = (entry: Node): boolean =>
  entry.type === 'keyed_element' && entry.startPosition.row === entry.endPosition.row;

/** The entries on the lines next to this one, whose values start in one column. */
function sectionOf(entries: readonly Node[], member: Node): Node[] {
  const touches = (above: Node, below: Node) => {
    let row = above.endPosition.row;
    for (let next = above.nextSibling; next && next.id !== below.id; next = next.nextSibling)
      if (next.startPosition.row <= row + 1) row = next.endPosition.row;
    return isOneLine(above) && isOneLine(below) && below.startPosition.row === row + 1;
  };
  const sections: Node[][] = [];
  for (const entry of entries) {
    const above = sections.at(-1)?.at(-1);
    if (above && touches(above, entry)) sections.at(-1)?.push(entry);
    else sections.push([entry]);
  }
  return sections.find((section) => section.some(({ id }) => id === member.id))?.filter(isOneLine) ?? [];
}

function aligning(layout: Layout, lines: readonly Line[]): { width: number; edits: Edit[] } {
  const width = Math.max(...lines.map(({ key }) => key.length));
  const edits = lines.flatMap(({ key, node }) => {
    const [written, value] = partsOf(node);
    const gap = `:${' '.repeat(width - key.length + 1)}`;
    const isAligned = !written || !value || layout.text.slice(written.endIndex, value.startIndex) === gap;
    return isAligned ? [] : layout.edit(written.endIndex, value.startIndex, gap);
  });
  return { width, edits };
}

const linesOf = (entries: readonly Node[]): Line[] => entries.map((node) => ({ key: keyOf(node), node }));

/** Removes an entry, and closes the gap that its key leaves. */
export function realigned(layout: Layout, list: Node, entry: Node): Edit[] {
  const comma = entry.nextSibling?.type === ',' ? entry.nextSibling : undefined;
  if (!layout.startsLine(entry.startIndex)) {
    const start = comma ? entry.startIndex : (entry.previousNamedSibling?.endIndex ?? entry.startIndex);
    return [layout.edit(start, entry.nextNamedSibling?.startIndex ?? entry.endIndex, '')];
  }
  const others = sectionOf(partsOf(list), entry).filter(({ id }) => id !== entry.id);
  const end = layout.endOfRemark((comma ?? entry).endIndex, '//');
  return [...aligning(layout, linesOf(others)).edits, layout.remove({ start: entry.startIndex, end })];
}

/** An entry without a name is an element, or an argument. */
export const addEntry: OwnEdits['addEntry'] = (layout, creation, { name, value, isKey }) => {
  const list =
    creation.type === 'literal_value' ? creation : (fieldOf(creation, 'body') ?? fieldOf(creation, 'arguments'));
  if (!list || (name !== '' && list.type !== 'literal_value')) return undefined;
  const key = isKey ? JSON.stringify(name) : name;
  const entries = partsOf(list);
  const last = entries.at(-1);
  const inline = key === '' ? value : `${key}: ${value}`;
  if (last?.type === 'variadic_argument') return undefined;
  if (!last) return [layout.insert(list.startIndex + 1, inline)];
  const comma = last.nextSibling?.type === ',' ? last.nextSibling : undefined;
  if (!layout.startsLine(last.startIndex) || !comma) return [layout.insert(last.endIndex, `, ${inline}`)];

  const end = layout.endOfRemark(comma.endIndex, '//');
  const { width, edits } = aligning(layout, [...linesOf(sectionOf(entries, last)), { key }]);
  const line = key === '' ? value : `${`${key}:`.padEnd(width + 2)}${value}`;
  return [...edits, layout.insert(end, layout.blockAt(last.startIndex, [`${line},`]))];
};

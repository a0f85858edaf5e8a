import type { Node } from 'jsonc-parser';
import type { Edit } from '../../report/span';
import { keyOf, member } from '../json';
import { endOf, textOf, type Source, type Written } from '../source';
import { between, gapBefore, replace } from './layout';

/** Puts texts into an array or object, before its child at `index`. */
export function insertItems(source: Source, list: Node, index: number, texts: readonly string[]): Edit {
  const items = list.children ?? [];
  const [previous, first] = [items[index - 1], items[0]];
  if (!first) return between(source, list.offset + 1, list.offset + 1, texts.join(', '));
  const gap = gapBefore(source, previous ?? first);
  return previous
    ? between(source, endOf(previous), endOf(previous), texts.map((text) => `,${gap}${text}`).join(''))
    : between(source, first.offset, first.offset, texts.map((text) => `${text},${gap}`).join(''));
}

export const appendItems = (source: Source, list: Node, texts: readonly string[]): Edit =>
  insertItems(source, list, list.children?.length ?? 0, texts);

/** Takes children out of an array or object, each with one comma. */
export function removeItems(source: Source, list: Node, isRemoved: (item: Node) => boolean): Edit[] {
  const items = list.children ?? [];
  const firstKept = items.findIndex((item) => !isRemoved(item));
  return items.flatMap((item, index) => {
    const [previous, next] = [items[index - 1], items[index + 1]];
    if (!isRemoved(item)) return [];
    if (previous && firstKept >= 0 && index > firstKept) return between(source, endOf(previous), endOf(item));
    return between(source, item.offset, next?.offset ?? endOf(item));
  });
}

/** Sets an object's members to JSON texts; undefined removes one. At least one member must stay. */
export function setMembers({ source, node }: Written, values: Readonly<Record<string, string | undefined>>): Edit[] {
  const removed = Object.keys(values).filter((key) => values[key] === undefined);
  const edits = removeItems(source, node, (property) => removed.includes(keyOf(property) ?? ''));
  const additions: string[] = [];
  for (const [key, text] of Object.entries(values)) {
    const existing = member(node, key);
    if (text === undefined) continue;
    if (!existing) additions.push(`"${key}": ${text}`);
    else if (textOf(source, existing) !== text) edits.push(replace(source, existing, text));
  }
  return additions.length > 0 ? [...edits, appendItems(source, node, additions)] : edits;
}

export const jsonList = (texts: readonly string[]): string => `[${texts.join(', ')}]`;

import type { Node } from 'web-tree-sitter';
import type { Edit } from '../../report/span';
import type { Layout } from '../layout';
import { enclosing, fieldOf, partsOf } from '../syntax';
import { bodyOf, extent, holds, listOf, statementOf, type Printed, type Stretch, type Style } from './style';

/** Where the comments on the lines right above a node begin; else where the node does. */
export function startOfRemarks(layout: Layout, node: Node): number {
  let start = node.startIndex;
  while (layout.startsLine(start) && layout.lineStart(start) > 0) {
    const above = layout.lineStart(layout.lineStart(start) - 1);
    const first = above + layout.indentAt(above).length;
    const comment = node.tree.rootNode.descendantForIndex(first, first + 1);
    const isWholeLine =
      comment?.type.endsWith('comment') && layout.lineEnd(comment.endIndex - 1) === layout.lineEnd(first);
    if (!comment || !isWholeLine || !layout.startsLine(comment.startIndex)) break;
    start = comment.startIndex;
  }
  return start;
}

/** A statement with the comments above it and the one that call contexts it. `end` is for one that takes the next along. */
export const withRemarks = (style: Style, layout: Layout, node: Node, end = node.endIndex): Stretch => ({
  start: startOfRemarks(layout, node),
  end: layout.endOfRemark(end, style.lineComment),
});

/** Where indentation makes the blocks, `a(); b()` on one line cannot be taken apart by lines. */
export const sharesLine = (style: Style, layout: Layout, statement: Node): boolean =>
  style.braces === 'none' &&
  (!layout.startsLine(statement.startIndex) ||
    layout.endOfRemark(statement.endIndex, style.lineComment) !== layout.lineEnd(statement.endIndex));

/** Puts text, which starts with a line break, after a statement. One that stands alone under a header gets braces. */
export function follow(style: Style, layout: Layout, statement: Node, text: (indent: string) => string): Printed {
  if (style.jumps.includes(statement.type) || sharesLine(style, layout, statement)) return undefined;
  const end = layout.endOfRemark(statement.endIndex, style.lineComment);
  if (listOf(style, statement)) return [layout.insert(end, text(layout.indentAt(statement.startIndex)))];
  const { newline } = layout;
  const outer = layout.indentAt(statement.parent?.startIndex ?? 0);
  const inner = outer + layout.unit;
  const opening = style.braces === 'ownLine' ? `${newline}${outer}{` : ' {';
  const own = layout.shifted({ start: statement.startIndex, end }, inner);
  const from = statement.previousSibling?.endIndex ?? statement.startIndex;
  return [layout.edit(from, end, `${opening}${newline}${inner}${own}${text(inner)}${newline}${outer}}`)];
}

/** Whether a statement names a variable that is declared in a block around it but not around `elsewhere`. */
function usesLocals(style: Style, statement: Node, elsewhere: Node): boolean {
  const scope = enclosing(statement, (each) => each.parent !== null && holds(each.parent, elsewhere));
  const declared = scope?.descendantsOfType([...style.declarators]).map((each) => fieldOf(each, 'name')?.text) ?? [];
  return (
    scope?.id !== statement.id && statement.descendantsOfType('identifier').some((each) => declared.includes(each.text))
  );
}

/** Moves the statement around `node` to after the one around `target`, or after `target` if that is a loop around it. */
export function move(style: Style, layout: Layout, node: Node, target: Node): Printed {
  let moved = statementOf(style, node);
  const onlyWraps = (outer: Node) =>
    style.guards.includes(outer.type) || (style.lists.includes(outer.type) && partsOf(outer).length === 1);
  while (moved?.parent && !holds(moved.parent, target) && onlyWraps(moved.parent)) moved = moved.parent;
  if (!moved || !listOf(style, moved) || style.declarations.includes(moved.type)) return undefined;
  if (sharesLine(style, layout, moved)) return undefined;

  const statement = moved;
  const sibling = enclosing(target, (each) => {
    const list = style.isStatement(each) ? listOf(style, each) : undefined;
    return list !== undefined && holds(list, statement);
  });
  const isLeavingLoop = sibling !== undefined && holds(sibling, statement);
  if (!sibling || (isLeavingLoop ? !holds(target, statement) : usesLocals(style, statement, sibling))) return undefined;
  // Work that stands above it is the next round's, and what a lock guards must stay under that lock.
  const lock = enclosing(statement, ({ type }) => /^(?:lock|synchronized)_statement$/.test(type));
  if ((!isLeavingLoop && sibling.endIndex <= statement.startIndex) || (lock && !holds(lock, sibling))) return undefined;
  // After a whole `try`, it would also run when the work has failed.
  const isAttempt = sibling.type === style.attempt?.statement && !isLeavingLoop;
  const anchor =
    (isAttempt ? partsOf(bodyOf(style, sibling)).find((each) => holds(each, target)) : undefined) ?? sibling;
  const stretch = withRemarks(style, layout, statement);
  const added = follow(style, layout, anchor, (indent) => layout.newline + indent + layout.shifted(stretch, indent));
  if (style.braces !== 'none') return added && [layout.remove(stretch), ...added];
  const lineBreak = layout.lineStart(stretch.start) - layout.newline.length;
  return added && partsOf(statement.parent).length > 1
    ? [layout.edit(lineBreak, stretch.end, ''), ...added]
    : undefined;
}

/** The statement around `node` in the innermost list that also holds all the `others`, in the function of `within`. */
export function lastOf(style: Style, node: Node, others: readonly Node[], within: Node): Node | undefined {
  const holdsAll = (statement: Node) => others.every((other) => holds(listOf(style, statement) ?? statement, other));
  const isNested = (statement: Node) =>
    enclosing(statement.parent, (outer) => style.lambdas.includes(outer.type) && !holds(outer, within));
  return enclosing(node, (each) => style.isStatement(each) && holdsAll(each) && !isNested(each));
}

export function removeEntry(style: Style, layout: Layout, entry: Node): Printed {
  if (!style.initializers.includes(entry.parent?.type ?? '')) return undefined;
  const [before, after] = [entry.previousSibling, entry.nextSibling];
  if (after?.type === ',') {
    const end = layout.startsLine(entry.startIndex)
      ? layout.endOfRemark(after.endIndex, style.lineComment)
      : after.endIndex;
    return [layout.remove({ start: entry.startIndex, end })];
  }
  const isInline = before?.type === ',' && !layout.startsLine(entry.startIndex);
  return [isInline ? layout.edit(before.startIndex, entry.endIndex, '') : layout.remove(extent(entry))];
}

/** Adds an entry at the end of a bracketed, comma-separated list, laid out like the one before it. */
export function appendEntry(style: Style, layout: Layout, list: Node, entry: string): Edit[] {
  const last = partsOf(list).at(-1);
  const pad = list.firstChild?.type === '{' && style.braces !== 'none' ? ' ' : '';
  if (!last) return [layout.insert(list.startIndex + 1, pad + entry + pad)];
  if (!layout.startsLine(last.startIndex)) return [layout.insert(last.endIndex, `, ${entry}`)];

  const comma = last.nextSibling?.type === ',' ? last.nextSibling : undefined;
  const end = layout.endOfRemark((comma ?? last).endIndex, style.lineComment);
  const line = layout.blockAt(last.startIndex, [comma ? `${entry},` : entry]);
  return [
    comma
      ? layout.insert(end, line)
      : layout.edit(last.endIndex, end, `,${layout.text.slice(last.endIndex, end)}${line}`),
  ];
}

/** Adds an entry before another one of its list. */
export const prependEntry = (layout: Layout, next: Node, entry: string): Edit =>
  layout.startsLine(next.startIndex)
    ? layout.insertBefore(startOfRemarks(layout, next), [`${entry},`])
    : layout.insert(next.startIndex, `${entry}, `);

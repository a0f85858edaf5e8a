import type { Node } from 'web-tree-sitter';
import type { Layout } from '../layout';
import { enclosing, partOfType, partsOf } from '../syntax';
import { follow, withRemarks } from './statements';
import { bodyOf, contentsOf, extent, holds, isMarker, listOf, statementOf, type Printed, type Style } from './style';

/** Edits to `try`, its catch clauses and its `finally`. */

/** Ends a catch clause with new statements, in place of a jump that ends it now. */
export function endClause(style: Style, layout: Layout, clause: Node, lines: readonly string[]): Printed {
  const body = bodyOf(style, clause);
  if (!body) return undefined;
  const last = contentsOf(body).at(-1);
  const indent =
    last && layout.startsLine(last.startIndex)
      ? layout.indentAt(last.startIndex)
      : layout.indentAt(clause.startIndex) + layout.unit;
  if (last && style.jumps.includes(last.type)) return [layout.replace(last, layout.block(lines, indent).trimStart())];
  // Nothing runs after a `throw` that is already there.
  if (last?.type === 'throw_statement' || last?.type === 'raise_statement') return undefined;
  const end = body.namedChildren.findLast((each) => !isMarker(each))?.endIndex ?? body.startIndex + 1;
  const isOneLine = style.braces !== 'none' && !layout.startsLine(body.endIndex - 1);
  if (isOneLine) return [layout.edit(end, body.endIndex - 1, ` ${lines.map((line) => line.trim()).join(' ')} `)];
  return [layout.insert(end, layout.block(lines, indent))];
}

/** Where a `try` leaves its loop on success, the end of its clause retries, and it is a `break` that gives up. */
export function rethrow(style: Style, layout: Layout, clause: Node, line: string): Printed {
  const lastIn = (node: Node | null) => partsOf(bodyOf(style, node)).at(-1)?.type ?? '';
  const isRetry = lastIn(clause.parent) === 'break_statement' && !style.jumps.includes(lastIn(clause));
  const isOwn = (jump: Node) =>
    enclosing(jump, ({ type }) => type === clause.type || type.startsWith('switch') || style.loops.includes(type))
      ?.id === clause.id;
  const breaks = isRetry ? clause.descendantsOfType('break_statement').filter(isOwn) : [];
  return breaks.length > 0
    ? breaks.map((jump) => layout.replace(jump, line))
    : endClause(style, layout, clause, [line]);
}

/** Brings a variable that a `try` declares into the view of its catch clause, by moving its declaration before it. */
function hoist(style: Style, layout: Layout, declaration: Node, clause: Node): Printed {
  const [attempt, statement] = [clause.parent, statementOf(style, declaration)];
  if (!statement || !attempt) return undefined;
  if (!holds(attempt, statement)) return holds(listOf(style, statement) ?? statement, clause) ? [] : undefined;
  const isOnlyClause = partsOf(attempt).filter((each) => each.type === clause.type).length === 1;
  const isFirst = partsOf(bodyOf(style, attempt))[0]?.id === statement.id;
  if (!isFirst || !isOnlyClause || !listOf(style, attempt)) return undefined;
  return [layout.insertBefore(attempt.startIndex, [statement.text]), layout.remove(extent(statement))];
}

/** Ends a catch clause with `lines`, then starts the next round of its loop. */
export function endRound(
  style: Style,
  layout: Layout,
  clause: Node,
  lines: readonly string[],
  needs: Node | undefined,
): Printed {
  const loop = enclosing(clause, (each) => style.loops.includes(each.type));
  // The next round of an inner loop would not poll again.
  if (!loop || (needs && !holds(loop, needs))) return undefined;
  const isLast = partsOf(bodyOf(style, loop)).at(-1)?.id === clause.parent?.id;
  const hoisted = needs ? hoist(style, layout, needs, clause) : [];
  const ended = endClause(style, layout, clause, isLast ? lines : [...lines, style.nextRound]);
  return hoisted && ended && [...hoisted, ...ended];
}

export function onEveryExit(style: Style, layout: Layout, statement: Node, lines: readonly string[]): Printed {
  if (!style.attempt) return undefined;
  const outer = statement.parent?.parent;
  const isAllOfTry = outer?.type === style.attempt.statement && partsOf(statement.parent).at(-1)?.id === statement.id;
  const attempt = isAllOfTry && !partOfType(outer, style.attempt.cleanup) ? outer : undefined;
  const indent = layout.indentAt((attempt ?? statement).startIndex);
  const line = (text: string) => layout.block([text], indent);
  const [opening, closing, gap] = {
    ownLine: [line('{'), line('}'), line('')],
    sameLine: [' {', line('}'), ' '],
    none: [':', '', line('')],
  }[style.braces];

  const cleanup = `${gap}finally${opening}${layout.block(lines, indent + layout.unit)}${closing}`;
  if (attempt) return [layout.insert(attempt.endIndex, cleanup)];
  const inner = indent + layout.unit;
  const guarded = `try${opening}${layout.newline}${inner}${layout.shifted(extent(statement), inner)}${closing}`;
  return [layout.replace(statement, guarded + cleanup)];
}

export function onSuccessOnly(style: Style, layout: Layout, statement: Node): Printed {
  const cleanup = statement.parent?.parent;
  const attempt = cleanup?.type === style.attempt?.cleanup ? cleanup?.parent : undefined;
  const statements = contentsOf(bodyOf(style, attempt));
  const [first, last] = [statements[0], statements.at(-1)];
  if (!cleanup || !attempt || !first || !last) return undefined;
  const stretch = withRemarks(style, layout, statement);
  const append = (indent: string) => layout.newline + indent + layout.shifted(stretch, indent);
  const isAlone = partsOf(statement.parent).length === 1;
  if (isAlone && !partOfType(attempt, style.attempt?.clause ?? '')) {
    const indent = layout.indentAt(attempt.startIndex);
    const body = layout.shifted(withRemarks(style, layout, first, last.endIndex), indent);
    return [layout.replace(attempt, body + append(indent))];
  }
  const added = follow(style, layout, last, append);
  const removed = isAlone
    ? layout.edit(cleanup.previousSibling?.endIndex ?? cleanup.startIndex, cleanup.endIndex, '')
    : layout.remove(stretch);
  return added && [...added, removed];
}

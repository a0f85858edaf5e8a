import type { Node } from 'web-tree-sitter';
import type { Intent } from '../../report/intent';
import type { Layout } from '../layout';
import { enclosing, fieldOf, fieldText, partsOf } from '../syntax';
import { follow, lastOf, sharesLine, startOfRemarks, withRemarks } from './statements';
import { bodyOf, contentsOf, holds, listOf, type Printed, type Style } from './style';

/** Edits that retry some statements, and that say what happens once a record is given up. */

export const ATTEMPTS = 3;

/** The pause grows by this with each attempt. It is short, since a whole poll may be failing. */
export const PAUSE_MS = 100;

/** In a retry loop's lines, this stands for the statements that are retried. */
export const WORK = '…';

export const indented = (lines: readonly string[], levels = 1): string[] =>
  lines.map((line) => '\t'.repeat(levels) + line);

export interface Retry extends Pick<Intent & { to: 'retry' }, 'failure' | 'instead'> {
  /** The first statement that is retried. */
  readonly place: Node;
  /** A name for the number of the attempt. */
  readonly counter: string;
  /** The statement that ends the loop on success; none where the work itself returns. */
  readonly leave: readonly string[];
}

const namesIn = (node: Node | null | undefined): string[] =>
  node?.descendantsOfType(['identifier', 'shorthand_property_identifier']).map(({ text }) => text) ?? [];

export const counterAt = (place: Node): string | undefined =>
  ['attempt', 'tries'].find((name) => {
    const fn = enclosing(place, (each) => fieldOf(each, 'parameters') !== undefined || each.parent === null);
    return !namesIn(fn).includes(name);
  });

/** The `break` and `continue` statements under `node` that leave it. */
function jumpsOutOf(style: Style, node: Node): Node[] {
  const isTarget = (jump: Node) => (each: Node) =>
    style.loops.includes(each.type) ||
    (jump.type === 'break_statement' && /^switch_(?:statement|expression)$/.test(each.type));
  return node.descendantsOfType(['break_statement', 'continue_statement']).filter((jump) => {
    const target = enclosing(jump, isTarget(jump));
    return !target || !holds(node, target);
  });
}

/** From `first` to `last`, and on to the last statement that uses a variable which they declare. */
function runFrom(style: Style, first: Node, last: Node): Node[] {
  const run = partsOf(first.parent).filter(({ startIndex }) => startIndex >= first.startIndex);
  const declared = new Set<string>();
  let end = run.findIndex(({ id }) => id === last.id);
  run.forEach((statement, index) => {
    if (index > end && !run.slice(index).some((later) => namesIn(later).some((name) => declared.has(name)))) return;
    end = Math.max(end, index);
    const declarators = style.declarations.includes(statement.type)
      ? statement.descendantsOfType([...style.declarators])
      : [];
    const patterns = statement.descendantsOfType(['declaration_expression', 'declaration_pattern']);
    for (const each of [...declarators, ...patterns])
      for (const name of fieldText(each, 'name').match(/[\w$]+/g) ?? []) declared.add(name);
  });
  return run.slice(0, end + 1);
}

export function retry(style: Style, layout: Layout, from: Node, to: Node, intent: Intent & { to: 'retry' }): Printed {
  const [first, last] = [lastOf(style, from, [to], from), lastOf(style, to, [from], from)];
  const counter = first && counterAt(first);
  if (!first || !last || !counter || !listOf(style, first) || first.parent?.id !== last.parent?.id) return undefined;
  const run = runFrom(style, first, last);
  const end = run.at(-1) ?? last;
  // A loop around them would catch their jumps, and indenting a literal changes its text.
  const isUnfit = (statement: Node) =>
    jumpsOutOf(style, statement).length > 0 ||
    sharesLine(style, layout, statement) ||
    statement.descendantsOfType(multilineTexts).some(({ text }) => text.includes('\n'));
  const leave = style.jumps.includes(end.type) ? [] : [style.nextRound.replace('continue', 'break')];
  const lines = run.some(isUnfit) ? undefined : style.retryLoop?.({ ...intent, place: first, counter, leave });
  if (!lines) return undefined;

  const place = lines.findIndex((line) => line.trim() === WORK);
  const [indent, stretch] = [layout.indentAt(first.startIndex), withRemarks(style, layout, first, end.endIndex)];
  const inner = indent + layout.unit.repeat(lines[place]?.indexOf(WORK) ?? 0);
  const head = layout.block(lines.slice(0, place), indent).trimStart() + layout.newline + inner;
  const text = head + layout.shifted(stretch, inner) + layout.block(lines.slice(place + 1), indent);
  return [layout.edit(stretch.start, stretch.end, text)];
}

const multilineTexts = ['string', 'template_string', 'verbatim_string_literal', 'interpolated_string_expression'];

/** Puts lines into a block, before the first statement that `comesAfter` picks or that jumps; else at its end. */
export function insertInto(
  style: Style,
  layout: Layout,
  block: Node,
  lines: readonly string[],
  comesAfter: (statement: Node) => boolean,
): Printed {
  const statements = contentsOf(block).flatMap((part) =>
    style.lists.includes(part.type) && part.type !== block.type ? partsOf(part) : part,
  );
  const jumps = (statement: Node) =>
    jumpsOutOf(style, statement).length > 0 || statement.descendantsOfType('return_statement').length > 0;
  const next = statements.find((statement) => jumps(statement) || comesAfter(statement));
  const last = statements.at(-1);
  if (statements.some((statement) => !layout.startsLine(statement.startIndex))) return undefined;
  if (next) return [layout.insertBefore(startOfRemarks(layout, next), lines)];
  if (last?.type === 'pass_statement')
    return [layout.replace(last, layout.blockAt(last.startIndex, lines).trimStart())];
  if (last) return follow(style, layout, last, (indent) => layout.block(lines, indent));
  const indent = layout.indentAt(block.startIndex);
  const end = block.namedChildren.at(-1)?.endIndex ?? block.startIndex + 1;
  return [layout.edit(end, block.endIndex - 1, layout.block(lines, indent + layout.unit) + layout.newline + indent)];
}

/** For `for (var n = 1; n <= 3; n++)`, the test that holds in its last round. */
export function lastRoundOf(condition: Node | undefined, update: string): string | undefined {
  const test = condition?.type === 'expression_statement' ? partsOf(condition)[0] : condition;
  const [counter, operator, limit] = ['left', 'operator', 'right'].map((name) => fieldText(test, name));
  if (test?.type !== 'binary_expression' || ![`${counter}++`, `++${counter}`, `${counter} += 1`].includes(update))
    return undefined;
  if (operator === '<=') return `${counter} >= ${limit}`;
  if (operator !== '<') return undefined;
  return `${counter} >= ${/^\d+$/.test(limit ?? '') ? Number(limit) - 1 : `${limit} - 1`}`;
}

export const guarded = ({ braces }: Style, test: string, lines: readonly string[]): string[] =>
  ({
    ownLine: [`if (${test})`, '{', ...indented(lines), '}'],
    sameLine: [`if (${test}) {`, ...indented(lines), '}'],
    none: [`if ${test}:`, ...indented(lines)],
  })[braces];

/** Finds where a clause in a retry loop gives up, or makes such a place. */
function afterLastAttempt(style: Style, layout: Layout, clause: Node, body: Node, lines: readonly string[]): Printed {
  const loop = enclosing(clause, ({ type }) => style.loops.includes(type));
  const insert = (block: Node, own: readonly string[]) => insertInto(style, layout, block, own, () => false);
  const leaving = [
    ...jumpsOutOf(style, body).filter(({ type }) => type === 'break_statement'),
    ...body.descendantsOfType('return_statement'),
  ];
  // `if (attempt == 3) { log(); break; }`
  const [jump, other] = leaving;
  if (jump) return !other && jump.parent && listOf(style, jump) ? insert(jump.parent, lines) : undefined;
  const test = lastRoundOf(fieldOf(loop, 'condition'), fieldText(loop, 'update') || fieldText(loop, 'increment'));
  if (test) return insert(body, guarded(style, test, lines));
  // Python's `else` runs when no attempt has left the loop by `break`.
  const endsInBreak = partsOf(bodyOf(style, clause.parent)).at(-1)?.type === 'break_statement';
  if (!loop || style.braces !== 'none' || !endsInBreak) return undefined;
  const otherwise = bodyOf(style, fieldOf(loop, 'alternative'));
  return otherwise
    ? insert(otherwise, lines)
    : [layout.insert(layout.lineEnd(loop.endIndex), layout.blockAt(loop.startIndex, ['else:', ...indented(lines)]))];
}

/** Once a record has its dead letter, the loop goes on to the next one of the batch. */
export function goOnWithBatch(
  style: Style,
  layout: Layout,
  body: Node,
  { isInBatch, isRetrying }: Intent & { to: 'giveUpWith' },
): Printed {
  if (!isInBatch) return [];
  const breaks = isRetrying ? [] : jumpsOutOf(style, body).filter(({ type }) => type === 'break_statement');
  const isPlain =
    body.descendantsOfType('return_statement').length === 0 && breaks.every((jump) => partsOf(jump).length === 0);
  return isPlain ? breaks.map((jump) => layout.replace(jump, style.nextRound)) : undefined;
}

export function giveUpWith(
  style: Style,
  layout: Layout,
  clause: Node,
  needs: Node,
  intent: Intent & { to: 'giveUpWith' },
): Printed {
  const [attempt, body] = [clause.parent, bodyOf(style, clause)];
  if (!attempt || !body) return undefined;
  // `try { var record = Consume(); … }` hides the record from its catch clause.
  const hoisted = holds(attempt, needs) ? (style.hoist?.(layout, needs, attempt, intent.needsType) ?? null) : undefined;
  if (hoisted === null) return undefined;
  const lines = [...(style.beforeGivingUp?.(clause) ?? []), ...intent.lines];
  const own = hoisted ? guarded(style, hoisted.test, lines) : lines;
  const movesOffset = ({ startIndex, endIndex }: Node) =>
    intent.moves.some(({ start }) => startIndex <= start && start < endIndex);
  const edits = intent.isRetrying
    ? afterLastAttempt(style, layout, clause, body, own)
    : insertInto(style, layout, body, own, movesOffset);
  const goingOn = goOnWithBatch(style, layout, body, intent);
  return edits && goingOn && [...(hoisted?.edits ?? []), ...edits, ...goingOn];
}

import type { Node } from 'web-tree-sitter';
import type { Stmt } from '../ir/ir';
import type { Span } from '../report/span';
import { block } from './ir-builders';
import { enclosing, partsOf } from './syntax';

/** `goto`. A jump ahead leaves a block that ends at its label, and a jump back goes round a loop that begins there. */

/** Of a `goto`, or of a labelled statement. It is no name that a loop's own label can have. */
const labelOf = (node: Node): string => `goto ${partsOf(node)[0]?.text ?? ''}`;

const isLabelled = (node: Node): boolean => node.type === 'labeled_statement';

export const hasLabel = (statements: readonly Node[]): boolean => statements.some(isLabelled);

export const jumpsIn = (statements: readonly Node[]): string[] =>
  statements.flatMap((node) => node.descendantsOfType('goto_statement')).map(labelOf);

export function lowerGoto(node: Node, at: Span): Stmt {
  const label = labelOf(node);
  const targetIn = (scope: Node) => partsOf(scope).find((each) => isLabelled(each) && labelOf(each) === label);
  const scope = enclosing(node, (each) => targetIn(each) !== undefined);
  const isBack = scope !== undefined && (targetIn(scope)?.startIndex ?? 0) <= node.startIndex;
  return { kind: isBack ? 'continue' : 'break', at, label };
}

/** A list of statements, with the blocks and loops that its jumps need. `lower` gets the stretches between labels. */
export function withJumps(
  statements: readonly Node[],
  at: Span,
  lower: (stretch: readonly Node[]) => Stmt,
  looped?: string,
): Stmt {
  if (!hasLabel(statements)) return lower(statements);
  const labels = statements.map((node) => (isLabelled(node) ? labelOf(node) : undefined));
  const split = (place: number) => [statements.slice(0, place), statements.slice(place)] as const;
  const endsBlock = (label: string | undefined, place: number) => {
    const [before, after] = label === undefined ? [[], []] : split(place).map(jumpsIn);
    const isCrossed = after?.some((each) => each !== looped && labels.slice(0, place).includes(each));
    return before?.includes(label ?? '') === true && !isCrossed;
  };
  const end = labels.findLastIndex(endsBlock);
  if (end >= 0) {
    const [before, after] = split(end);
    const left: Stmt = { kind: 'block', at, label: labels[end], body: [withJumps(before, at, lower, looped)] };
    return block([left, withJumps(after, at, lower)], at);
  }
  const start = labels.findIndex(
    (label, place) => label !== undefined && label !== looped && jumpsIn(statements.slice(place)).includes(label),
  );
  const [label, head] = [labels[start], statements[start]];
  if (label === undefined || !head) return lower(statements);
  const [before, after] = split(start);
  const body = block([withJumps(after, at, lower, label), { kind: 'break', at, label }], at);
  const loopAt = { ...at, start: head.startIndex, end: head.endIndex };
  return block([withJumps(before, at, lower, looped), { kind: 'loop', at: loopAt, label, isOfJumps: true, body }], at);
}

import type { Expr, FunctionDecl } from '../../ir/ir';
import { nodesIn, type IrNode } from '../../ir/walk';
import { memoizeWeak } from '../../support/memo';
import type { Cell } from '../cells';
import { carriedBy, hasContent, taintOf } from '../taint';
import type { Value } from '../values';
import type { Evaluator } from './evaluator';

/**
 * In `if (previous != null) Commit(previous); …; previous = record;` a variable keeps one round's record, or its task, for
 * the next round. It gets a location of its own, or it would stand for whatever the poll has given since.
 */

const isCopy = (value: Expr): boolean =>
  nodesIn(value).every(({ kind }) => ['name', 'list', 'record', 'literal', 'sequence'].includes(kind));

/** The variables that a loop assigns from others after it has read them. */
const carriedOverIn = memoizeWeak((fn: FunctionDecl): ReadonlySet<IrNode> => {
  const loops = nodesIn(fn.body?.()).flatMap((node) => (node.kind === 'loop' || node.kind === 'each' ? node : []));
  const targets = loops.flatMap(({ body }) => {
    const nodes = nodesIn(body);
    const written = nodes.flatMap((node) => (node.kind === 'assign' && !node.operator ? node : []));
    const isWritten = new Set(written.flatMap(({ target }) => (target.kind === 'list' ? nodesIn(target) : target)));
    const isReadFirst = (target: IrNode) => {
      const first = nodes.find(
        (node) => 'name' in target && (node.kind === 'name' || node.kind === 'declare') && node.name === target.name,
      );
      return first?.kind === 'name' && !isWritten.has(first);
    };
    return written.filter(({ value }) => isCopy(value)).flatMap(({ target }) => nodesIn(target).filter(isReadFirst));
  });
  return new Set(targets);
});

export function keptForNextRound(ev: Evaluator, cell: Cell, target: Expr, value: Value): Value {
  const { fn, targets } = ev.frame;
  const from = targets.length > 0 && !(value.kind === 'object' && value.collection) ? taintOf(value) : undefined;
  if (!fn || !hasContent(from) || !(from.isItem === true || value.kind === 'task') || !carriedOverIn(fn).has(target))
    return value;
  const location = Object.assign(ev.locationAt(cell.identity, 'previous'), { isOfPreviousRound: true });
  ev.emitEvent('hold', target.at, { location, from, replaces: true });
  return carriedBy(value, { locations: [location] });
}

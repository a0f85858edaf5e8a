import type { Expr, Stmt, StmtOf } from '../../ir/ir';
import { lastName, nodesIn, type IrNode } from '../../ir/walk';
import { memoizeWeakByKey } from '../../support/memo';
import { addsElement, type LibraryTable } from '../library/table';

/** Whether a round of a loop may see what an earlier one did. If not, the loop needs no first pass. */

const placeOf = (target: Expr): readonly Expr[] => {
  if (target.kind === 'index') return placeOf(target.target);
  return target.kind === 'list' || target.kind === 'record'
    ? target.entries.flatMap(({ value }) => placeOf(value))
    : [target];
};

/** The variable, field or collection that a node changes. */
function changedBy(node: IrNode, library: LibraryTable): readonly Expr[] {
  if (node.kind === 'assign') return placeOf(node.target);
  if (node.kind !== 'call') return [];
  const byReference = node.args.flatMap(({ isRef, isOut, value }) => ((isRef ?? isOut) ? value : []));
  const { callee } = node;
  return callee.kind === 'member' && addsElement(library, callee.name) ? placeOf(callee.target) : byReference;
}

/** The names that each round gives a value of its own before anything reads them. */
function ownNamesOf(body: Stmt): Set<string | undefined> {
  const own = new Set(nodesIn(body).map((node) => (node.kind === 'declare' ? node.name : undefined)));
  const read = new Set<string | undefined>();
  for (const stmt of body.kind === 'block' ? body.body : [body]) {
    const assignment = stmt.kind === 'expression' && stmt.value.kind === 'assign' ? stmt.value : undefined;
    const isPlain = assignment?.target.kind === 'name' && !assignment.operator;
    for (const node of nodesIn(isPlain ? assignment.value : stmt)) read.add(lastName(node));
    if (isPlain && !read.has(lastName(assignment.target))) own.add(lastName(assignment.target));
  }
  return own;
}

/** As `previous` is in `for (line of lines) { save(line, previous); previous = line; }`, but not `all` in `all.add(line)`. */
export const carriesValues = memoizeWeakByKey((loop: StmtOf<'each' | 'loop'>, library: LibraryTable): boolean => {
  const { body } = loop;
  const nodes = [...nodesIn(body), ...nodesIn(loop.kind === 'loop' ? loop.test : undefined)];
  const [changes, own] = [new Set<IrNode>(nodes.flatMap((node) => changedBy(node, library))), ownNamesOf(body)];
  const changed = new Set(
    [...changes].flatMap((place) => (place.kind === 'name' && own.has(place.name) ? [] : (lastName(place) ?? []))),
  );
  return nodes.some((node) => !changes.has(node) && changed.has(lastName(node) ?? ''));
});

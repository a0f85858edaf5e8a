import { effectTableOf } from '../../models/effects';
import type { CallContext, Place } from '../../flow/flow';
import type { Annotation, Expr, FunctionDecl } from '../../ir/ir';
import { nodesHolding } from '../../ir/parents';
import { lastName, nodesIn, type IrNode } from '../../ir/walk';
import { lineagesOf, objectsOf } from '../../engine/values';
import { contains, type Span } from '../../report/span';
import { capitalised } from '../../support/casing';
import { rowsOf } from './notes';
import { isWrite, type Operation } from './operations';
import { leadsTo } from './order';
import { isInOtherCatch } from './sites';
import type { EffectTable } from './table';
import { afterCommit, outsideTransaction, ownTransaction, rowWriting, storeName, unitOfWork } from './vocabulary';
import type { Evaluated } from '../application';

/** When a write to a database becomes visible to others. */

/** Code that runs in one transaction, which is committed as that code ends. */
export interface Scope {
  /** An annotated function, a `with` or `using` block, or a callback. */
  readonly kind: 'function' | 'block' | 'callback';
  readonly at: Span;
  readonly callContext: CallContext;
}

/** What the receiver of a call is known as: its types, and the fields and variables that lead to it. */
export const receiverWordsOf = ({ call: { receiver } }: Operation): string[] =>
  lineagesOf(receiver).flatMap(({ type, name }) => [type?.name ?? [], name ?? []].flat());

/** A call that no table knows, on what the code calls a repository or a store. */
export const isOnStore = (operation: Operation): boolean =>
  operation.role === undefined && receiverWordsOf(operation).some((word) => storeName.test(word));

export const writesDatabase = (operation: Operation): boolean =>
  operation.medium === 'database'
    ? isWrite(operation) && (operation.statement === undefined || operation.statement.table !== undefined)
    : operation.site.step.kind === 'call' && rowWriting.test(operation.call.name) && isOnStore(operation);

const namesIn = (node: IrNode): string[] =>
  nodesIn(node).flatMap((each) => (each.kind === 'new' ? each.type?.name : lastName(each)) ?? []);

const wordsOf = ({ args }: Annotation): string[] => args.flatMap(({ value }) => namesIn(value));

function transactionMarkOf(fn: FunctionDecl | undefined): Annotation | undefined {
  const pattern = fn && effectTableOf(fn.at.file)?.ambientTransaction;
  const marks = [...(fn?.annotations ?? []), ...(fn?.owner?.annotations ?? [])];
  return marks.find(({ name }) => pattern?.test(name.split('.').at(-1) ?? ''));
}

/** `prisma.$transaction(…)`, and `transactionTemplate.execute(…)`. */
function runsInTransaction(
  callee: Expr,
  { owner, params }: FunctionDecl,
  { ambientTransaction }: EffectTable,
): boolean {
  const receiver = callee.kind === 'member' ? lastName(callee.target) : undefined;
  const type = [...params, ...(owner?.fields ?? [])].find(({ name }) => name === receiver)?.type;
  return [lastName(callee), type?.name ?? (receiver && capitalised(receiver))].some(
    (name) => name && ambientTransaction.test(name),
  );
}

/** What a node makes of the code at `at`, which it holds. `after` is code that runs once the transaction is over. */
function scopeKindOf(
  node: IrNode,
  at: Span,
  fn: FunctionDecl,
  table: EffectTable,
): Scope['kind'] | 'after' | undefined {
  if (node.kind === 'call' && node.args.some(({ value }) => value.kind === 'function' && contains(value.at, at))) {
    if (afterCommit.test(lastName(node.callee) ?? '')) return 'after';
    return runsInTransaction(node.callee, fn, table) ? 'callback' : undefined;
  }
  // A `using` is lowered to a block that begins with its resource.
  const [first, last] = node.kind === 'block' ? [node.body[0], node.body.at(-1)] : [];
  const resource = first?.kind === 'expression' && first.value.kind === 'declare' ? first.value.value : undefined;
  const opener = node.kind === 'each' && node.isOnce ? node.source : last?.kind === 'try' ? resource : undefined;
  const names = opener && opener.at.end <= at.start ? namesIn(opener) : [];
  if (!names.some((name) => table.transactionBlock?.test(name))) return undefined;
  return names.some((name) => outsideTransaction.test(name)) ? 'after' : 'block';
}

const runsAfterCommit = ({ name, annotations = [] }: FunctionDecl): boolean =>
  [name, ...annotations.map((each) => each.name)].some((each) => afterCommit.test(each));

/** The outermost scope around a place. Inner ones join it, unless they ask for a transaction of their own. */
export function scopeAround({ at, callContext: { chain } }: Place): Scope | undefined {
  let scope: Scope | undefined;
  for (const [depth, callContext] of chain.entries()) {
    const { fn, caller } = callContext;
    const table = fn && effectTableOf(fn.at.file);
    if (!fn || !table) continue;
    if (runsAfterCommit(fn)) scope = undefined;
    // An annotation works through a proxy, which a call within the class does not pass.
    const found = transactionMarkOf(fn);
    const mark = found?.expression || !fn.owner || caller?.fn?.owner !== fn.owner ? found : undefined;
    const options = mark ? wordsOf(mark) : [];
    if (options.some((word) => outsideTransaction.test(word) || ownTransaction.test(word))) scope = undefined;
    if (mark && !options.some((word) => outsideTransaction.test(word)))
      scope ??= { kind: 'function', at: mark.at, callContext };

    const next = chain[depth + 1];
    const inner = next?.fn && contains(fn.at, next.fn.at) && !next.fn.name ? next.fn.at : (next?.at ?? at);
    for (const node of nodesHolding(fn, inner)) {
      const kind = scopeKindOf(node, inner, fn, table);
      if (kind === 'after') scope = undefined;
      else if (kind) scope ??= { kind, at: node.at, callContext };
    }
  }
  return scope;
}

export const isSameScope = (first: Scope | undefined, second: Scope | undefined): boolean =>
  first !== undefined && first.at === second?.at && first.callContext === second.callContext;

/** A session's `flush` saves too, but commits nothing. */
const commits = ({ call }: Operation, { index }: Evaluated): boolean =>
  rowsOf(call, index).some(({ role }) => role === 'commit');

/** A callback that the round only registers, such as another request's handler, has a transaction of its own. */
const isInOtherCallback = ({ site: { step } }: Operation, { site: { step: write } }: Operation): boolean =>
  step.callContext.chain.some((link) => link.fn?.name === '' && !write.callContext.chain.includes(link));

/** The call or the scope whose end commits a write. Undefined where it commits itself, or nothing is seen to. */
export function commitOf(
  write: Operation,
  operations: readonly Operation[],
  application: Evaluated,
): Operation | Scope | undefined {
  const isCommit = (each: Operation) => each.role === 'commit' || (each.role === 'save' && commits(each, application));
  const own = transactionMarkOf(write.call.declared);
  if (own && wordsOf(own).some((word) => ownTransaction.test(word))) return undefined;
  const scope = scopeAround(write.site.step);
  const later = operations.filter(
    (each) =>
      (each.role === 'begin' || each.role === 'commit' || each.role === 'save') &&
      leadsTo(write.site, each.site) &&
      !isInOtherCatch(each.site, write.site) &&
      !isInOtherCallback(each, write),
  );
  if (scope) return later.find((each) => isCommit(each) && isSameScope(scope, scopeAround(each.site.step))) ?? scope;

  const last = operations.findLast(
    (each) => (each.role === 'begin' || isCommit(each)) && leadsTo(each.site, write.site),
  );
  const next = later.find((each) => each.role === 'begin' || isCommit(each));
  const commit = next?.role === 'begin' ? undefined : next;
  if (last?.role === 'begin') return commit;
  // A repository may save what it is given itself, unless a unit of work is there to do so.
  const isForUnit = (each: Operation) =>
    receiverWordsOf(each).some((word) => unitOfWork.test(word)) ||
    objectsOf(each.call.receiver).some((saver) => lineagesOf(write.call.receiver).includes(saver));
  if (write.role === undefined)
    return later.find((each) => (each.role === 'save' || isCommit(each)) && isForUnit(each));
  return commit ?? (write.isDeferred ? later.find(({ role }) => role === 'save') : undefined);
}

import type { Span } from '../../report/span';
import { either, valueOfBranch } from '../evaluate/branch-values';
import type { Evaluator } from '../evaluate/evaluator';
import type { Call } from '../extension';
import type { StepOf } from '../../flow/flow';
import { typeRef } from '../../ir/ir';
import { callAt, parentOf } from '../../ir/parents';
import { isResultUnused } from '../../ir/unused';
import { lastName, nodesIn } from '../../ir/walk';
import { guarded, outcomeSite } from '../library/failures-as-values';
import type { Row } from '../library/table';
import {
  isSignal,
  literal,
  nothing,
  Obj,
  objectsIn,
  objectsOf,
  optionsOf,
  primitiveOf,
  test,
  type Activity,
  type Value,
} from '../values';
import { signalsIn } from './signals';
import { tasksIn } from '../contents';

/** Waiting for tasks, threads, pools and signals, with and without a time limit, and asking how they ended. */

type Join = StepOf<'join'>;

export function join(ev: Evaluator, awaited: readonly Activity[], how: Join['how'], details: Partial<Join> = {}): void {
  // A worker that has ended, or has said that it is done, has emptied its queue.
  const queues = awaited.flatMap((each) => [...((isSignal(each) ? each.drains : each.takesFrom) ?? [])]);
  if (awaited.length === 0) return;
  for (const activity of ev.activities) for (const queue of queues) (activity.takesFrom ??= new Set()).add(queue);
  ev.emit({ ...details, op: 'join', ids: [...new Set([...awaited, ...queues])], how });
  for (const each of how === 'timeout' ? [] : awaited) each.onceAwaited?.forEach((consequence) => consequence());
}

/** Whether nothing looks at what the call gives, as in `latch.await(5, SECONDS);` or `await Task.WhenAny(a, b);`. */
export const isResultIgnored = (ev: Evaluator, { at, use }: Call): boolean =>
  use === 'dropped' ||
  nodesIn(ev.frame.fn?.body?.()).some(
    (node) => node.kind === 'expression' && node.value.kind === 'await' && node.value.value.at === at,
  );

/** The same, or it goes into a variable that is never read. One that another function names may be a global. */
export function isResultUnread(ev: Evaluator, call: Call): boolean {
  const { fn } = ev.frame;
  if (isResultIgnored(ev, call)) return true;
  if (!fn || !isResultUnused(fn, call.at, { assignsLocals: ev.dialect.isDynamic })) return false;
  const written = callAt(fn, call.at);
  const parent = written && parentOf(fn, written);
  const variable = parent?.kind === 'assign' ? lastName(parent.target) : undefined;
  const { main, functions = [], types = [] } = ev.index.modules.module(call.at.file) ?? {};
  const own = new Set(nodesIn(fn.body?.()));
  return ![main, ...functions, ...types.flatMap(({ methods }) => methods)]
    .flatMap((each) => nodesIn(each?.body?.()))
    .some((node) => node.kind === 'name' && node.name === variable && !own.has(node));
}

const endless = /^(?:Infinite\w*|MAX_VALUE|MaxValue|inf)$/;

export function hasTimeLimit(ev: Evaluator, { args, syntax }: Call, place: number | undefined): boolean {
  const named = syntax.findIndex(({ name }) => name?.toLowerCase().endsWith('timeout'));
  const limit = named >= 0 ? args[named] : place === undefined || syntax[place]?.name ? undefined : args[place];
  if (!limit) return false;
  const length = primitiveOf(limit);
  if (length !== undefined) return typeof length === 'number' && length >= 0 && length < 2 ** 31 - 1;
  return objectsOf(limit).every(
    ({ type, name = '' }) => type?.name !== ev.dialect.library.token && !endless.test(name),
  );
}

/** What `ended` gives, or else what `timedOut` gives while the work runs on. A caller that does not look has not waited. */
export function withinTimeLimit(
  ev: Evaluator,
  call: Call,
  awaited: readonly Activity[],
  ended: () => Value,
  timedOut: () => Value,
): Value {
  if (isResultIgnored(ev, call)) {
    for (const activity of awaited) activity.isWaitedForInVain = true;
    return nothing;
  }
  return either(ev, test({ is: 'unknown' }), call.at, ended, () => (join(ev, awaited, 'timeout'), timedOut()));
}

/** The wait gives up with an exception, and the work runs on. The path does not go on. */
export function timeOut(ev: Evaluator, awaited: readonly Activity[], at: Span): false {
  join(ev, awaited, 'timeout');
  ev.emit({
    op: 'throw',
    types: ev.dialect.library.timeouts ?? [],
    rethrows: false,
    at,
    callContext: ev.frame.callContext,
  });
  return false;
}

export function allowTimeOut(ev: Evaluator, awaited: readonly Activity[], at: Span): void {
  ev.branch(
    test({ is: 'unknown' }),
    () => timeOut(ev, awaited, at),
    () => true,
  );
}

/** `catch (OperationCanceledException)` misses what `task.Wait()` throws. Given a token, that wait throws such a one itself. */
export function blocking(ev: Evaluator, { at, args }: Pick<Call, 'at' | 'args'>, wait: () => Value): Value {
  const { blockingWrapper: types, cancellation, token } = ev.dialect.library;
  if (!types || objectsIn(args).some(({ type }) => type?.name === token)) return wait();
  let result: Value = nothing;
  const wrap = () => ev.emit({ op: 'throw', types, rethrows: true, at, callContext: ev.frame.callContext });
  guarded(ev, at, () => (result = wait()), wrap, [typeRef(cancellation)]);
  return result;
}

/** What a wait on this value is for: its tasks, its signal, or all that it has started, as a thread or a pool. */
function awaitedIn(ev: Evaluator, value: Value | undefined): Activity[] {
  const tasks = (value ? optionsOf(value) : []).flatMap((option) => (option.kind === 'task' ? option.ids : []));
  const started = objectsOf(value).flatMap((object) => [...(object.started ?? [])]);
  return [...new Set([...tasks, ...started, ...signalsIn(ev, value)])];
}

/** A semaphore's `acquire(n)`, where the same `n` as its own permits means all of them. */
function permitsTaken(awaited: readonly Activity[], amount: Value | undefined): number {
  const constant = amount ? primitiveOf(amount) : 1;
  if (typeof constant === 'number') return constant;
  return awaited.some((each) => isSignal(each) && (each.count === 0 || Number.isNaN(each.count))) ? Infinity : 1;
}

/** The answer of a semaphore or a lock that gives no permit. */
function refusePermit(ev: Evaluator, call: Call): Value {
  ev.emitEvent('fail', call.at, { lacksPermit: true, call });
  return literal(false);
}

const waiting =
  (how: 'wait' | 'outlast') =>
  (ev: Evaluator, call: Call, row: Row<unknown>): Value | undefined => {
    const { receiver = nothing, at, name } = call;
    const isTask = optionsOf(receiver).some(({ kind }) => kind === 'task');
    const awaited = awaitedIn(ev, receiver);
    if (!isTask && awaited.length === 0) return undefined;
    const isLimited = row.givesUp === true || hasTimeLimit(ev, call, row.limit);
    const isForPermit = !isTask && awaited.every((each) => isSignal(each) && each.kind === 'permits');
    const takes = permitsTaken(awaited, call.args[row.amount ?? -1]);
    const isAsync = ev.dialect.library.asynchronous.test(name);
    const wait = () => {
      if (isTask && how === 'wait')
        return isAsync ? ev.waitFor(receiver) : blocking(ev, call, () => ev.waitFor(receiver));
      // What kills a Java thread does not reach whoever joins it.
      join(ev, awaited, awaited.every((each) => each.survivesFailure) ? 'outlast' : how, { takes });
      return objectsOf(receiver).find(({ started }) => started) ?? literal(true);
    };
    const run = () =>
      isLimited
        ? withinTimeLimit(
            ev,
            call,
            awaited,
            () => (wait(), literal(true)),
            () => (isForPermit ? refusePermit(ev, call) : literal(false)),
          )
        : wait();
    return isAsync ? ev.start(at, name, 'task', run) : run();
  };

const hasFailed = (ids: readonly Activity[]) => test({ is: 'faulted', ids });

/** What `answer` gives for tasks that have ended, by whether one of them failed on this path. */
export function byOutcome(
  ev: Evaluator,
  ids: readonly Activity[],
  at: Span,
  answer: (isFaulted: boolean) => Value,
): Value {
  const side = (isFaulted: boolean) => ({ site: outcomeSite(ev, at, isFaulted), make: () => answer(isFaulted) });
  return valueOfBranch(ev, hasFailed(ids), side(true), side(false));
}

/** Asks how a task is doing without waiting for it, as `task.IsCompleted` does. It may not have ended yet. */
export function glance(ev: Evaluator, ids: readonly Activity[], at: Span, ended: () => Value, running: Value): Value {
  const hasEnded = test({ is: 'or', left: hasFailed(ids), right: test({ is: 'unknown' }) });
  return either(
    ev,
    hasEnded,
    at,
    () => (join(ev, ids, 'outlast'), ended()),
    // `futures.wait([task], timeout=5)`, and then `if not task.done()`.
    () => (
      join(
        ev,
        ids.filter((each) => each.isWaitedForInVain),
        'timeout',
      ),
      running
    ),
  );
}

/** The same for a question that only a failure answers with yes, such as `task.IsFaulted`. */
export function glanceAtFailure(
  ev: Evaluator,
  ids: readonly Activity[],
  at: Span,
  answer: (isFaulted: boolean) => Value,
): Value {
  ev.branch(
    test({ is: 'unknown' }),
    () => (join(ev, ids, 'outlast'), true),
    () => true,
  );
  return byOutcome(ev, ids, at, answer);
}

const asking =
  (answer: (ev: Evaluator, ids: readonly Activity[], at: Span) => Value) =>
  (ev: Evaluator, { receiver, at }: Call): Value | undefined => {
    const ids = awaitedIn(ev, receiver);
    return ids.length > 0 ? answer(ev, ids, at) : undefined;
  };

export const waitModels = {
  waits: waiting('wait'),
  outlasts: waiting('outlast'),
  triesPermit: (ev: Evaluator, call: Call): Value | undefined =>
    call.use === 'dropped'
      ? undefined
      : either(
          ev,
          test({ is: 'unknown' }),
          call.at,
          () => literal(true),
          () => refusePermit(ev, call),
        ),
  waitsForAll: (ev: Evaluator, call: Call, row: Row<unknown>): Value | undefined => {
    const ids = call.args.flatMap(tasksIn).flatMap((task) => task.ids);
    const isLimit = (place: number) => tasksIn(call.args[place]).length === 0 && hasTimeLimit(ev, call, place);
    const wait = () => blocking(ev, call, () => (join(ev, ids, 'wait'), literal(true)));
    return row.limit !== undefined && isLimit(row.limit)
      ? withinTimeLimit(ev, call, ids, wait, () => literal(false))
      : wait();
  },
  /** A task's result, where running out of time is an exception. */
  waitsOrThrows: (ev: Evaluator, call: Call, { limit, isTask }: Row<unknown>): Value | undefined => {
    const { receiver = nothing, at, name } = call;
    if (!optionsOf(receiver).some(({ kind }) => kind === 'task')) return undefined;
    const ids = hasTimeLimit(ev, call, limit) ? awaitedIn(ev, receiver) : [];
    if (ids.length === 0) return isTask ? receiver : ev.waitFor(receiver);
    const wait = () => {
      allowTimeOut(ev, ids, at);
      return ev.waitFor(receiver);
    };
    return isTask ? ev.start(at, name, 'task', wait) : wait();
  },
  asksIfEnded: asking((ev, ids, at) => glance(ev, ids, at, () => literal(true), literal(false))),
  asksIfRunning: asking((ev, ids, at) => glance(ev, ids, at, () => literal(false), literal(true))),
  waitsForFailure: asking((ev, ids, at) => {
    join(ev, ids, 'outlast');
    return byOutcome(ev, ids, at, (isFaulted) => (isFaulted ? new Obj({ at, isCaughtFailure: true }) : nothing));
  }),
};

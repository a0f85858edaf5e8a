import { emptiesList, outcomesOf } from '../../engine/concurrency/combinators';
import { argumentsAfter, callArgument, poolModels, startedBy } from '../../engine/concurrency/pools';
import { hasTimeLimit, isResultUnread, join, allowTimeOut, withinTimeLimit } from '../../engine/concurrency/waits';
import { either } from '../../engine/evaluate/branch-values';
import { allocate } from '../../engine/evaluate/construction';
import type { Evaluator } from '../../engine/evaluate/evaluator';
import { derived } from '../../engine/evaluate/operators';
import type { Call, Native } from '../../engine/extension';
import { eventsIn, repeats, type FlowEvent } from '../../flow/flow';
import type { Expr } from '../../ir/ir';
import { nodesIn } from '../../ir/walk';
import { spanKey } from '../../report/span';
import type { Model } from '../../engine/library/collection-calls';
import { addElements, newList } from '../../engine/library/collections';
import { iterate, repeat } from '../../engine/library/iteration';
import { anyOf, namesOf } from '../../engine/library/table';
import { endWith, taskModels } from '../../engine/library/tasks';
import { taintOf, type Taint } from '../../engine/taint';
import {
  literal,
  nothing,
  Obj,
  objectsOf,
  optionsOf,
  primitiveOf,
  test,
  type Activity,
  type Task,
  type Value,
} from '../../engine/values';
import { argument, byName, picking, placeOf } from './arguments';
import { keysIfDict } from './dicts';
import { closuresIn, collectionIn, tasksIn } from '../../engine/contents';

/** Threads, pools and asyncio. */

const pools = anyOf('(Thread|Process)Pool(Executor)? Pool Executor TaskGroup');
const eagerPools = anyOf('(Thread)?Pool');
const mappings = anyOf('map(_async)? imap(_unordered)?');
const fetching: readonly FlowEvent['kind'][] = ['poll', 'hold', 'parse', 'log'];
const threads = anyOf('Thread Process Timer');

function nameOf(ev: Evaluator, call: Call, place: number): string {
  const written = call.syntax[place]?.value;
  return written ? ev.quote(written.at).replace(/^lambda[^:]*: ?|\([^]*/g, '') : call.name;
}

const starting = (ev: Evaluator, call: Call, place: number, given?: Call): Task =>
  ev.start(call.at, nameOf(ev, call, place), 'task', () => ev.waitFor(callArgument(ev, call, place, given)));

/** The call that the `args` and `kwargs` of a thread or a pool describe. */
function packedArguments(call: Call, position?: number, keyword = 'args'): Call {
  const [object] = objectsOf(argument(call, keyword, position));
  const args = object?.collection
    ? [...object.collection.added.values()]
    : [...(object?.fields.values() ?? [])].flatMap((cell) => cell.read() ?? []);
  const keywords = argument(call, 'kwargs') ?? argument(call, 'kwds');
  if (!keywords) return { ...call, args, syntax: [] };
  const value: Expr = { kind: 'unknown', at: call.at, parts: [] };
  return {
    ...call,
    args: [...args, keywords],
    syntax: [...args.map(() => ({ value })), { value, isNamedSpread: true }],
  };
}

function mayRaise(ev: Evaluator, { at }: Call, type: string, about?: Taint): void {
  const raise = () => (
    ev.emit({ op: 'throw', types: [type], rethrows: false, at, callContext: ev.frame.callContext }),
    false
  );
  ev.branch(test({ is: 'unknown' }, about), raise, () => true);
}

const idsIn = (values: readonly Value[], call: Call): Activity[] =>
  values.flatMap((value) => tasksIn(keysIfDict(value, call.at))).flatMap((task) => task.ids);

/** A task that only fetches, to race a shutdown, hands its record over like any other poll. */
function fetchedAtOnce(ev: Evaluator, task: Value): Value {
  const last = ev.steps.at(-1);
  if (task.kind !== 'task' || last?.op !== 'start' || !task.ids.includes(last.id)) return task;
  const events = eventsIn(last.body);
  const onlyFetches = events.some(({ kind }) => kind === 'poll') && events.every(({ kind }) => fetching.includes(kind));
  return onlyFetches && !repeats(last.body) ? { ...task, ids: [], result: ev.waitFor(task) } : task;
}

const schedule: Model = (ev, call) => {
  const [given = nothing] = call.args;
  return fetchedAtOnce(
    ev,
    closuresIn([given]).length > 0 ? starting(ev, call, 0, argumentsAfter(call, Infinity)) : given,
  );
};

/** Elsewhere `submit` is the user's own word, so it needs a function or a known pool. */
const submitting =
  (place: number, argumentsOf: (call: Call) => Call | undefined = () => undefined): Model =>
  (ev, call) => {
    const isFunction = closuresIn(call.args.slice(place, place + 1)).length > 0;
    const isPool = namesOf(call.receiver).some((name) => pools.test(name));
    return isFunction || isPool ? starting(ev, call, place, argumentsOf(call)) : undefined;
  };

/** The event loop runs its callbacks in order, so one that fills a queue keeps the order of the records. */
const calledSoon: Model = (ev, call) =>
  collectionIn(objectsOf(call.args[0])[0]?.parent) ? callArgument(ev, call, 0) : starting(ev, call, 0);

const gather: Model = (ev, call) => {
  if (primitiveOf(argument(call, 'return_exceptions')) !== true) return taskModels.all(ev, call);
  const given = call.args.map((arg) => keysIfDict(arg, call.at));
  const describe = (outcome: Obj, hasFailed: boolean) =>
    hasFailed ? outcome : Object.assign(outcome, { home: ev.region });
  return ev.start(call.at, call.name, 'task', () => outcomesOf(ev, given, call.at, describe));
};

/** `done, pending = wait(tasks)`. It raises nothing, and returns quietly when its time is up. */
const waitForSome: Model = (ev, call) => {
  const { at } = call;
  const tasks = keysIfDict(call.args[0] ?? nothing, at);
  const ids = idsIn([tasks], call);
  if (ids.length === 0) return undefined;
  const [done, pending] = [newList(ev, at, {}, 'done'), newList(ev, at, {}, 'pending')];
  const ended = () => (join(ev, ids, 'outlast'), addElements(ev, done, tasks, at), nothing);
  const cutShort = () => (addElements(ev, pending, tasks, at), nothing);
  const isForFirst = objectsOf(argument(call, 'return_when'))[0]?.name === 'FIRST_COMPLETED';
  if (isForFirst && !emptiesList(ev, call)) either(ev, test({ is: 'unknown' }), at, ended, cutShort);
  else if (hasTimeLimit(ev, call, 1)) withinTimeLimit(ev, call, ids, ended, cutShort);
  else ended();
  const outcome = allocate(ev, undefined, undefined, at);
  [done, pending].forEach((part, place) => ev.writeMember(outcome, String(place), part, { site: at }));
  return outcome;
};

/** With a time limit, reading the results raises while some tasks still run. */
const asCompleted: Model = (ev, call) => {
  const tasks = call.args[0] && keysIfDict(call.args[0], call.at);
  const ids = tasks && hasTimeLimit(ev, call, 1) ? idsIn([tasks], call) : [];
  if (ids.length > 0) allowTimeOut(ev, ids, call.at);
  return tasks;
};

/** `for future in as_completed(futures)` has outlasted them all at its end, though it may read no result. */
const futuresAsCompleted: Model = (ev, call) => {
  const tasks = asCompleted(ev, call);
  const isLoopedOver = nodesIn(ev.frame.fn?.body?.()).some(
    (node) => node.kind === 'each' && spanKey(node.source.at) === spanKey(call.at),
  );
  if (!tasks || !isLoopedOver) return tasks;
  const outlastEach: Native['iterate'] = (body, _, at) => {
    iterate(ev, tasks, at, body);
    join(ev, idsIn([tasks], call), 'outlast');
  };
  return new Obj({ at: call.at, taint: taintOf(tasks), native: { iterate: outlastEach } });
};

const waitWithLimit: Model = (ev, call) => {
  mayRaise(ev, call, 'TimeoutError');
  const { recentWork } = ev;
  const result = ev.waitFor(schedule(ev, call) ?? nothing);
  if (ev.recentWork && ev.recentWork !== recentWork) mayRaise(ev, call, 'TimeoutError', ev.recentWork);
  return result;
};

const sleep: Model = (ev, call) => {
  const seconds = primitiveOf(call.args[0]);
  return taskModels.sleep(ev, { ...call, args: typeof seconds === 'number' ? [literal(seconds * 1000)] : [] });
};

/** A function that runs at some other time, such as on a signal or at exit. */
const later =
  (place: number): Model =>
  (ev, call) => {
    const { frame } = ev;
    const isFunction =
      closuresIn(call.args.slice(place, place + 1)).length > 0 || objectsOf(call.args[place])[0]?.parent?.native;
    if (isFunction && !ev.isFirstPass)
      ev.deferred.push({
        at: call.at,
        run: () => void ev.inFrame(frame, () => ev.waitFor(callArgument(ev, call, place))),
      });
    return nothing;
  };

const partial: Model = (_, bound) => {
  const call = (made: Call, ev: Evaluator) => {
    const rest = argumentsAfter(bound, 0);
    const given = { ...made, args: [...rest.args, ...made.args], syntax: [...rest.syntax, ...made.syntax] };
    const isNamed = (place: number) => Number(given.syntax[place]?.name !== undefined);
    const namedLast = [...given.args.keys()].sort((a, b) => isNamed(a) - isNamed(b));
    return callArgument(ev, bound, 0, picking(given, namedLast));
  };
  return new Obj({ at: bound.at, native: { call }, taint: derived(bound.args, bound.at).taint });
};

/** Code that awaits only what can be awaited must not seem to drop a coroutine. */
const asking =
  (answer: (value: Value) => boolean | undefined): Model =>
  (_, { args: [asked = nothing] }) => {
    const answers = optionsOf(asked).map(answer);
    // Where it may be either, the awaiting branch serves for both.
    return answers.includes(true) || !answers.includes(undefined) ? literal(answers.includes(true)) : undefined;
  };

/** By the last name of the function's module, and its own. */
export const concurrencyFunctions = byName<Model>({
  'asyncio.run uvloop.run': (ev, call) => ev.waitFor(call.args[0] ?? nothing),
  'asyncio.gather': gather,
  'asyncio.shield': (_, call) => call.args[0],
  'asyncio.wait futures.wait': waitForSome,
  'asyncio.as_completed': asCompleted,
  'futures.as_completed': futuresAsCompleted,
  'asyncio.wait_for': waitWithLimit,
  'asyncio.to_thread concurrency.run_in_threadpool to_thread.run_sync gevent.spawn eventlet.spawn': (ev, call) =>
    starting(ev, call, 0),
  'asyncio.sleep time.sleep anyio.sleep gevent.sleep': sleep,
  'asyncio.iscoroutinefunction inspect.iscoroutinefunction': asking((value) =>
    value.kind === 'closure' ? value.fns[0]?.isAsync : objectsOf(value)[0]?.isAsyncFunction,
  ),
  'asyncio.iscoroutine asyncio.isfuture inspect.iscoroutine inspect.isawaitable': asking(({ kind }) =>
    kind === 'object' ? undefined : kind === 'task',
  ),
  // Nothing can wait for a process whose handle is not kept.
  'subprocess.Popen': (ev, call) => (isResultUnread(ev, call) ? poolModels.worksInBackground(ev, call) : undefined),
  'signal.signal': later(1),
  'atexit.register': later(0),
  'functools.partial': partial,
  'sync.sync_to_async sync.async_to_sync': (ev, call) => partial(ev, picking(call, [0])),
});

/** A bounded queue refuses a record for which the caller does not wait. */
const mayBeRefused: Model = (ev, call) => {
  const { name, args, at } = call;
  const queue = collectionIn(call.receiver);
  if (queue?.collection.whenFull !== 'waits' || !taintOf(args[0]) || (name === 'put' && args.length === 1))
    return undefined;
  const refuse = () => {
    ev.emitEvent('fail', at, { full: queue.collection.location, call });
    ev.emit({ op: 'throw', types: ['Full', 'QueueFull'], rethrows: false, at, callContext: ev.frame.callContext });
    return false;
  };
  ev.branch(test({ is: 'unknown' }), refuse, () => true);
  return undefined;
};

/** On any receiver that is not followed. */
export const concurrencyMethods = byName<Model>({
  'create_task ensure_future run_coroutine_threadsafe': (ev, call) =>
    call.args.some((arg) => arg.kind === 'closure' || tasksIn(arg).length > 0) ? schedule(ev, call) : undefined,
  run_until_complete: (ev, call) => ev.waitFor(call.args[0] ?? nothing),
  run_in_executor: (ev, call) => starting(ev, call, 1),
  'call_soon call_soon_threadsafe': calledSoon,
  'call_later call_at': (ev, call) => starting(ev, call, 1),
  'submit add_task start_soon start_background_task': submitting(0),
  apply_async: submitting(0, (call) => packedArguments(call, 1)),
  add_signal_handler: later(1),
  add_done_callback: (ev, call) => {
    const [[task], [fn]] = [tasksIn(call.receiver), closuresIn(call.args)];
    if (task && fn) endWith(ev, call, task, fn);
    return task && nothing;
  },
  'add_callback add_errback add_both': (_, call) => tasksIn(call.receiver)[0],
  'get get_nowait': (ev, call) => {
    const mayGiveUp = call.args.length > 0 || call.name === 'get_nowait';
    if (mayGiveUp && collectionIn(call.receiver)?.collection.isQueue)
      for (const type of ['Empty', 'QueueEmpty']) mayRaise(ev, call, type);
    return undefined;
  },
  'put put_nowait': mayBeRefused,
});

/** A pool, or a group, whose block ends when all that it has started has. */
function poolOf(type: string): Native {
  const call = (made: Call, ev: Evaluator): Value | undefined => {
    const { name, args, at, receiver } = made;
    if (name === '__enter__') return receiver;
    const waits = name === 'shutdown' ? primitiveOf(argument(made, 'wait', 0)) !== false : name === 'join';
    if (waits || name === '__exit__') {
      join(ev, [...(objectsOf(receiver)[0]?.started ?? [])], type === 'TaskGroup' ? 'wait' : 'outlast');
      return nothing;
    }
    if (!mappings.test(name)) {
      const result = concurrencyMethods.get(name)?.(ev, made);
      for (const task of tasksIn(result)) startedBy(receiver, task);
      return result;
    }
    const ids: Activity[] = [];
    const argumentsOf = (element: Value) => ({ ...made, args: [element], syntax: [] });
    iterate(ev, args[1] ?? nothing, at, (element) => ids.push(...starting(ev, made, 0, argumentsOf(element)).ids));
    const all = startedBy(receiver, { kind: 'task', ids, result: new Obj({ at }) });
    if (name.endsWith('_async')) return all;
    if (!type.endsWith('Executor') && !name.startsWith('imap')) return ev.waitFor(all);
    // An executor's results, and those of `imap`, are only waited for as they are read.
    const read = (body: (result: Value) => void) => {
      const result = ev.waitFor(all);
      repeat(ev, at, () => body(result));
    };
    return made.use === 'dropped' ? all : new Obj({ at, native: { iterate: read } });
  };
  return { call, has: ({ name }) => name === '__exit__' };
}

function threadOf(creation: Call): Native | undefined {
  const place = creation.name === 'Timer' ? placeOf(creation, 'function', 1) : placeOf(creation, 'target');
  const given = () => packedArguments(creation, creation.name === 'Timer' ? 2 : undefined);
  const call = (made: Call, ev: Evaluator) =>
    made.name === 'start'
      ? startedBy(made.receiver, starting(ev, { ...creation, at: made.at }, place, given()))
      : undefined;
  return place < 0 ? undefined : { call };
}

/** `Pool(4, worker)` runs its initializer in each worker at once, and that may be a loop over a queue. */
export function startInitializer(ev: Evaluator, pool: Obj, creation: Call): void {
  const place = eagerPools.test(creation.name) ? placeOf(creation, 'initializer', 1) : -1;
  if (place < 0 || closuresIn(creation.args.slice(place, place + 1)).length === 0) return;
  startedBy(pool, starting(ev, creation, place, packedArguments(creation, 2, 'initargs')));
}

export function runnerOf(creation: Call): Native | undefined {
  if (pools.test(creation.name)) return poolOf(creation.name);
  return threads.test(creation.name) ? threadOf(creation) : undefined;
}

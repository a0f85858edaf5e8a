import { flatMap } from '../../support/groups';
import { join } from '../concurrency/waits';
import type { Evaluator } from '../evaluate/evaluator';
import { variableOf } from '../evaluate/frame';
import type { Call, Native } from '../extension';
import { eventsIn, repeats, type Flow } from '../../flow/flow';
import { summaryOf } from '../../ir/walk';
import { derivedTaint, hasContent } from '../taint';
import {
  isNull,
  isSignal,
  lineagesOf,
  literal,
  nothing,
  Obj,
  objectsIn,
  objectsOf,
  optionsOf,
  primitiveOf,
  test,
  type Closure,
  type Task,
  type Value,
} from '../values';
import type { Model } from './collection-calls';
import { guarded, raiseAgain } from './failures-as-values';
import { dropLoggingContinuations } from './logging-continuations';
import type { TaskRole } from './table';
import { killOwnProcess } from './signalling';
import { closuresIn, collectionIn, tasksIn } from '../contents';
import { mapChoice } from '../choices';

/** Tasks and their continuations, sleep and shutdown. */

export function waitFor(ev: Evaluator, value: Value): Value {
  const tasks = optionsOf(value).filter((option) => option.kind === 'task');
  const ids = flatMap(tasks, (task) => task.ids);
  dropLoggingContinuations(ids);
  const last = ev.steps.at(-1);
  // What is waited for at once is an ordinary call.
  if (last?.op === 'start' && ids.length === 1 && last.body === ids[0]?.body) {
    ev.steps.splice(-1, 1, ...last.body);
    last.id.isAwaitedAtOnce = true;
  } else {
    join(ev, ids, 'wait', { locations: derivedTaint(tasks)?.locations });
  }

  const isFaulted = mapChoice(value, (option) => ({
    kind: 'literal',
    value: option.kind === 'task' && option.isFaulted === true,
  }));
  const { fn } = ev.frame;
  if (fn && tasks.some((task) => task.isFaulted)) {
    const raise = () => raiseAgain(ev, fn.at);
    ev.branch(isFaulted, raise, () => true);
  }
  return mapChoice(value, (option) => (option.kind === 'task' ? resultOf(option) : option));
}

/** A promise's result is known only once the code that completes it has been evaluated. */
function resultOf({ ids: [only, other], result, taint }: Task): Value {
  if (!only || other || result !== nothing || !isSignal(only)) return result;
  return only.result.readAny() ?? new Obj({ at: only.doubt.at, taint });
}

const outlast = (ev: Evaluator, { ids }: Task): void => join(ev, ids, 'outlast');

/** A token that a time limit cancels, rather than a shutdown. */
export const hasDeadline = (token: Value): boolean => lineagesOf(token).some((link) => link.hasDeadline);

export function setDeadline(ev: Evaluator, source: Obj): void {
  source.hasDeadline = true;
  source.isDeadlineRenewed = ev.isInLoop;
}

export const mayTimeOut = ({ dialect, frame }: Evaluator, call: Call): boolean =>
  call.args.some((arg) => lineagesOf(arg).some((link) => link.isDeadlineRenewed)) ||
  dialect.library.cancelsItself?.(call, frame.callContext) === true;

export const isCancellable = (ev: Evaluator, call: Call): boolean =>
  objectsIn(call.args).some((object) => object.type?.name === ev.dialect.library.token && !hasDeadline(object));

/** The modelled objects beside which it loops without using them, because it looks at a variable that is yet to be filled. */
export function objectsAwaitedBy({ fns: [fn], captured, self }: Closure, body: Flow): Native[] {
  if (!fn || !repeats(body) || eventsIn(body).some((event) => 'client' in event)) return [];
  const locals = [...summaryOf(fn).mentions].flatMap((name) => (captured && variableOf(captured, name)) ?? []);
  const values = [...locals, ...(self?.fields.values() ?? [])].map((cell) => cell.read() ?? nothing);
  return values.some(isNull) ? objectsIn(values).flatMap(({ native }) => native ?? []) : [];
}

export function spawn(ev: Evaluator, fn: Closure, args: readonly Value[], call: Call, how: 'task' | 'detached'): Task {
  const { at } = call;
  const name = ev.quote(call.receiverAt ?? at).split('(')[0] + (call.receiverAt ? `.${call.name}` : '');
  const run = () => waitFor(ev, ev.callBack(fn, args, at));
  const task = ev.start(at, name, how, run);
  if (!ev.isFirstPass && objectsAwaitedBy(fn, task.ids[0]?.body ?? []).length > 0)
    ev.deferred.push({ at, run: () => void run() });
  return task;
}

/** The function that running a value means: itself, or the method by which a runnable object runs. */
export function runnableIn(ev: Evaluator, values: readonly Value[]): Closure | undefined {
  const methodsOf = (object: Obj) =>
    (ev.dialect.library.runMethods ?? [])
      .filter((name) => object.fields.has(name) || (object.decl && ev.index.methods(object.decl, name).length > 0))
      .map((name) =>
        ev.readMember(object, name, object.at ?? ev.frame.callContext.at ?? { file: ev.frame.file, start: 0, end: 0 }),
      );
  return closuresIn(values)[0] ?? closuresIn(objectsIn(values).flatMap(methodsOf))[0];
}

/** A task that goes on from the receiver's, once that has ended. */
const continuation =
  (run: (ev: Evaluator, call: Call, task: Task, fn: Closure) => Value, finish = waitFor): Model =>
  (ev, call) => {
    const [[fn], [task]] = [closuresIn(call.args), tasksIn(call.receiver)];
    return fn && task && ev.start(call.at, call.name, 'task', () => finish(ev, run(ev, call, task, fn)));
  };

function afterEnd(ev: Evaluator, call: Call, task: Task, fn: Closure): Value {
  outlast(ev, task);
  return ev.callBack(fn, [task], call.at);
}

/** A callback that gives nothing to wait for is the last part of its task: who waits for the one waits for both. */
export function endWith(ev: Evaluator, call: Call, task: Task, fn: Closure): void {
  const id = task.ids.length === 1 ? task.ids[0] : undefined;
  const { at, name } = id?.startedAs ?? call;
  ev.start(at, name, 'task', () => afterEnd(ev, call, task, fn), id);
}

const all = (call: Call): Task => {
  const tasks = call.args.flatMap(tasksIn);
  const results = collectionIn(call.args[0]);
  return {
    kind: 'task',
    ids: tasks.flatMap((task) => task.ids),
    result: results ?? nothing,
    taint: derivedTaint(call.args),
  };
};

const stop =
  (how: 'exit' | 'cancel'): Model =>
  (ev, call) => {
    ev.emitEvent('stop', call.at, { how });
    return nothing;
  };

export const taskModels: Record<TaskRole, Model> = {
  spawnNested: (ev, call) => {
    const [fn] = closuresIn(call.args);
    if (!fn) return undefined;
    let given: Value = nothing;
    const inner = ev.start(call.at, call.name, 'task', () =>
      waitFor(ev, (given = ev.callBack(fn, call.args.slice(1), call.at))),
    );
    return tasksIn(given).length > 0 ? { kind: 'task', ids: [], result: inner } : inner;
  },
  unwrap: (_, { receiver }) =>
    receiver?.kind === 'task' && receiver.result.kind === 'task'
      ? { ...receiver.result, ids: [...receiver.ids, ...receiver.result.ids] }
      : undefined,
  block: (ev, { receiver = nothing }) =>
    optionsOf(receiver).some(({ kind }) => kind === 'task') ? waitFor(ev, receiver) : undefined,
  runBlocking: (ev, call) => {
    const [fn] = closuresIn(call.args);
    return fn && waitFor(ev, ev.callBack(fn, [], call.at));
  },
  suppress: (ev, call) => {
    const [task] = tasksIn(call.receiver);
    return task && ev.start(call.at, call.name, 'task', () => (outlast(ev, task), nothing));
  },
  // Whoever reads the queue runs the function later. One that uses a client is left to be followed from there.
  queueWork: (ev, call) => {
    const [fn] = closuresIn(call.args);
    if (!fn || !collectionIn(call.receiver)?.collection.isQueue) return undefined;
    const run = () => waitFor(ev, ev.callBack(fn, [], call.at));
    const { flow } = ev.maybe(() => ev.start(call.at, 'the queued work', 'detached', run));
    const events = eventsIn(flow);
    if (events.some((event) => 'client' in event && !('taint' in event))) return undefined;
    if (!events.some((event) => 'taint' in event && hasContent(event.taint))) return undefined;
    ev.steps.push(...flow);
    return literal(true);
  },
  all: (_, call) => all(call),
  asTheyEnd: (_, call) => collectionIn(call.args[0]),
  // A task that the function gives is only the result, which nothing waits for until it is unwrapped.
  then: continuation(afterEnd, (_, given) => given),
  chain: continuation((ev, call, task, fn) => ev.callBack(fn, [waitFor(ev, task)], call.at)),
  recover: continuation((ev, call, task, fn) => {
    guarded(
      ev,
      call.at,
      () => waitFor(ev, task),
      (failure) => waitFor(ev, ev.callBack(fn, [failure], call.at)),
    );
    return task.result;
  }),
  completed: (_, call) => ({ kind: 'task', ids: [], result: call.args[0] ?? nothing }),
  faulted: (ev, call) => {
    ev.emitEvent('fail', call.at, {});
    return { kind: 'task', ids: [], result: nothing, isFaulted: true };
  },
  sleep: (ev, call) => {
    const length = primitiveOf(call.args[0]);
    const wait = () => {
      ev.emitEvent('wait', call.at, {
        milliseconds: typeof length === 'number' ? length : undefined,
        isCancellable: isCancellable(ev, call),
      });
      return nothing;
    };
    return call.use === 'used' ? ev.start(call.at, call.name, 'task', wait) : wait();
  },
  rethrow: (ev, { at }) => {
    raiseAgain(ev, at);
    return nothing;
  },
  deadline: (ev, call) => {
    for (const source of objectsOf(call.receiver)) setDeadline(ev, source);
    return nothing;
  },
  exit: stop('exit'),
  kills: killOwnProcess,
  cancel: stop('cancel'),
  checkCancelled: (ev, call) => {
    const { callContext } = ev.frame;
    const raise = () => (
      ev.emit({ op: 'throw', types: [ev.dialect.library.cancellation], rethrows: false, at: call.at, callContext }),
      false
    );
    ev.branch(test({ is: 'cancelled' }), raise, () => true);
    return nothing;
  },
};

import { poolModels } from '../../../engine/concurrency/pools';
import { join } from '../../../engine/concurrency/waits';
import type { Evaluator } from '../../../engine/evaluate/evaluator';
import { isPresent } from '../../../engine/evaluate/operators';
import { unwrittenCall, type Call } from '../../../engine/extension';
import { eventsIn } from '../../../flow/flow';
import { summaryOf } from '../../../ir/walk';
import { addElement, newList } from '../../../engine/library/collections';
import { failable, raiseAgain } from '../../../engine/library/failures-as-values';
import { iterate, repeat } from '../../../engine/library/iteration';
import { anyOf } from '../../../engine/library/table';
import { runnableIn, spawn, taskModels } from '../../../engine/library/tasks';
import { hasContent } from '../../../engine/taint';
import { nothing, Obj, objectsOf, optionsOf, type Activity, type Task, type Value } from '../../../engine/values';
import { callAtomic } from './atomics';
import { functionIn } from './objects';
import { closuresIn, tasksIn } from '../../../engine/contents';

const repeats = anyOf('schedule(AtFixedRate|WithFixedDelay)');
const continues = anyOf('(then(Apply|Accept|Run|Compose)|whenComplete|handle|exceptionally)(Async)? addCallback');

/** What a stage of a future does once the one before it has ended. */
function runStage(ev: Evaluator, call: Call, task: Task): Value {
  const { name, at, args } = call;
  const run = (index: number, values: Value[], ...methods: string[]) => {
    const fn = functionIn(ev, args[index], ...methods, 'accept', 'apply', 'run');
    const result = fn ? ev.callBack(fn, values, at) : nothing;
    // Only a composing stage waits for a future that its function gives.
    if (name.includes('Compose')) return ev.waitFor(result);
    for (const id of tasksIn(result).flatMap(({ ids }) => ids)) id.isWaitedForInVain = true;
    return result;
  };
  if (name.startsWith('then')) return run(0, [ev.waitFor(task)]);
  const { result, failure } = failable(ev, at, () => ev.waitFor(task));
  const onFailure = (failed: () => unknown, succeeded: () => unknown = () => true) =>
    ev.branch(
      isPresent(failure),
      () => failed() !== false,
      () => (succeeded(), true),
    );
  if (name.startsWith('handle')) return run(0, [result, failure]);
  if (name.startsWith('exceptionally')) return (onFailure(() => run(0, [failure])), result);
  if (name === 'addCallback')
    onFailure(
      () => run(args.length - 1, [failure], 'onFailure'),
      () => run(0, [result], 'onSuccess'),
    );
  else run(0, [result, failure]);
  onFailure(() => raiseAgain(ev, call.at));
  return result;
}

/** A stage that only logs is the same future to whoever waits for it, or does not. */
function continueWith(ev: Evaluator, call: Call, task: Task): Value {
  let stage = task;
  const steps = ev.capture(() => (stage = ev.start(call.at, call.name, 'task', () => runStage(ev, call, task))));
  const matters = eventsIn(steps).some(
    (event) =>
      ['move', 'seek', 'signal', 'fail'].includes(event.kind) ||
      (event.kind !== 'log' && 'taint' in event && hasContent(event.taint)),
  );
  if (!matters && !/^(?:handle|exceptionally)/.test(call.name)) return task;
  ev.steps.push(...steps);
  return stage;
}

/** The result of unseen work turns out to be a future or a publisher, so that work was only started. */
export function pendingWork(ev: Evaluator, result: Obj): Task | undefined {
  const { at, name, inputs, taint } = result;
  if (!at || name === undefined || !inputs || !taint?.isOutcome || !hasContent(taint)) return undefined;
  return ev.start(at, name, 'task', () => ev.callLibrary(unwrittenCall(name, at, [result])));
}

/** A hook runs apart from all else, and often holds the only flush or close. */
function atShutdown(ev: Evaluator, { args, at }: Call): Value {
  const fn = runnableIn(ev, [...(objectsOf(args[0])[0]?.inputs ?? []), ...args]);
  if (fn && !ev.isFirstPass) ev.deferred.push({ at, run: () => void ev.callBack(fn, [], at) });
  return nothing;
}

/** It returns when all have ended, but only their futures say how. */
function invokeAll(ev: Evaluator, call: Call): Value {
  const futures = newList(ev, call.at);
  const ids: Activity[] = [];
  iterate(ev, call.args[0] ?? nothing, call.at, (job) => {
    const fn = runnableIn(ev, [job]);
    const task = fn ? spawn(ev, fn, [], call, 'task') : tasksIn(job)[0];
    ids.push(...(task?.ids ?? []));
    if (task) addElement(ev, futures, task, call.at, call.at);
  });
  join(ev, ids, 'outlast');
  return futures;
}

/** The stages of a future, and what else of `java.util.concurrent` a row cannot say. */
export function callConcurrent(call: Call, ev: Evaluator): Value | undefined {
  const { name, receiver, at } = call;
  const tasks = optionsOf(receiver ?? nothing).filter((option) => option.kind === 'task');
  if (tasks[0]) return continues.test(name) ? continueWith(ev, call, tasks[0]) : undefined;
  const [object] = objectsOf(receiver);
  if (!object) return undefined;
  // Other types have methods named `handle` and `addCallback`.
  const pending = continues.test(name) && !/^(?:handle|addCallback)$/.test(name) && pendingWork(ev, object);
  if (pending) return continueWith(ev, call, pending);
  if (name === 'interrupt' && object.name === 'currentThread') return taskModels.cancel(ev, call);
  if (/^Atomic(?:Boolean|Reference|Integer|Long)$/.test(object.type?.name ?? '')) return callAtomic(ev, call, object);
  if (object.type?.name.endsWith('CompletionService') && /^(?:take|poll)$/.test(name))
    return { kind: 'task', ids: [...(object.started ?? [])], result: new Obj({ at }) };
  // OkHttp and Retrofit.
  if (name === 'enqueue' && objectsOf(call.args[0]).some(({ fields }) => fields.has('onResponse')))
    return poolModels.worksInBackground(ev, call);
  const [lambda] = name === 'add' && object.collection ? closuresIn(call.args) : [];
  // A lambda cannot take its item into a list with it, so one that is bound for `invokeAll` starts here.
  const isJobList = object.type?.args[0]?.name === 'Callable';
  if (lambda && (isJobList || (ev.frame.fn && summaryOf(ev.frame.fn).calls.has('invokeAll'))))
    return ev.callLibrary({ ...call, args: [spawn(ev, lambda, [], call, 'task')] });
  if (name === 'addShutdownHook') return atShutdown(ev, call);
  if (name === 'invokeAll') return invokeAll(ev, call);
  const fn = repeats.test(name) ? runnableIn(ev, call.args.slice(0, 1)) : undefined;
  if (fn && !ev.isFirstPass) ev.deferred.push({ at, run: () => void repeat(ev, at, () => ev.callBack(fn, [], at)) });
  return fn && new Obj({ at });
}

import { startedBy } from '../../engine/concurrency/pools';
import { fire, openSignal, taskOf } from '../../engine/concurrency/signals';
import { join } from '../../engine/concurrency/waits';
import type { Evaluator } from '../../engine/evaluate/evaluator';
import { negate } from '../../engine/evaluate/operators';
import { madeFunction } from '../../engine/evaluate/wrappers';
import type { Call, Native } from '../../engine/extension';
import { collectionModels } from '../../engine/library/collection-calls';
import { withFallback } from '../../engine/library/failures-as-values';
import { anyOf, roleOfType, rows, rowsFor, type CollectionRole } from '../../engine/library/table';
import { taskModels } from '../../engine/library/tasks';
import { typeRef } from '../../ir/ir';
import { hasContent, taintOf } from '../../engine/taint';
import {
  holdsCode,
  lineagesOf,
  nothing,
  Obj,
  objectsIn,
  objectsOf,
  test,
  type Activity,
  type Task,
  type Value,
} from '../../engine/values';
import { receiversIn, runGiven, runOn } from './lambdas';
import { collectionIn, tasksIn } from '../../engine/contents';
import { mapChoice } from '../../engine/choices';

/**
 * kotlinx.coroutines. A suspending call is an ordinary call. `launch` and `async` start tasks, and a scope that
 * `coroutineScope` or one of its kin opens ends only once its tasks have.
 */

/** A scope that a builder opens around a lambda. Any other, such as `GlobalScope`, waits for nothing. */
export class CoroutineScope implements Native {
  constructor(
    /** The failure of one of its tasks does not reach it. */
    readonly isSupervisor: boolean,
  ) {}

  static of(value: Value | undefined): CoroutineScope | undefined {
    return objectsOf(value).flatMap(({ native }) => (native instanceof CoroutineScope ? native : []))[0];
  }

  /** `isActive`, bare or on a scope or a context. That of a job is about the job. */
  static member(name: string, on?: Value): Value | undefined {
    const isOfScope = ({ native, type, name: called = '' }: Obj) =>
      native instanceof CoroutineScope || type?.name === 'CoroutineScope' || /context$/i.test(called);
    const isAsked = name === 'isActive' && (!on || objectsOf(on).some(isOfScope));
    return isAsked ? negate(test({ is: 'cancelled' })) : undefined;
  }

  has(): boolean {
    return false;
  }
}

/** Tasks whose failure cancels the scope that started them, and so also whoever joins them there. */
const failsScope = new WeakSet<Activity>();

function inScope(ev: Evaluator, call: Call, isSupervisor = false): Value {
  const type = typeRef('CoroutineScope');
  const scope = new Obj({ at: call.at, home: ev.region, type, native: new CoroutineScope(isSupervisor) });
  const result = runOn(ev, call, call.args.at(-1), scope);
  join(ev, [...(scope.started ?? [])], isSupervisor ? 'outlast' : 'wait');
  return result;
}

const ownJobs = anyOf('(Supervisor)?Job NonCancellable');

/** `launch(SupervisorJob() + Dispatchers.IO)` has a parent of its own, so the scope around does not wait for it. */
const hasOwnJob = (values: readonly Value[]): boolean =>
  objectsIn(values).some(({ type, name, inputs = [] }) => ownJobs.test(type?.name ?? name ?? '') || hasOwnJob(inputs));

function start(ev: Evaluator, call: Call): Task | undefined {
  const { name, args, at } = call;
  const last = args.at(-1);
  if (!holdsCode(last) && roleOfType(ev.dialect.library, objectsOf(last)[0]?.type) !== 'delegate') return undefined;
  const isScope = (value: Value) => CoroutineScope.of(value) ?? objectsOf(value)[0]?.type?.name === 'CoroutineScope';
  const owner = call.receiver ?? receiversIn(ev.frame).find(({ value }) => isScope(value))?.value;
  const task = ev.start(at, name, 'task', () => inScope(ev, call));
  const parent = hasOwnJob(args.slice(0, -1)) ? undefined : CoroutineScope.of(owner);
  for (const id of task.ids) {
    if (parent && !parent.isSupervisor) failsScope.add(id);
    else if (name === 'launch') id.survivesFailure = true;
  }
  return parent ? startedBy(owner, task) : task;
}

/** Unlike `await`, `join` does not throw what the job has failed with. */
function joinJobs(ev: Evaluator, jobs: readonly Value[]): Value | undefined {
  const ids = jobs.flatMap(tasksIn).flatMap((task) => task.ids);
  if (!ids.some((id) => /^(?:launch|async)$/.test(id.startedAs?.name ?? ''))) return undefined;
  join(ev, ids, ids.every((id) => failsScope.has(id)) ? 'wait' : 'outlast');
  return nothing;
}

/** `suspendCoroutine { continuation -> producer.send(record) { _, error -> … } }` */
function suspendUntilResumed(ev: Evaluator, call: Call): Value {
  const signal = openSignal(ev, call.at, 'once');
  const resume = ({ name, args, at }: Call) => {
    if (name === 'resume' || name === 'resumeWithException')
      fire(ev, signal, at, name === 'resume' ? 'complete' : 'fail', name === 'resume' ? args[0] : undefined);
    return name === 'resumeWith' ? undefined : nothing;
  };
  runGiven(ev, call, call.args[0], [new Obj({ at: call.at, home: ev.region, native: { call: resume } })]);
  return ev.waitFor(taskOf(signal));
}

type Model = (ev: Evaluator, call: Call) => Value | undefined;

const operands = ({ receiver, args }: Call): readonly Value[] => (receiver ? [receiver] : args);

const onChannel =
  (role: CollectionRole): Model =>
  (ev, call) =>
    collectionIn(call.receiver)?.collection.isQueue ? collectionModels[role](ev, call) : undefined;

const models = {
  scope: (ev, call) => inScope(ev, call),
  supervisor: (ev, call) => inScope(ev, call, true),
  // The time limit is a failure of the work, which then gives null.
  scopeOrNull: (ev, call) =>
    withFallback(ev, call.at, () => inScope(ev, call), {
      at: call.at,
      types: [typeRef('TimeoutCancellationException')],
      give: () => nothing,
    }),
  start,
  join: (ev, call) => joinJobs(ev, operands(call)),
  awaitAll: (ev, call) => {
    const tasks = operands(call).flatMap(tasksIn);
    const all = tasks.length > 0 ? taskModels.all(ev, { ...call, args: operands(call) }) : undefined;
    if (all) ev.waitFor(all);
    return all && collectionModels.map(ev, { ...call, receiver: operands(call)[0], args: [resultOfEach(ev, call)] });
  },
  // Reactor's chain does its work once something waits for it.
  awaitPublisher: (ev, call) => {
    const { receiver } = call;
    if (receiver?.kind === 'task') return ev.waitFor(receiver);
    const isOutcome = lineagesOf(receiver).some(({ taint }) => taint?.isOutcome);
    return isOutcome || !hasContent(taintOf(receiver))
      ? receiver
      : ev.callLibrary({ ...call, name: 'block', use: 'dropped' });
  },
  same: (_, { receiver }) => (receiver?.kind === 'task' ? receiver : undefined),
  sleep: (ev, call) => taskModels.sleep(ev, { ...call, use: 'dropped' }),
  checkCancelled: (ev, call) => taskModels.checkCancelled(ev, call),
  cancel: (ev, call) => (!call.receiver || CoroutineScope.of(call.receiver) ? taskModels.cancel(ev, call) : undefined),
  context: (_, { at, name }) => new Obj({ at, name }),
  suspend: suspendUntilResumed,
  add: onChannel('add'),
  take: onChannel('take'),
} satisfies Record<string, Model>;

const resultOfEach = (ev: Evaluator, { at }: Call): Value =>
  madeFunction(ev, at, ([task = nothing]) =>
    mapChoice(task, (option) => (option.kind === 'task' ? option.result : option)),
  );

const bare = rows<keyof typeof models>([
  ['scope', 'runBlocking coroutineScope withContext withTimeout runInterruptible'],
  ['supervisor', 'supervisorScope'],
  ['scopeOrNull', 'withTimeoutOrNull'],
  ['start', 'launch async future mono'],
  ['join', 'joinAll'],
  ['awaitAll', 'awaitAll'],
  ['sleep', 'delay'],
  ['checkCancelled', 'ensureActive yield'],
  ['cancel', 'cancel'],
  ['context', 'currentCoroutineContext'],
  ['suspend', 'suspend(Cancellable)?Coroutine'],
]);

const withReceiver = rows<keyof typeof models>([
  ['start', 'launch async future'],
  ['join', 'join joinAll cancelAndJoin'],
  ['awaitAll', 'awaitAll'],
  ['awaitPublisher', 'await(Single|First|Last)(OrNull|OrDefault)? awaitSuspending'],
  ['same', 'asDeferred asCompletableFuture'],
  ['checkCancelled', 'ensureActive'],
  ['cancel', 'cancel'],
  ['add', '(send|trySend)(Blocking)? emit tryEmit'],
  ['take', 'receive(Catching|OrNull)? tryReceive'],
]);

export function callCoroutine(ev: Evaluator, call: Call): Value | undefined {
  const [row] = rowsFor(call.receiver ? withReceiver : bare, call.name);
  return row && models[row.role](ev, call);
}

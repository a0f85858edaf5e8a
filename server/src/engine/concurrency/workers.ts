import type { Span } from '../../report/span';
import { getOrInsert, memoizeWeak } from '../../support/memo';
import { assuming } from '../assumptions';
import { Cell } from '../cells';
import type { Evaluator } from '../evaluate/evaluator';
import type { Call } from '../extension';
import { eventsIn, isFetch, joinedIn, setsPosition, type Flow, type Place, type Step } from '../../flow/flow';
import { clearFlag, setFlag, whereSet } from '../library/flags';
import { isCancellable } from '../library/tasks';
import { taintOf, type AbstractLocation } from '../taint';
import { literal, nothing, objectsOf, optionsOf, type Activity, type Value } from '../values';

/**
 * Workers behind a queue. Where the sender waits for the worker, or the worker for something that the sender hands it,
 * putting a job into the queue is taken as starting a task: the worker's loop, run for that one job. Any other queue
 * is a hand-off, and its worker is followed as a thread of its own.
 */

/** A job on its way through the evaluation of a worker. */
interface Delivery {
  readonly queue: AbstractLocation;
  readonly job: Value;
  /** Set on the paths where the worker has taken the job. */
  readonly isTaken: Cell;
  /** Set where the worker is done with the job and asks for the next, which ends its round. */
  readonly isIdle: Cell;
}

interface Thread {
  /** Outermost first. */
  readonly activities: readonly Activity[];
  readonly entry: object | undefined;
}

/** A job that goes into a queue. */
interface Put extends Place {
  readonly queue: AbstractLocation;
  readonly job: Value;
  readonly sender: Thread;
  /** What may go wrong before the job is in, such as a shutdown that cancels `WriteAsync(job, token)`. */
  readonly refusal: Flow;
  /** What stands for it in the flow: the hand-off, until a worker's round takes its place. */
  readonly steps: Step[];
}

const stateOf = memoizeWeak((_: Evaluator) => ({
  takers: new Map<AbstractLocation, Map<Span, Thread>>(),
  waiting: new Set<Put>(),
  deliveries: [] as Delivery[],
}));

const threadOf = (ev: Evaluator): Thread => ({ activities: [...ev.activities], entry: ev.frame.callContext.chain[0] });

/** Notes who takes from a queue. Gives the job instead, if one is being delivered through that queue. */
export function takeJob(ev: Evaluator, queue: AbstractLocation, at: Span): Value | undefined {
  const { takers, deliveries } = stateOf(ev);
  const delivery = deliveries.find((each) => each.queue === queue);
  if (!delivery) {
    for (const activity of ev.activities) (activity.takesFrom ??= new Set()).add(queue);
    // A worker from a loop's first pass holds that pass's variables.
    if (!ev.isFirstPass) getOrInsert(takers, queue, () => new Map()).set(at, threadOf(ev));
    return undefined;
  }
  const goIdle = () => (setFlag(ev, delivery.isIdle), ev.emit({ op: 'jump', label: delivery, at }), true);
  ev.branch(whereSet(delivery.isTaken, literal(true), literal(false)), goIdle, () => true);
  setFlag(ev, delivery.isTaken);
  return delivery.job;
}

function workersOf(ev: Evaluator, { queue, sender }: Put): Activity[] {
  const workerIn = ({ activities, entry }: Thread) =>
    activities.find((each) => !sender.activities.includes(each) && (entry !== sender.entry || !each.isAwaitedAtOnce));
  return [...new Set([...(stateOf(ev).takers.get(queue)?.values() ?? [])].flatMap((taker) => workerIn(taker) ?? []))];
}

/** The worker's body, up to where it asks for a second job. */
function roundOf(ev: Evaluator, worker: Activity, queue: AbstractLocation, job: Value, at: Span): Flow {
  const { deliveries } = stateOf(ev);
  const delivery = { queue, job, isTaken: new Cell(ev.root), isIdle: new Cell(ev.root) };
  deliveries.push(delivery);
  ev.activities.push(worker);
  const { flow } = ev.maybe(() => {
    clearFlag(ev, delivery.isTaken);
    clearFlag(ev, delivery.isIdle);
    const body = ev.capture(() => worker.rerun?.());
    ev.emit({ op: 'block', label: delivery, body });
    // A queue is closed only behind its last job. A worker that commits, and has stopped, commits nothing more.
    const goesOn = whereSet(commits(body) ? delivery.isIdle : delivery.isTaken, literal(true), literal(false));
    ev.branch(
      assuming('lastJob', goesOn),
      () => true,
      () => (ev.emitEvent('stop', at, { how: 'exit' }), true),
    );
  });
  ev.activities.pop();
  deliveries.pop();
  return flow;
}

const commits = (flow: Flow): boolean => eventsIn(flow).some(setsPosition);

/** The tasks and signals that a job carries. */
function awaitablesIn(job: Value, depth = 2): Activity[] {
  const own = optionsOf(job).flatMap((option) => (option.kind === 'task' ? option.ids : []));
  const parts = objectsOf(job).flatMap(({ knownFields }) => [...knownFields].flatMap(([, cell]) => cell.read() ?? []));
  const signals = objectsOf(job).flatMap(({ signal }) => signal ?? []);
  return [...own, ...signals, ...(depth > 0 ? parts.flatMap((part) => awaitablesIn(part, depth - 1)) : [])];
}

function isInStepWithSender(worker: Activity, round: Flow, job: Value, isAlone: boolean): boolean {
  const events = eventsIn(round);
  if (events.some(isFetch)) return false;
  if (commits(round)) return isAlone && !worker.isInLoop && awaitablesIn(job).some((id) => joinedIn(round).has(id));
  const passesOn = events.some((event) => event.kind === 'hold' && event.isQueue && !event.from?.isOutcome);
  return (
    !passesOn &&
    (worker.isForOneBatch === true || events.some((event) => event.kind === 'signal' && event.does !== 'open'))
  );
}

/** The start of a worker's round for the job, if that is how its queue is used. */
function startOfRound(ev: Evaluator, put: Put, [worker, ...others]: readonly Activity[]): Step | undefined {
  const { queue, job, at, callContext } = put;
  if (!worker?.startedAs) return undefined;
  const { recentWork } = ev;
  const body = roundOf(ev, worker, queue, job, at);
  const { name, how } = worker.startedAs;
  if (isInStepWithSender(worker, body, job, others.length === 0))
    return { op: 'start', id: worker, body, name, how, isQueued: true, at, callContext };
  ev.recentWork = recentWork;
  return undefined;
}

/** Puts a job into a queue, by running its worker or else by `handOff`. */
export function putJob(
  ev: Evaluator,
  queue: AbstractLocation,
  job: Value,
  call: Call,
  at: Span,
  handOff: () => void,
): void {
  const { deliveries, waiting } = stateOf(ev);
  if (ev.isFirstPass || deliveries.some((each) => each.queue === queue) || !taintOf(job)) return handOff();
  const refusal = isCancellable(ev, call)
    ? ev.capture(() => ev.emitEvent('fail', at, { call, taint: taintOf(job), isCancellation: true }))
    : [];
  const put: Put = { queue, job, at, callContext: ev.frame.callContext, sender: threadOf(ev), refusal, steps: [] };
  const workers = workersOf(ev, put);
  const round = startOfRound(ev, put, workers);
  if (round) return void ev.steps.push(...refusal, round);
  if (workers.length > 0) return handOff();
  put.steps.push(...ev.capture(handOff));
  ev.emit({ op: 'block', label: put, body: put.steps });
  waiting.add(put);
}

/** Gives a worker that has just been started the jobs that were queued before it. */
export function deliverWaitingJobs(ev: Evaluator, started: Activity): void {
  const { waiting } = stateOf(ev);
  for (const put of ev.isFirstPass ? [] : [...waiting]) {
    const workers = started.takesFrom?.has(put.queue) ? workersOf(ev, put) : [];
    if (workers[0] !== started) continue;
    waiting.delete(put);
    const round = startOfRound(ev, put, workers);
    // A sender in another entry point has been evaluated to its end, so it can learn nothing from the round but its signals.
    const isHeard = put.sender.entry === threadOf(ev).entry || (round && onlySignals([round]));
    if (round && isHeard) put.steps.splice(0, Infinity, ...put.refusal, round);
  }
}

function onlySignals(flow: Flow): boolean {
  const signals = eventsIn(flow).flatMap((event) => (event.kind === 'signal' ? event.signal : []));
  return signals.length > 0 && signals.every(({ result }) => optionsOf(result.readAny() ?? nothing).length === 1);
}

/** A worker that a library runs, such as a dataflow block, with `round` as what it does for each job. */
export function libraryWorker(
  ev: Evaluator,
  queue: AbstractLocation,
  at: Span,
  name: string,
  round: () => void,
): Activity {
  const { frame } = ev;
  const worker = frame.callContext.stable<Activity>(at, 'worker', () => ({
    startedAs: { at, name, how: 'task' },
    isForOneBatch: ev.isInLoop,
    takesFrom: new Set([queue]),
  }));
  worker.rerun = () => (ev.inFrame(frame, round), nothing);
  getOrInsert(stateOf(ev).takers, queue, () => new Map()).set(at, { activities: [worker], entry: undefined });
  return worker;
}

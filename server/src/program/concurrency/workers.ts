import type { Span } from '../../report/span';
import { kept, perObject } from '../../support/memo';
import { Cell } from '../cells';
import type { Evaluator } from '../evaluate/evaluator';
import { branch } from '../evaluate/statements';
import { actsIn, joinedIn, type Flow } from '../flow';
import { clearFlag, setFlag, whereSet } from '../library/flags';
import { taintOf, type Carrier } from '../taint';
import { literal, nothing, objectsOf, optionsOf, type Activity, type Value } from '../values';

/**
 * Workers behind a queue. Where the sender waits for the worker, or the worker for something that the sender hands it,
 * putting a job into the queue is taken as starting a task: the worker's loop, run for that one job. Any other queue
 * is a hand-off, and its worker is followed as a thread of its own.
 */

/** A job on its way through the evaluation of a worker. */
interface Delivery {
  readonly queue: Carrier;
  readonly job: Value;
  /** Set on the paths where the worker has taken the job. */
  readonly isTaken: Cell;
  /** Where the worker is done with the job, and waits for the next. */
  readonly idle: object;
}

interface Taker {
  /** The activities around the take, outermost first. */
  readonly activities: readonly Activity[];
  readonly entry: object | undefined;
}

const stateOf = perObject((_: Evaluator) => ({
  takers: new Map<Carrier, Map<Span, Taker>>(),
  deliveries: [] as Delivery[],
}));

const entryOf = (ev: Evaluator) => ev.frame.trail.chain[0];

/** Notes who takes from a queue. Gives the job instead, if one is being delivered through that queue. */
export function takeJob(ev: Evaluator, queue: Carrier, at: Span): Value | undefined {
  const { takers, deliveries } = stateOf(ev);
  const delivery = deliveries.find((each) => each.queue === queue);
  if (!delivery) {
    for (const activity of ev.activities) (activity.takesFrom ??= new Set()).add(queue);
    kept(takers, queue, () => new Map()).set(at, { activities: [...ev.activities], entry: entryOf(ev) });
    return undefined;
  }
  const goIdle = () => (ev.emit({ op: 'jump', label: delivery.idle, at }), true);
  branch(ev, whereSet(delivery.isTaken, literal(true), literal(false)), goIdle, () => true);
  setFlag(ev, delivery.isTaken);
  return delivery.job;
}

function workersOf(ev: Evaluator, queue: Carrier): Activity[] {
  const workerIn = ({ activities, entry }: Taker) =>
    activities.find((each) => !ev.activities.includes(each) && (entry !== entryOf(ev) || !each.isAwaitedAtOnce));
  return [...new Set([...(stateOf(ev).takers.get(queue)?.values() ?? [])].flatMap((taker) => workerIn(taker) ?? []))];
}

/** The worker's body, up to where it asks for a second job. */
function roundOf(ev: Evaluator, worker: Activity, queue: Carrier, job: Value, at: Span): Flow {
  const { deliveries } = stateOf(ev);
  const delivery = { queue, job, isTaken: new Cell(ev.root), idle: {} };
  const neverHappens = () => (ev.act('stop', at, { how: 'exit' }), true);
  deliveries.push(delivery);
  ev.activities.push(worker);
  const body = ev.maybe(() => {
    clearFlag(ev, delivery.isTaken);
    const rounds = ev.capture(() => worker.rerun?.());
    ev.steps.push(...rounds);
    // A worker that commits, and has stopped, commits nothing more.
    if (commits(rounds)) neverHappens();
    // A queue is closed only behind its last job.
    else branch(ev, whereSet(delivery.isTaken, literal(true), literal(false)), () => true, neverHappens);
  }).flow;
  ev.activities.pop();
  deliveries.pop();
  return [{ op: 'block', label: delivery.idle, body }];
}

const commits = (flow: Flow): boolean => actsIn(flow).some((act) => 'client' in act && 'to' in act);

/** The tasks and signals that a job carries. */
function awaitablesIn(job: Value, depth = 2): Activity[] {
  const own = optionsOf(job).flatMap((option) => (option.kind === 'task' ? option.ids : []));
  const parts = objectsOf(job).flatMap(({ knownFields }) => [...knownFields].flatMap(([, cell]) => cell.read() ?? []));
  const signals = objectsOf(job).flatMap(({ signal }) => signal ?? []);
  return [...own, ...signals, ...(depth > 0 ? parts.flatMap((part) => awaitablesIn(part, depth - 1)) : [])];
}

function isInStepWithSender(worker: Activity, round: Flow, job: Value, isAlone: boolean): boolean {
  const acts = actsIn(round);
  if (acts.some((act) => 'client' in act && 'carrier' in act)) return false;
  if (commits(round)) return isAlone && !worker.isInLoop && awaitablesIn(job).some((id) => joinedIn(round).has(id));
  const passesOn = acts.some((act) => act.kind === 'hold' && act.isQueue && !act.from?.isOutcome);
  return (
    !passesOn && (worker.isForOneBatch === true || acts.some((act) => act.kind === 'signal' && act.does !== 'open'))
  );
}

/** Runs a worker for the job, if that is how this queue is used, and says whether it did. */
export function deliver(ev: Evaluator, queue: Carrier, job: Value, at: Span, name: string): boolean {
  const isDelivering = stateOf(ev).deliveries.some((each) => each.queue === queue);
  const [worker, ...others] = ev.isRehearsing || isDelivering || !taintOf(job) ? [] : workersOf(ev, queue);
  if (!worker?.rerun) return false;
  const { recentWork } = ev;
  const body = roundOf(ev, worker, queue, job, at);
  if (!isInStepWithSender(worker, body, job, others.length === 0)) return ((ev.recentWork = recentWork), false);
  const { trail } = ev.frame;
  const started = worker.startedAs ?? { name, how: 'detached' };
  ev.emit({ op: 'start', id: worker, body, name: started.name, how: started.how, isQueued: true, at, trail });
  return true;
}

/** A worker that a library runs, such as a dataflow block, with `round` as what it does for each job. */
export function libraryWorker(ev: Evaluator, queue: Carrier, at: Span, name: string, round: () => void): Activity {
  const { frame } = ev;
  const worker = frame.trail.stable<Activity>(at, 'worker', () => ({
    startedAs: { at, name, how: 'task' },
    isForOneBatch: ev.isRehearsing,
    takesFrom: new Set([queue]),
  }));
  worker.rerun = () => (ev.inFrame(frame, round), nothing);
  kept(stateOf(ev).takers, queue, () => new Map()).set(at, { activities: [worker], entry: undefined });
  return worker;
}

import type { Signal } from '../../engine/concurrency/signals';
import type { Failure } from '../../engine/failures';
import type { FlowEvent, EventOf, Step, StepOf } from '../../flow/flow';
import { distinctBy } from '../../support/groups';
import { idOf } from '../../support/ids';
import { memoizeWeak } from '../../support/memo';
import { isWork } from '../model/events';
import type { Knowledge } from '../../flow/paths/knowledge';
import type { Race, Transition } from '../../flow/paths/machine';
import { summaryOfStep } from '../../flow/paths/summary';
import type { Observations } from './observations';
import { racingReadAt } from './racing-reads';
import { passDoubt } from './record-doubts';
import {
  concerns,
  keyOfSignalled,
  newPendingFailure,
  unfollowed,
  type RecordState,
  type Running,
  type PendingFailure,
  type Signalled,
} from './record-state';
import type { Next, MachineContext } from './machine-context';
import { fires, isFiredInSight, isMadeIn, isMadeInLoop, reachOf } from './signal-waits';
import { isSignal } from '../../engine/values';

type Start = StepOf<'start'>;
type Join = StepOf<'join'>;

const uncaught = (pendingFailure: PendingFailure): PendingFailure => ({
  ...pendingFailure,
  firstCaughtBy: undefined,
  swallowedBy: undefined,
  caughtAgainBy: undefined,
  isRecovering: false,
});

/** `catch (TimeoutException e) { log("slow"); }`, and then another wait for the same task. */
const waitingAgain = (state: RecordState): RecordState => ({
  ...state,
  running: [...new Set([...state.running, ...state.abandoned])],
  abandoned: [],
  pendingFailure: state.pendingFailure?.isTimeout ? undefined : state.pendingFailure,
});

/** In a loop over a batch, only one round is about the followed record. Gives the loop if this is another round. */
function othersRoundIn(around: readonly Step[] = [], state: RecordState): Step | undefined {
  // A buffer may be flushed in the round of a later record, so the innermost loop decides.
  const loop = around.filter((step) => step.op === 'each').findLast(({ over }) => concerns(state, { locations: over }));
  return loop && !concerns(state, { locations: [loop.cursor] }) ? loop : undefined;
}

/** `await previous`, where the same code has since started this record's task. */
const waitsForOtherRound = ({ locations = [] }: Join, state: RecordState): boolean =>
  locations.length > 0 &&
  locations.every(({ isOfPreviousRound }) => isOfPreviousRound) &&
  !concerns(state, { locations });

/** Where a worker is started. What it does with a job stands where that job is queued. */
const idleWorkersIn = memoizeWeak((around: MachineContext['around']): ReadonlySet<Step> => {
  const starts = [...around.keys()].filter((step) => step.op === 'start');
  const workers = new Set(starts.filter(({ isQueued }) => isQueued).map(({ id }) => id));
  return new Set(starts.filter(({ id, isQueued }) => !isQueued && workers.has(id)));
});

/** The running tasks that a wait cannot tell from this one. */
const continuedBy = (step: Start, { running }: RecordState): Running[] =>
  running.filter((task) => task !== step && task.op === 'start' && task.id === step.id);

/** Which tasks are at work on the followed record, and what a wait for a task or a signal says of that work. */
export class RecordTasks {
  constructor(
    private readonly context: MachineContext,
    private readonly seen: Observations,
  ) {}

  enter(step: Start, before: RecordState): RecordState {
    if (!before.isFollowed) return before;
    const state = step.isQueued ? this.behindBacklog(step, before) : before;
    // A worker takes its next job only when it is done with the last.
    const running = step.isQueued && this.commits(step) ? state.running.filter((each) => each !== step) : state.running;
    // A retry starts the same task anew.
    const abandoned = state.abandoned.includes(step) ? [] : state.abandoned;
    return { ...state, running, abandoned, touched: false, taskDepth: state.taskDepth + 1 };
  }

  /** All that `leave` reads of the state before the task. */
  keyOfStarter(step: Start, state: RecordState): string {
    return `${state.isFollowed} ${state.touched} ${state.taskDepth} ${continuedBy(step, state).map(idOf).join()}`;
  }

  leave(step: Start, before: RecordState, after: RecordState): RecordState {
    if (!before.isFollowed && this.context.client.profile.refusesSharing) return unfollowed;
    if (!before.isFollowed || !after.isFollowed) return after;
    const { taskDepth } = before;
    const isOwn = (sent: Signalled) => sent.taskDepth > taskDepth;
    const own = after.signalled.filter(isOwn);
    const hasWorked = after.touched === true || own.some(({ followsWork }) => followsWork);
    // A callback for the end of a task waits for it, but the code that adds the callback does not.
    const continued = hasWorked ? [] : continuedBy(step, before).filter((task) => !after.running.includes(task));
    const isRunning = hasWorked && step.how !== 'eager' && !after.isInTransaction;
    const isNew = isRunning && !after.running.includes(step);
    if (isNew && !step.isQueued && this.isForOneOfBatch(step, after)) this.seen.parallel.add(step);

    const left = (sent: Signalled): Signalled => {
      const followsWork = !after.touched && (sent.followsWork || before.touched === true);
      const finished = followsWork && hasWorked ? [...sent.finished, step] : sent.finished;
      return { ...sent, taskDepth, followsWork, finished, by: [...sent.by, step] };
    };
    return {
      ...after,
      taskDepth,
      running: isNew
        ? [...after.running, step]
        : continued.length > 0
          ? [...after.running, ...continued]
          : after.running,
      // A task that is started again and again gives the same signal each time.
      signalled:
        own.length > 0
          ? distinctBy(
              after.signalled.map((sent) => (isOwn(sent) ? left(sent) : sent)),
              keyOfSignalled,
            )
          : after.signalled,
      touched: before.touched === undefined ? undefined : after.touched || (before.touched && own.length === 0),
    };
  }

  signal(event: EventOf<'signal'>, state: RecordState): RecordState {
    const { signal, does } = event;
    const { signalled, touched, taskDepth } = state;
    const isAboutRecord = touched === true || this.isAboutRecord(event, state);
    if (does === 'open') {
      // Another record's signal is made by the same code, and says nothing of a task that still runs for this one.
      const isOver = ({ by }: Signalled) => isAboutRecord || !state.running.includes(by[0] as Running);
      const left = signalled.filter((sent) => sent.signal !== signal || !isOver(sent));
      return left.length < signalled.length ? { ...state, signalled: left } : state;
    }
    if (does === 'announce' || !isAboutRecord) return state;
    const isSettled =
      signal.kind === 'once' && signalled.some((sent) => sent.signal === signal && sent.by.length === 0);
    if (isSettled || (touched === undefined && signal.kind !== 'once')) return state;

    const isOfThisTask = (sent: Signalled) => sent.taskDepth === taskDepth;
    const followsWork = touched === true || signalled.some((sent) => isOfThisTask(sent) && sent.followsWork);
    // Work has come since the task's earlier signals, so those no longer say that it is done.
    const earlier = signalled.map((sent) => (touched && isOfThisTask(sent) ? { ...sent, followsWork: false } : sent));
    const isRepeat = (sent: Signalled) => sent.signal === signal && isOfThisTask(sent) && sent.by.length === 0;
    // Of several signals from one task, a wait may return on the first.
    if (earlier.some(isRepeat)) return state;
    const sent = { signal, hasFailed: does === 'fail', taskDepth, followsWork, by: [], finished: [] };
    return { ...state, signalled: [...earlier, sent], touched: touched === undefined ? undefined : false };
  }

  join(step: Join, before: RecordState): Next {
    if (!before.isFollowed) return [{ state: before }];
    const signals = step.ids.filter(isSignal).filter((signal) => !this.isAnothers(signal, step, before));
    const isAwaited = (each: Running) =>
      each.op === 'start' ? step.ids.includes(each.id) : each.kind === 'hold' && step.ids.includes(each.location);
    const isMeant = (each: Running) =>
      (step.ids.length === 0 && !this.context.around.get(step)?.includes(each)) ||
      isAwaited(each) ||
      signals.some((signal) => this.mayHear(step, signal, each));
    const isAgain = before.pendingFailure && before.abandoned.some(isMeant) && this.isAboutRecord(step, before);
    const state = isAgain ? waitingAgain(before) : before;
    if (step.how === 'timeout')
      return [
        {
          state: state.running.some(isMeant) && this.isAboutRecord(step, state) ? { ...state, isOverdue: true } : state,
        },
      ];
    const ended = state.running.filter(
      (each) => isAwaited(each) && !this.isOnlyLastOf(step, each) && !waitsForOtherRound(step, state),
    );
    // Waiting for a task that has said that it is done adds no work to what its signal covers.
    const hasReported = (task: Running) =>
      state.signalled.some((sent) => sent.followsWork && sent.finished.includes(task as Start));
    return signals.reduce<Next>(
      (all, signal) => all.flatMap((next) => (next.raises ? [next] : this.hear(step, signal, next.state))),
      [{ state: { ...this.without(ended, state), ...(ended.every(hasReported) && { touched: state.touched }) } }],
    );
  }

  /** A timeout that is caught is a failure of the work, which a dead letter or a retry can make up for. */
  timedOut(state: RecordState): RecordState {
    const { running, isOverdue } = state;
    const [task] = running;
    if (!isOverdue || !task) return state;
    const work = task.op === 'start' ? summaryOfStep(task).events.find(isWork) : undefined;
    const pendingFailure = state.pendingFailure
      ? uncaught(state.pendingFailure)
      : { ...newPendingFailure('work', work ?? task), isTimeout: true };
    return { ...state, running: [], isOverdue: undefined, abandoned: running, pendingFailure };
  }

  /** `if (!latch.await(5, SECONDS)) deadLetters.send(record);` gives the work up and keeps the record another way. */
  givingUp(event: FlowEvent, state: RecordState): RecordState {
    const around = this.context.around.get(event) ?? [];
    const [task] = state.running;
    const isWrite = isWork(event) && 'taint' in event && concerns(state, event.taint);
    if (!task || !(isWrite || event.kind === 'seek') || around.some((step) => state.running.includes(step as Running)))
      return state;
    const isConditional = around.some((step) => step.op === 'branch' && !this.context.around.get(task)?.includes(step));
    // A write that follows in any case may be the next step, or may be reached only after the timeout.
    const { at, callContext } = event;
    if (!isConditional)
      this.seen.doubts.add({
        op: 'event',
        kind: 'doubt',
        at,
        callContext,
        reason: 'timeout',
        subject: event.kind === 'call' ? event.call.name : 'this',
      });
    return { ...state, running: [], isOverdue: undefined, pendingFailure: undefined, isRescue: true };
  }

  readRacing(step: StepOf<'branch'>, knows: Knowledge, state: RecordState): Race<RecordState> | undefined {
    const read = state.running.length > 0 ? racingReadAt(this.context, step, knows, state) : undefined;
    if (!read) return undefined;
    if (read.tells !== 'counted')
      return { state: read.tells === 'ended' ? this.without([read.task], state) : state, mayMiss: true };
    const { at, callContext, id, name } = read.task;
    const doubt = {
      op: 'event',
      kind: 'doubt',
      at,
      callContext,
      reason: 'count',
      subject: name,
      waitsFor: [id],
    } as const;
    return { state: passDoubt(doubt, state, this.seen)[0]?.state ?? state, mayMiss: false };
  }

  /** Notes that a later record's job is queued behind this one's, which has timed out. */
  private behindBacklog(step: Start, state: RecordState): RecordState {
    const { pendingFailure } = state;
    const work = pendingFailure?.isTimeout ? (pendingFailure.source as Step) : undefined;
    const isItsJob = work?.op === 'event' && 'taint' in work && this.context.around.get(work)?.includes(step);
    return pendingFailure && isItsJob && !concerns(state, work.taint)
      ? { ...state, pendingFailure: { ...pendingFailure, laterJob: step } }
      : state;
  }

  /** Each of several workers makes signals of its own, and does not hear those of the one that has the record. */
  private mayHear(wait: Join, signal: Signal, task: Running): boolean {
    if (task.op !== 'start' || !fires(task, signal)) return false;
    const { around } = this.context;
    return !(around.get(wait)?.includes(task) && isMadeIn(around, signal, task));
  }

  private hear(step: Join, signal: Signal, state: RecordState): Next {
    const { around } = this.context;
    const tasks = state.running.filter((each): each is Start => this.mayHear(step, signal, each));
    const sent = state.signalled.filter((each) => each.signal === signal);
    if (tasks.length === 0 && sent.length === 0) return this.hearNobody(signal, state);
    const reach = reachOf(around, step, signal, tasks);
    if (reach === 'none') return [{ state }];

    // The same code has run without the record too, as a worker does before its first job.
    const isOfRecord = ({ by }: Signalled) => by.some((task) => tasks.includes(task));
    const isEcho = (each: Signalled) =>
      !isOfRecord(each) && each.by.some(({ id }) => tasks.some((task) => task.id === id));
    const real = sent.filter((each) => !isEcho(each));
    if (reach === 'one') return real.map((each) => this.heard(signal, [each], tasks, state));
    // A task that never signals leaves the wait blocked, and then no offset moves.
    const isBlocked = tasks.some((task) => !real.some(({ by }) => by.includes(task)));
    return isBlocked ? [] : [this.heard(signal, sent, tasks, state)];
  }

  private heard(
    signal: Signal,
    sent: readonly Signalled[],
    tasks: readonly Start[],
    before: RecordState,
  ): Transition<RecordState> {
    const signalled =
      signal.kind === 'once' ? before.signalled : before.signalled.filter((each) => !sent.includes(each));
    const finished = sent.flatMap((each) => each.finished);
    if (!sent.some(({ hasFailed }) => hasFailed)) return { state: this.without(finished, { ...before, signalled }) };
    // Whoever waits now has the failure, as from a call. That holds for a timer that gives up on the work too.
    const [task] = tasks;
    const earlier = before.pendingFailure ?? (task && newPendingFailure('work', task));
    const pendingFailure = earlier && uncaught(earlier);
    const isKept =
      pendingFailure?.class === 'parse' || (pendingFailure?.class === 'cancellation' && !pendingFailure.isWrapped);
    const raises = { class: isKept ? pendingFailure.class : 'work' } as Failure;
    return { state: this.without(tasks, { ...before, signalled, pendingFailure }), raises };
  }

  /** A signal that something out of sight gives, such as a worker in another service class, may follow the work. */
  private hearNobody(signal: Signal, state: RecordState): Next {
    const { around } = this.context;
    const isHandedOff = state.running.some((each) => each.op === 'event' && each.kind === 'hold');
    const isForThisWork =
      isMadeInLoop(around, signal) || signal.kind === 'counter' || (isHandedOff && !signal.isForOneUse);
    return isForThisWork && !isFiredInSight(around, signal) ? passDoubt(signal.doubt, state, this.seen) : [{ state }];
  }

  private without(ended: readonly Running[], state: RecordState): RecordState {
    if (!state.running.some((each) => ended.includes(each))) return state;
    const running = state.running.filter((each) => !ended.includes(each));
    const isOverdue = running.length > 0 ? state.isOverdue : undefined;
    return { ...state, running, isOverdue, touched: state.touched === undefined ? undefined : true };
  }

  /** `foreach (var r in batch) last = SaveAsync(r); await last;`, unless each task waits for the one before it. */
  private isOnlyLastOf(step: Join, task: Running): boolean {
    const { around } = this.context;
    const loop = around.get(task)?.findLast((each) => each.op === 'each');
    if (task.op !== 'start' || !loop || !step.locations?.includes(loop.cursor) || around.get(step)?.includes(loop))
      return false;
    const isLink = (each: Step) => each.op === 'join' && each.ids.includes(task.id) && around.get(each)?.includes(loop);
    return ![...around.keys()].some(isLink);
  }

  /** The signal is made and waited for in the round of another record. */
  private isAnothers(signal: Signal, wait: Join, state: RecordState): boolean {
    const { around } = this.context;
    const round = othersRoundIn(around.get(wait), state);
    return round !== undefined && isMadeIn(around, signal, round);
  }

  private isAboutRecord(event: Step, state: RecordState): boolean {
    const isCurrent = !state.isOld || state.buffer !== undefined || state.wasBuffered;
    const { around } = this.context;
    const outer = around.get(event) ?? [];
    return isCurrent && !othersRoundIn(outer, state) && !outer.some((step) => idleWorkersIn(around).has(step));
  }

  private isForOneOfBatch(step: Start, state: RecordState): boolean {
    const around = this.context.around.get(step) ?? [];
    return around.some(
      (each) => each.op === 'each' && !each.isByPartition && state.locations.get(each.cursor) === 'this',
    );
  }

  private commits(step: Start): boolean {
    return summaryOfStep(step).events.some(({ kind }) => kind === 'move');
  }
}

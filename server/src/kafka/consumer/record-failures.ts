import { assuming } from '../../engine/assumptions';
import { isAnswerSign, type Failure } from '../../engine/failures';
import {
  canSucceed,
  handlerAround,
  isRepeating,
  type FlowEvent,
  type EventOf,
  type Handler,
  type Step,
  type StepOf,
} from '../../flow/flow';
import { taintOf } from '../../engine/taint';
import type { Value } from '../../engine/values';
import type { Decision } from '../../flow/paths/machine';
import type { Summary } from '../../flow/paths/summary';
import { memoizeWeak } from '../../support/memo';
import { aftermathOf, stepsIn, type Aftermath } from './aftermath';
import type { Observations } from './observations';
import { concerns, unfollowed, type RecordState, type PendingFailure } from './record-state';
import { wasRefused } from './recoveries';
import { failing, type Next, type MachineContext } from './machine-context';

const changing = (
  state: RecordState,
  pendingFailure: PendingFailure,
  change: Partial<PendingFailure>,
): RecordState => ({
  ...state,
  pendingFailure: { ...pendingFailure, ...change },
});

const isDone = ({ isWorked, pendingFailure, running, buffer, isInTransaction, offset }: RecordState): boolean =>
  isWorked && !pendingFailure && running.length === 0 && !buffer && !isInTransaction && offset !== 'inTransaction';

/** Whether a test comes out this way only if each of its parts does. */
function takesEveryPart(value: Value, holds: boolean): boolean {
  const condition = value.kind === 'test' ? value.condition : undefined;
  if (condition?.is === 'not') return takesEveryPart(condition.of, !holds);
  return condition?.is === (holds ? 'and' : 'or');
}

const workingKinds = new Set<FlowEvent['kind']>(['call', 'log', 'parse', 'hold']);

/** A smaller callee is walked as quickly as it is passed over. */
const MANY_EVENTS = 8;

/** It is large, uses no client, can succeed, and has no catch clause that leaves a result for later tests. */
const onlyWorks = memoizeWeak(({ step, events }: Summary): boolean => {
  if (events.length < MANY_EVENTS || !events.every(({ kind }) => workingKinds.has(kind))) return false;
  const handlers = stepsIn([step]).flatMap((inner) => (inner.op === 'try' ? inner.handlers : []));
  return canSucceed([step]) && !handlers.some(({ body }) => stepsIn(body).some(({ op }) => op === 'set'));
});

/** What throws, catch clauses and tests do to a failure of the followed record's work. */
export class RecordFailures {
  private readonly aftermath: Aftermath;

  constructor(
    private readonly context: MachineContext,
    private readonly seen: Observations,
  ) {
    this.aftermath = aftermathOf(context);
  }

  isInHand(state: RecordState): boolean {
    return (
      state.isFollowed &&
      state.offset !== 'moved' &&
      state.locations.all.some(
        ({ location, relation }) => relation === 'this' && (!state.isOld || location !== this.context.client.position),
      )
    );
  }

  /**
   * After `catch { Log(e); }` the record has failed, and later work neither mends that nor fails anew. So a callee that
   * only works, and in which the failure has no say, leaves it as it is.
   */
  isUntouchedBy(block: Summary, { pendingFailure, running, isOverdue }: RecordState): boolean {
    const { firstCaughtBy, swallowedBy, caughtAgainBy } = pendingFailure ?? {};
    if (!pendingFailure || !swallowedBy || swallowedBy.isOfValue || pendingFailure.isFallback) return false;
    if (isOverdue === true || running.length > 0 || pendingFailure.class === 'abandoned') return false;
    return (
      onlyWorks(block) &&
      !handlerAround(block.step, this.context.around.get(block.step)) &&
      !wasRefused(this.context, pendingFailure) &&
      ![firstCaughtBy, swallowedBy, caughtAgainBy].some((handler) => this.aftermath.decidesWithin(handler, block.step))
    );
  }

  /** A failure that is made as a value: a failed task, or the status of a response to this record. */
  made(event: EventOf<'fail'>, state: RecordState): Next {
    if (!this.isInHand(state) || (event.taint && !concerns(state, event.taint))) return [{ state }];
    if (!event.taint) return [{ state: failing(state, state.isWorked ? 'work' : 'parse', event) }];
    const failure = event.isCancellation ? 'cancellation' : 'work';
    return [{ state }, { state: failing(state, failure, event), raises: { class: failure } }];
  }

  /** A `select` takes its default, for want of a permit that the work needs. */
  skipsWork(event: FlowEvent, state: RecordState): boolean {
    const around = this.context.around.get(event) ?? [];
    const place = around.findLastIndex(({ op }) => op === 'branch');
    const branch = around[place];
    if (branch?.op !== 'branch' || state.isWorked) return false;
    return this.aftermath.skipsWrite(branch, branch.then.includes(around[place + 1] ?? event));
  }

  /** `if (await slots.WaitAsync(timeout)) Save(record);` leaves the record undone, unless work on it comes later. */
  lacksPermit(event: FlowEvent, state: RecordState): RecordState {
    const isUntouched = !state.isWorked && !state.isOld && !state.pendingFailure && state.running.length === 0;
    return isUntouched && this.isInHand(state) && this.aftermath.skipsWriteByAnswer(event)
      ? failing(state, 'abandoned', event)
      : state;
  }

  thrown(step: StepOf<'throw'>, state: RecordState, failure: Failure): RecordState {
    if (state.pendingFailure) this.seen.handled(state.pendingFailure);
    // A guard that does not look at this record is about the program, or about another record.
    const guard = this.context.around.get(step)?.findLast((each) => each.op === 'branch' || each.op === 'start');
    const isAboutRecord = guard?.op === 'branch' && concerns(state, taintOf(guard.test));
    // `if (errors.length > 0) throw errors[0]`, where none is this record's: what makes up for it is no work of this one.
    if (step.rethrows && !isAboutRecord && isDone(state)) return unfollowed;
    if (failure.class === 'cancellation' || !this.isInHand(state) || !isAboutRecord) return state;
    return failing(state, state.isWorked ? failure.class : 'parse', step);
  }

  caught(handler: Handler, state: RecordState, failure?: Failure): RecordState {
    const { pendingFailure } = state;
    if (!pendingFailure || (state.isOld && pendingFailure.swallowedBy)) return state;
    const isAnswer = handler.types.length > 0 && handler.types.every(({ name }) => isAnswerSign(name));
    if (isAnswer && this.mayBeAnswer(pendingFailure, failure)) return this.answered(state);
    return changing(state, pendingFailure, {
      firstCaughtBy: pendingFailure.firstCaughtBy ?? handler,
      caughtAgainBy:
        pendingFailure.swallowedBy && !handler.isOfValue && !handler.isImplicit
          ? handler
          : pendingFailure.caughtAgainBy,
      isWrapped: (pendingFailure.class === 'cancellation' && failure?.types !== undefined) || undefined,
      isRecovering: true,
      isFallback:
        pendingFailure.isFallback !== false && this.mayFallBack(pendingFailure) && this.aftermath.fallsBack(handler),
    });
  }

  survived(handler: Handler, state: RecordState): RecordState {
    const { pendingFailure } = state;
    if (!pendingFailure?.isRecovering) return state;
    // A failure that is a value is swallowed by the last code that looks at it.
    const earlier = pendingFailure.swallowedBy ?? handler;
    // It cannot leave a named function that has no results, so the callers' tests are of other failures.
    const { fn } = earlier.callContext;
    const staysInside = earlier.callContext !== handler.callContext && Boolean(fn?.name) && !fn?.returns;
    const isLast = earlier.isImplicit
      ? (handler.isOfValue ?? earlier.isOfValue)
      : handler.isOfValue && !staysInside && earlier.callContext.chain.includes(handler.callContext);
    return changing(state, pendingFailure, { swallowedBy: isLast ? handler : earlier, isRecovering: false });
  }

  completes(step: StepOf<'try'>, { pendingFailure, isOld }: RecordState): boolean {
    const { firstCaughtBy, swallowedBy, caughtAgainBy, isFallback } = pendingFailure ?? {};
    // In Go, `err := handlers[kind](m)` has a clause for each callee.
    const hasCaught = (each: Handler) =>
      each === firstCaughtBy ||
      each === caughtAgainBy ||
      (each.at === swallowedBy?.at && each.callContext === swallowedBy.callContext);
    const isRetry = !isOld && !isFallback && (step.handlers.some(hasCaught) || this.gaveError(step, pendingFailure));
    return assuming('sameBranch', !isRetry || this.context.around.get(step)?.findLast(isRepeating)?.op !== 'loop');
  }

  /** In Go, `err = attempt()` is one `try`, and the `if err != nil` after it in the same loop is another. */
  private gaveError(step: StepOf<'try'>, failure: PendingFailure | undefined): boolean {
    const { source, swallowedBy } = failure ?? {};
    const asking = swallowedBy?.isOfValue && !swallowedBy.isImplicit ? this.aftermath.tryOf(swallowedBy) : undefined;
    if (!asking || !step.handlers.some((each) => each.isOfValue && each.callContext === swallowedBy?.callContext))
      return false;
    const { around } = this.context;
    const loopOf = (each: Step) => around.get(each)?.findLast(isRepeating);
    return loopOf(asking) === loopOf(step) && around.get(source as Step)?.includes(step) === true;
  }

  decided(by: Decision, state: RecordState, attempts?: number): RecordState {
    const { pendingFailure } = state;
    if (!pendingFailure || !this.isInHand(state)) return state;
    if (by === 'answer' || by === 'ownAnswer')
      return this.mayBeAnswer(pendingFailure, by === 'answer' ? undefined : { class: 'work', types: [] })
        ? this.answered(state)
        : state;
    return changing(state, pendingFailure, {
      isRecovering: true,
      isDoubtful: pendingFailure.isDoubtful ?? (by === 'guess' || undefined),
      isCounted: pendingFailure.isCounted || by === 'count',
      attempts: attempts ?? pendingFailure.attempts,
    });
  }

  /** `if (user == null) return;` after a look-up that fell back to null: the failure does leave work undone. */
  took(branch: StepOf<'branch'>, holds: boolean, state: RecordState, isForced: boolean): RecordState {
    const { pendingFailure } = state;
    if (!pendingFailure?.isFallback || !this.aftermath.skipsWrite(branch, holds)) return state;
    // In `!isKnown && isLarge`, the second test may skip the write whatever the first says.
    const mayDecide = isForced || pendingFailure.isDoubtful === true || takesEveryPart(branch.test, holds);
    const isBecauseOfIt = [pendingFailure.firstCaughtBy, pendingFailure.swallowedBy].some(
      (handler) =>
        (mayDecide && this.aftermath.asksAbout(branch, handler)) || this.aftermath.asksResultOf(branch, handler),
    );
    return isBecauseOfIt ? changing(state, pendingFailure, { isFallback: false }) : state;
  }

  /** Once the code goes on to write or to move the offset, a failure that only picked a fallback value is over. */
  pastFallback(event: FlowEvent, state: RecordState): RecordState {
    const goesOn = 'client' in event || this.aftermath.isWrite(event);
    const isOver = goesOn && state.pendingFailure?.swallowedBy && !handlerAround(event, this.context.around.get(event));
    return isOver ? { ...state, pendingFailure: undefined } : state;
  }

  /** A client's call is no look-up: a failed `CommitTransaction()` is given no data, yet it undoes the record's output. */
  private mayFallBack({ class: failure, source }: PendingFailure): boolean {
    return failure !== 'cancellation' && !('client' in source) && !this.aftermath.isWrite(source as Step);
  }

  /** A failure that the code has given a type of its own is an answer only if the code also raised it. */
  private mayBeAnswer({ source, skipsOthers }: PendingFailure, failure: Failure | undefined): boolean {
    return !skipsOthers && (!failure?.types || ('op' in source && source.op === 'throw'));
  }

  private answered(state: RecordState): RecordState {
    return assuming('answer', { ...state, pendingFailure: undefined, isWorked: true });
  }
}

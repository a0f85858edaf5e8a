import { assuming } from '../../program/assumptions';
import { isAnswerSign, type Failure } from '../../program/failures';
import {
  handlerAround,
  isRepeating,
  type Act,
  type ActOf,
  type Handler,
  type Step,
  type StepOf,
} from '../../program/flow';
import { taintOf } from '../../program/taint';
import type { Value } from '../../program/values';
import type { Decision } from '../paths/machine';
import { aftermathOf, type Aftermath } from './aftermath';
import type { Observations } from './observations';
import { concerns, type RecordState, type Setback } from './record-state';
import { failing, type Next, type Scene } from './scene';

const changing = (state: RecordState, setback: Setback, change: Partial<Setback>): RecordState => ({
  ...state,
  setback: { ...setback, ...change },
});

/** Whether a test comes out this way only if each of its parts does. */
function takesEveryPart(value: Value, holds: boolean): boolean {
  const condition = value.kind === 'test' ? value.condition : undefined;
  if (condition?.is === 'not') return takesEveryPart(condition.of, !holds);
  return condition?.is === (holds ? 'and' : 'or');
}

/** What throws, catch clauses and tests do to a failure of the followed record's work. */
export class RecordFailures {
  private readonly aftermath: Aftermath;

  constructor(
    private readonly scene: Scene,
    private readonly seen: Observations,
  ) {
    this.aftermath = aftermathOf(scene);
  }

  isInHand(state: RecordState): boolean {
    return (
      state.isFollowed &&
      state.offset !== 'moved' &&
      state.carriers.all.some(
        ({ carrier, relation }) => relation === 'this' && (!state.isOld || carrier !== this.scene.client.position),
      )
    );
  }

  /** A failure that is made as a value: a failed task, or the status of a response to this record. */
  made(act: ActOf<'fail'>, state: RecordState): Next {
    if (!this.isInHand(state) || (act.taint && !concerns(state, act.taint))) return [{ state }];
    if (!act.taint) return [{ state: failing(state, state.isWorked ? 'work' : 'parse', act) }];
    return [{ state }, { state: failing(state, 'work', act), raises: { class: 'work' } }];
  }

  /** A `select` takes its default, for want of a permit that the work needs. */
  skipsWork(act: Act, state: RecordState): boolean {
    const around = this.scene.around.get(act) ?? [];
    const place = around.findLastIndex(({ op }) => op === 'branch');
    const branch = around[place];
    if (branch?.op !== 'branch' || state.isWorked) return false;
    return this.aftermath.skipsWrite(branch, branch.then.includes(around[place + 1] ?? act));
  }

  thrown(step: StepOf<'throw'>, state: RecordState, failure: Failure): RecordState {
    if (state.setback) this.seen.handled(state.setback);
    // A guard that does not look at the record is about the program, not about this record.
    const guard = this.scene.around.get(step)?.findLast((each) => each.op === 'branch' || each.op === 'start');
    if (failure.class === 'cancellation' || !this.isInHand(state) || guard?.op !== 'branch' || !taintOf(guard.test))
      return state;
    return failing(state, state.isWorked ? failure.class : 'parse', step);
  }

  caught(handler: Handler, state: RecordState, failure?: Failure): RecordState {
    const { setback } = state;
    if (!setback || (state.isOld && setback.swallowedBy)) return state;
    const isAnswer = handler.types.length > 0 && handler.types.every(({ name }) => isAnswerSign(name));
    if (isAnswer && this.mayBeAnswer(setback, failure)) return this.answered(state);
    return changing(state, setback, {
      firstCaughtBy: setback.firstCaughtBy ?? handler,
      isRecovering: true,
      isFallback: setback.isFallback !== false && this.mayFallBack(setback) && this.aftermath.fallsBack(handler),
    });
  }

  survived(handler: Handler, state: RecordState): RecordState {
    const { setback } = state;
    if (!setback?.isRecovering) return state;
    // A failure that is a value is swallowed by the last code that looks at it.
    const earlier = setback.swallowedBy ?? handler;
    const isLast = earlier.isImplicit
      ? (handler.isOfValue ?? earlier.isOfValue)
      : handler.isOfValue && earlier.trail.chain.includes(handler.trail);
    return changing(state, setback, { swallowedBy: isLast ? handler : earlier, isRecovering: false });
  }

  completes(step: StepOf<'try'>, { setback, isOld }: RecordState): boolean {
    const isRetry = !isOld && !setback?.isFallback && step.handlers.some((each) => each === setback?.firstCaughtBy);
    return assuming('sameBranch', !isRetry || this.scene.around.get(step)?.findLast(isRepeating)?.op !== 'loop');
  }

  decided(by: Decision, state: RecordState, attempts?: number): RecordState {
    const { setback } = state;
    if (!setback || !this.isInHand(state)) return state;
    if (by === 'answer' || by === 'ownAnswer')
      return this.mayBeAnswer(setback, by === 'answer' ? undefined : { class: 'work', types: [] })
        ? this.answered(state)
        : state;
    return changing(state, setback, {
      isRecovering: true,
      isDoubtful: setback.isDoubtful ?? (by === 'guess' || undefined),
      isCounted: setback.isCounted || by === 'count',
      attempts: attempts ?? setback.attempts,
    });
  }

  /** `if (user == null) return;` after a look-up that fell back to null: the failure does leave work undone. */
  took(branch: StepOf<'branch'>, holds: boolean, state: RecordState, isForced: boolean): RecordState {
    const { setback } = state;
    if (!setback?.isFallback || !this.aftermath.skipsWrite(branch, holds)) return state;
    // In `!isKnown && isLarge`, the second test may skip the write whatever the first says.
    const mayDecide = isForced || setback.isDoubtful === true || takesEveryPart(branch.test, holds);
    const isBecauseOfIt = [setback.firstCaughtBy, setback.swallowedBy].some(
      (handler) =>
        (mayDecide && this.aftermath.asksAbout(branch, handler)) || this.aftermath.asksResultOf(branch, handler),
    );
    return isBecauseOfIt ? changing(state, setback, { isFallback: false }) : state;
  }

  /** Once the code goes on to write or to move the offset, a failure that only picked a fallback value is over. */
  pastFallback(act: Act, state: RecordState): RecordState {
    const goesOn = 'client' in act || this.aftermath.isWrite(act);
    const isOver = goesOn && state.setback?.swallowedBy && !handlerAround(act, this.scene.around.get(act));
    return isOver ? { ...state, setback: undefined } : state;
  }

  /** A client's call is no look-up: a failed `CommitTransaction()` is given no data, yet it undoes the record's output. */
  private mayFallBack({ class: failure, source }: Setback): boolean {
    return failure !== 'cancellation' && !('client' in source) && !this.aftermath.isWrite(source as Step);
  }

  /** A failure that the code has given a type of its own is an answer only if the code also raised it. */
  private mayBeAnswer({ source, skipsOthers }: Setback, failure: Failure | undefined): boolean {
    return !skipsOthers && (!failure?.types || ('op' in source && source.op === 'throw'));
  }

  private answered(state: RecordState): RecordState {
    return assuming('answer', { ...state, setback: undefined, isWorked: true });
  }
}

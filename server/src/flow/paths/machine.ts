import type { Failure } from '../../engine/failures';
import type { FlowEvent, Handler, StepOf } from '../flow';
import type { AbstractLocation } from '../../engine/taint';
import type { Knowledge } from './knowledge';
import type { Summary } from './summary';

export interface Race<State> {
  /** If the test sees what the task has assigned. */
  readonly state: State;
  /** It may also see what was there before, and go the other way. */
  readonly mayMiss: boolean;
}

export interface Transition<State> {
  readonly state: State;
  /** The event fails on this path. */
  readonly raises?: Failure;
}

/**
 * A test went by what the path assigned, by a count or comparison, or both ways on a value that a catch made. Or it has
 * found the failure to be an answer such as "not found", from outside code or of a type that the workspace throws.
 */
export type Decision = 'flag' | 'count' | 'guess' | 'answer' | 'ownAnswer';

/** Parts of a state that vary independently of each other, such as whether each list holds the record. */
export type Details = ReadonlyMap<unknown, unknown>;

/** A finite property of paths. The explorer handles control flow, and asks the machine about everything else. */
export interface Machine<State> {
  /** Equal for states that behave alike from here on. */
  key(state: State): string;
  /** The key without the state's `details`. */
  outline?(state: State): string;
  details?(state: State): Details;
  /** Every way in which the event can end. None ends the path. */
  event(event: FlowEvent, state: State, isStopping: boolean): readonly Transition<State>[];

  /** Whether an event does nothing in any state. */
  isIdleAt?(event: FlowEvent): boolean;
  /** Whether a closed block, such as a whole callee, can do nothing to this state, so that it need not be run. */
  ignores?(block: Summary, state: State): boolean;
  /** The code throws a new failure. */
  thrown?(step: StepOf<'throw'>, state: State, failure: Failure): State;
  /** The failure that the code raises again where it has come as a value from another task, if the state tells its kind. */
  passedOn?(state: State): Failure | undefined;
  caught?(handler: Handler, state: State, failure: Failure): State;
  /** The handler ends other than by throwing. */
  survived?(handler: Handler, state: State): State;
  /** Whether the body of a `try` can end in this state without a failure. */
  completes?(step: StepOf<'try'>, state: State): boolean;
  decided?(by: Decision, state: State, attempts?: number): State;
  /** The path goes into one side of a branch, which with `isForced` is the only one open to it. */
  took?(branch: StepOf<'branch'>, holds: boolean, state: State, isForced: boolean): State;
  /** The state without what it says of locations that are used no more. */
  forget?(state: State, isDropped: (location: AbstractLocation) => boolean): State;
  /** Whether one of these is known to carry something. */
  carries?(locations: readonly AbstractLocation[], state: State): boolean;

  /** The states in which another round of a loop over a collection can begin. */
  nextRound?(step: StepOf<'each'>, state: State): readonly State[];
  /** The states after the loop. None where it cannot have run out of elements. */
  leaveEach?(step: StepOf<'each'>, state: State, how: 'end' | 'jump' | 'throw'): readonly State[];

  /** Undefined unless the test reads what a running task assigns. */
  readRacing?(step: StepOf<'branch'>, knows: Knowledge, state: State): Race<State> | undefined;
  enterTask?(step: StepOf<'start'>, state: State): State;
  /** All that `leaveTask` reads of `before`. */
  keyOfStarter?(step: StepOf<'start'>, state: State): string;
  leaveTask?(step: StepOf<'start'>, before: State, after: State): State;
  /** Every way in which the wait can end. None means that it never does. */
  joined?(step: StepOf<'join'>, state: State): readonly Transition<State>[];
}

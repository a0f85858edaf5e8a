import type { Failure } from '../../engine/failures';
import type { Activity } from '../../engine/values';
import { idOf } from '../../support/ids';
import { Knowledge, type Fact } from './knowledge';

/** A failure that a started activity keeps until it is joined. */
export interface KeptFailure {
  readonly id: Activity;
  readonly failure: Failure;
  /** The code has seen the activity end. */
  readonly hasEnded?: boolean;
}

const isSameFailure = (a: Failure | undefined, b: Failure | undefined) =>
  a === b || (a?.class === b?.class && a?.types?.[0] === b?.types?.[0] && a?.isNot === b?.isNot);

export const keyOfFailure = (failure: Failure | undefined): string =>
  `${failure?.class} ${failure?.types?.[0]} ${failure?.isNot}`;

export const keyOfKept = (kept: KeptFailure | undefined): string =>
  kept ? `${idOf(kept.id)} ${kept.hasEnded} ${keyOfFailure(kept.failure)}` : '';

/** One way through a flow, as far as it matters from here on. */
export class Path<State> {
  constructor(
    readonly state: State,
    readonly knows = Knowledge.none,
    /** The failure that is in flight, or was last caught. */
    readonly failure?: Failure,
    readonly kept?: KeptFailure,
    /** Shutdown has been asked for. */
    readonly isStopping = false,
    /** What its explorer calls the state; 0 until that is needed. */
    public stateNumber = 0,
  ) {}

  in(state: State): Path<State> {
    return state === this.state ? this : new Path(state, this.knows, this.failure, this.kept, this.isStopping);
  }

  knowing(fact: Fact, value: unknown): Path<State> {
    return this.having(this.knows.with(fact, value));
  }

  forgetting(isOver: (fact: Fact) => boolean): Path<State> {
    return this.having(this.knows.without(isOver));
  }

  failing(failure: Failure | undefined): Path<State> {
    return new Path(this.state, this.knows, failure, this.kept, this.isStopping, this.stateNumber);
  }

  keeping(failure: KeptFailure | undefined): Path<State> {
    return new Path(this.state, this.knows, this.failure, failure, this.isStopping, this.stateNumber);
  }

  stopping(): Path<State> {
    return new Path(this.state, this.knows, this.failure, this.kept, true, this.stateNumber);
  }

  /** Whether the two differ at most in state and knowledge. */
  isLike(other: Path<State>): boolean {
    return (
      this.isStopping === other.isStopping &&
      isSameFailure(this.failure, other.failure) &&
      this.kept?.id === other.kept?.id &&
      this.kept?.hasEnded === other.kept?.hasEnded &&
      isSameFailure(this.kept?.failure, other.kept?.failure)
    );
  }

  private having(knows: Knowledge): Path<State> {
    if (knows === this.knows) return this;
    return new Path(this.state, knows, this.failure, this.kept, this.isStopping, this.stateNumber);
  }
}

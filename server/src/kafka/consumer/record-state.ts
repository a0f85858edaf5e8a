import type { Signal } from '../../engine/concurrency/signals';
import type { FailureClass } from '../../engine/failures';
import type { FlowEvent, EventOf, Handler, Place, StepOf } from '../../flow/flow';
import type { AbstractLocation, Taint } from '../../engine/taint';
import { idOf } from '../../support/ids';
import type { Move, Send } from '../model/events';
import type { Details } from '../../flow/paths/machine';
import { Relations, type Relation } from './relations';

/** Work that has been set going and is not known to have finished. */
export type Running = StepOf<'start'> | Send | EventOf<'hold'>;

export interface PendingFailure {
  /** `abandoned` is a batch left early; `unread` is a send whose outcome nobody looks at. */
  readonly class: FailureClass | 'abandoned' | 'unread';
  readonly source: Place;
  readonly firstCaughtBy?: Handler;
  /** The handler that is running or that last ended without throwing. */
  readonly swallowedBy?: Handler;
  /** The clause that caught it anew, after the code had swallowed it and thrown in its place. */
  readonly caughtAgainBy?: Handler;
  readonly abortedBy?: FlowEvent;
  /** The code knows of the failure here, so work on the record now is a dead letter. */
  readonly isRecovering: boolean;
  /** The path came through a count of attempts. */
  readonly isCounted: boolean;
  readonly attempts?: number;
  /** Only the wait for the work has failed, and the work may yet finish. */
  readonly isTimeout?: boolean;
  /** A later record's job for the same worker. If that worker is alone, it finishes the work that timed out first. */
  readonly laterJob?: StepOf<'start'>;
  /** It is a cancellation by the call's time limit, and not by a shutdown. */
  readonly isDeadline?: boolean;
  /** It is a cancellation, and was last caught under a type that the code gave it. */
  readonly isWrapped?: boolean;
  /** The handler turned it into a value, and a test on that value could not be decided. */
  readonly isDoubtful?: boolean;
  /** A look-up or a computation failed, and so far that has left out no write. Undefined until it is caught. */
  readonly isFallback?: boolean;
  /** It has left a loop over a batch, whose other records then go undone too. */
  readonly skipsOthers?: boolean;
}

/** A signal that was given on this path. */
export interface Signalled {
  readonly signal: Signal;
  readonly hasFailed: boolean;
  /** How many tasks deep the code is that knows of it. */
  readonly taskDepth: number;
  /** That code had worked on the record before it, and has not since. */
  readonly followsWork: boolean;
  /** The tasks that gave it, innermost first, and those of them whose work was over by then. */
  readonly by: readonly StepOf<'start'>[];
  readonly finished: readonly StepOf<'start'>[];
}

/** One record, from the poll that hands it over until nothing more can happen to it. */
export interface RecordState {
  readonly isFollowed: boolean;
  /** A later poll has happened since it was handed over, or taken from its buffer. */
  readonly isOld: boolean;
  readonly locations: Relations;
  readonly isWorked: boolean;
  readonly pendingFailure?: PendingFailure;
  readonly running: readonly Running[];
  /** What is running was set going to deal with a failure. */
  readonly isRescue?: boolean;
  /** Where it was put aside for later work, until that work begins. */
  readonly buffer?: EventOf<'hold'>;
  readonly wasBuffered: boolean;
  /** It was handed over with others. */
  readonly isOfBatch?: boolean;
  /** Its outputs are in a transaction that is still open. */
  readonly isInTransaction: boolean;
  /** The transaction was aborted and no other has begun. */
  readonly isAborted?: boolean;
  /** After a failure, the code has asked for it to be read again. */
  readonly isRewound?: boolean;
  readonly offset: 'unmoved' | 'stored' | 'inTransaction' | 'moved';
  /** Absent where the client itself moved it. */
  readonly mover?: Move;
  /** A poll came between the move and now. */
  readonly isMoveOld?: boolean;
  /** Inside a started activity: whether that has worked on the record. */
  readonly touched?: boolean;
  readonly taskDepth: number;
  readonly signalled: readonly Signalled[];
  /** The code has stopped waiting for what is running, and knows that. */
  readonly isOverdue?: boolean;
  /** What still ran when its timeout was caught. */
  readonly abandoned: readonly Running[];
}

/** Every state is a copy of this one. With no member left out, all have one shape, and copying them is quick. */
export const unfollowed: RecordState = {
  isFollowed: false,
  isOld: false,
  locations: Relations.none,
  isWorked: false,
  pendingFailure: undefined,
  running: [],
  isRescue: undefined,
  buffer: undefined,
  wasBuffered: false,
  isOfBatch: undefined,
  isInTransaction: false,
  isAborted: undefined,
  isRewound: undefined,
  offset: 'unmoved',
  mover: undefined,
  isMoveOld: undefined,
  touched: undefined,
  taskDepth: 0,
  signalled: [],
  isOverdue: undefined,
  abandoned: [],
};

/** Likewise for a pending failure. */
export const newPendingFailure = (failure: PendingFailure['class'], source: Place): PendingFailure => ({
  class: failure,
  source,
  firstCaughtBy: undefined,
  swallowedBy: undefined,
  caughtAgainBy: undefined,
  abortedBy: undefined,
  isRecovering: false,
  isCounted: false,
  attempts: undefined,
  isTimeout: undefined,
  laterJob: undefined,
  isDeadline: undefined,
  isWrapped: undefined,
  isDoubtful: undefined,
  isFallback: undefined,
  skipsOthers: undefined,
});

const digit = (flag: boolean | undefined) => (flag === undefined ? 2 : Number(flag));

export const keyOfSignalled = ({ signal, hasFailed, taskDepth, followsWork, by, finished }: Signalled): string =>
  `${idOf(signal)} ${taskDepth} ${by.map(idOf).join(' ')} ${finished.length}${flags(hasFailed, followsWork)}`;

/** Three flags as one character. */
const flags = (a?: boolean, b?: boolean, c?: boolean) =>
  String.fromCharCode(48 + digit(a) * 9 + digit(b) * 3 + digit(c));

/** The part of the key that decides how the record fares, whichever list, task, catch clause or commit it meets. */
function progressOf(state: RecordState): string {
  const { pendingFailure } = state;
  const failed = pendingFailure
    ? `${pendingFailure.class} ${idOf(pendingFailure.abortedBy ?? pendingFailure.laterJob)}${flags(pendingFailure.isRecovering, pendingFailure.isCounted, pendingFailure.isDoubtful)}` +
      flags(pendingFailure.isFallback, pendingFailure.skipsOthers, pendingFailure.isWrapped)
    : '';
  return (
    flags(state.isOld, state.isWorked, state.isRescue) +
    flags(state.wasBuffered, state.touched, state.isInTransaction) +
    flags(state.isAborted, state.isRewound, state.isMoveOld) +
    flags(state.isOverdue, state.abandoned.length > 0, state.pendingFailure?.isTimeout) +
    state.signalled.map(keyOfSignalled).join() +
    `${state.offset}/${failed}`
  );
}

/** Once it is caught, failures of different calls behave alike; one of them serves as the example. */
export function keyOf(state: RecordState): string {
  if (!state.isFollowed) return '';
  const { locations, pendingFailure, running, buffer, mover } = state;
  const caught = pendingFailure
    ? `${idOf(pendingFailure.firstCaughtBy)} ${idOf(pendingFailure.swallowedBy)} ${idOf(pendingFailure.caughtAgainBy)}`
    : '';
  const waiting = running.length === 0 && !buffer ? '' : `${running.map(idOf).join()}/${idOf(buffer)}`;
  return `${locations.key}/${progressOf(state)}/${caught}/${idOf(mover)}/${waiting}`;
}

/** The key without what `detailsOf` gives. */
export function outlineOf(state: RecordState): string {
  if (!state.isFollowed) return '';
  const { locations, pendingFailure, running, buffer } = state;
  const has = flags(running.length > 0, buffer !== undefined, pendingFailure?.swallowedBy !== undefined);
  return `${locations.ofThisRecord.key}/${progressOf(state)}/${has}`;
}

export const detailsOf = ({ locations, pendingFailure, running, buffer, mover }: RecordState): Details =>
  new Map<unknown, unknown>([
    ...locations.all.map(({ location, relation }) => [location, relation] as const),
    ...running.map((work) => [work, true] as const),
    ...Object.entries({
      buffer,
      mover,
      caughtBy: pendingFailure?.firstCaughtBy,
      swallowedBy: pendingFailure?.swallowedBy,
      caughtAgainBy: pendingFailure?.caughtAgainBy,
    }),
  ]);

export const relationOf = (state: RecordState, locations: readonly AbstractLocation[]): Relation | undefined =>
  state.locations.nearestOf(locations);

export function concerns(state: RecordState, taint: Pick<Taint, 'locations'> | undefined): boolean {
  const relation = taint && relationOf(state, taint.locations);
  return relation === 'this' || relation === 'held';
}

export function relating(state: RecordState, location: AbstractLocation, relation: Relation | undefined): RecordState {
  const locations = state.locations.with(location, relation);
  return locations === state.locations ? state : { ...state, locations };
}

import type { Signal } from '../../program/concurrency/signals';
import type { FailureClass } from '../../program/failures';
import type { Act, ActOf, Handler, Place, StepOf } from '../../program/flow';
import type { Carrier, Taint } from '../../program/taint';
import { idOf } from '../../support/ids';
import type { Move, Send } from '../model/acts';
import type { Details } from '../paths/machine';
import { Relations, type Relation } from './relations';

/** Work that has been set going and is not known to have finished. */
export type Running = StepOf<'start'> | Send | ActOf<'hold'>;

export interface Setback {
  /** `abandoned` is a batch left early; `unread` is a send whose outcome nobody looks at. */
  readonly class: FailureClass | 'abandoned' | 'unread';
  readonly source: Place;
  readonly firstCaughtBy?: Handler;
  /** The handler that is running or that last ended without throwing. */
  readonly swallowedBy?: Handler;
  readonly abortedBy?: Act;
  /** The code knows of the failure here, so work on the record now is a dead letter. */
  readonly isRecovering: boolean;
  /** The path came through a count of attempts. */
  readonly isCounted: boolean;
  readonly attempts?: number;
  /** Only the wait for the work has failed, and the work may yet finish. */
  readonly isTimeout?: boolean;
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
  /** A later poll has happened. */
  readonly isOld: boolean;
  readonly carriers: Relations;
  readonly isWorked: boolean;
  readonly setback?: Setback;
  readonly running: readonly Running[];
  /** What is running was set going to deal with a failure. */
  readonly isRescue?: boolean;
  /** Where it was put aside for later work, until that work begins. */
  readonly buffer?: ActOf<'hold'>;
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
  carriers: Relations.none,
  isWorked: false,
  setback: undefined,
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

/** Likewise for a setback. */
export const newSetback = (failure: Setback['class'], source: Place): Setback => ({
  class: failure,
  source,
  firstCaughtBy: undefined,
  swallowedBy: undefined,
  abortedBy: undefined,
  isRecovering: false,
  isCounted: false,
  attempts: undefined,
  isTimeout: undefined,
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
  const { setback } = state;
  const failed = setback
    ? `${setback.class} ${idOf(setback.abortedBy)}${flags(setback.isRecovering, setback.isCounted, setback.isDoubtful)}` +
      flags(setback.isFallback, setback.skipsOthers)
    : '';
  return (
    flags(state.isOld, state.isWorked, state.isRescue) +
    flags(state.wasBuffered, state.touched, state.isInTransaction) +
    flags(state.isAborted, state.isRewound, state.isMoveOld) +
    flags(state.isOverdue, state.abandoned.length > 0, state.setback?.isTimeout) +
    state.signalled.map(keyOfSignalled).join() +
    `${state.offset}/${failed}`
  );
}

/** Once it is caught, failures of different calls behave alike; one of them serves as the example. */
export function keyOf(state: RecordState): string {
  if (!state.isFollowed) return '';
  const { carriers, setback, running, buffer, mover } = state;
  const caught = setback ? `${idOf(setback.firstCaughtBy)} ${idOf(setback.swallowedBy)}` : '';
  const waiting = running.length === 0 && !buffer ? '' : `${running.map(idOf).join()}/${idOf(buffer)}`;
  return `${carriers.key}/${progressOf(state)}/${caught}/${idOf(mover)}/${waiting}`;
}

/** The key without what `detailsOf` gives. */
export function outlineOf(state: RecordState): string {
  if (!state.isFollowed) return '';
  const { carriers, setback, running, buffer } = state;
  const has = flags(running.length > 0, buffer !== undefined, setback?.swallowedBy !== undefined);
  return `${carriers.ofThisRecord.key}/${progressOf(state)}/${has}`;
}

export const detailsOf = ({ carriers, setback, running, buffer, mover }: RecordState): Details =>
  new Map<unknown, unknown>([
    ...carriers.all.map(({ carrier, relation }) => [carrier, relation] as const),
    ...running.map((work) => [work, true] as const),
    ...Object.entries({ buffer, mover, caughtBy: setback?.firstCaughtBy, swallowedBy: setback?.swallowedBy }),
  ]);

export const relationOf = (state: RecordState, carriers: readonly Carrier[]): Relation | undefined =>
  state.carriers.nearestOf(carriers);

export function concerns(state: RecordState, taint: Pick<Taint, 'carriers'> | undefined): boolean {
  const relation = taint && relationOf(state, taint.carriers);
  return relation === 'this' || relation === 'held';
}

export function relating(state: RecordState, carrier: Carrier, relation: Relation | undefined): RecordState {
  const carriers = state.carriers.with(carrier, relation);
  return carriers === state.carriers ? state : { ...state, carriers };
}

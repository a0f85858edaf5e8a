import type { Mechanics } from '../clients/profile';
import type { Failure } from '../../engine/failures';
import type { Place, Step } from '../../flow/flow';
import type { AbstractLocation } from '../../engine/taint';
import type { Move } from '../model/events';
import type { Client } from '../model/client';
import type { Transition } from '../../flow/paths/machine';
import { newPendingFailure, type RecordState, type PendingFailure } from './record-state';
import type { Relations } from './relations';

/** What the record machine knows of the consumer that it runs on. */
export interface MachineContext {
  readonly client: Client;
  readonly mechanics: Mechanics;
  readonly around: ReadonlyMap<Step, readonly Step[]>;
  /** Those of a record that has yet to be handed over. */
  readonly noRelations: Relations;
  /** Producers that use transactions. */
  readonly transactional: ReadonlySet<Client>;
  /** What polls hand over, and the position. */
  readonly polled: ReadonlySet<AbstractLocation>;
  /** Collections that only keep what they are given. */
  readonly stores: ReadonlySet<AbstractLocation>;
  /** Tables in which a record whose work is done stays for later ones to look at. */
  readonly caches: ReadonlySet<AbstractLocation>;
  /** Lists that a table keeps from one round to the next. */
  readonly lasting: ReadonlySet<AbstractLocation>;
  /** Collections from which a later record can get to a move or a parse. In any other, it makes no difference. */
  readonly telling: ReadonlySet<AbstractLocation>;
  /** Queues that some other thread empties. */
  readonly handOffs: ReadonlySet<AbstractLocation>;
  /** Queues into which a record goes to be committed. */
  readonly commits: ReadonlyMap<AbstractLocation, Move>;
  /** Queues whose thread moves the offsets of what it takes, each with that move. */
  readonly workersMoves: ReadonlyMap<AbstractLocation, Move>;
  /** On a thread that empties a queue: the take that hands it its records, and queues on which it reports them done. */
  readonly reader?: { readonly queue: AbstractLocation; readonly reports: ReadonlySet<AbstractLocation> };
  /** The code calls nothing with the record, so keeping it in memory, or logging it, stands in for the work. */
  readonly standsIn: boolean;
}

export type Next = Transition<RecordState>[];

export const cancellation: Failure = { class: 'cancellation' };

export const failing = (
  state: RecordState,
  failure: PendingFailure['class'],
  source: Place,
  isDeadline?: boolean,
): RecordState => {
  // A dead letter that fails leaves the first failure as it was.
  const pendingFailure = state.pendingFailure
    ? { ...state.pendingFailure, isRecovering: false }
    : { ...newPendingFailure(failure, source), isDeadline };
  return {
    ...state,
    pendingFailure,
    touched: state.touched === undefined ? undefined : true,
  };
};

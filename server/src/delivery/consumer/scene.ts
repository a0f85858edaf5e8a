import type { Mechanics } from '../../clients/profile';
import type { Failure } from '../../program/failures';
import type { Place, Step } from '../../program/flow';
import type { Carrier } from '../../program/taint';
import type { Move } from '../model/acts';
import type { Client } from '../model/client';
import type { Transition } from '../paths/machine';
import { newSetback, type RecordState, type Setback } from './record-state';

/** What the record machine knows of the consumer that it runs on. */
export interface Scene {
  readonly client: Client;
  readonly mechanics: Mechanics;
  readonly around: ReadonlyMap<Step, readonly Step[]>;
  /** Producers that use transactions. */
  readonly transactional: ReadonlySet<Client>;
  /** What polls hand over, and the position. */
  readonly polled: ReadonlySet<Carrier>;
  /** Collections that only keep what they are given. */
  readonly stores: ReadonlySet<Carrier>;
  /** Tables in which a record whose work is done stays for later ones to look at. */
  readonly caches: ReadonlySet<Carrier>;
  /** Lists that a table keeps from one round to the next. */
  readonly lasting: ReadonlySet<Carrier>;
  /** Collections from which a later record can get to a move or a parse. In any other, it makes no difference. */
  readonly telling: ReadonlySet<Carrier>;
  /** Queues that some other thread empties. */
  readonly handOffs: ReadonlySet<Carrier>;
  /** Queues into which a record goes to be committed. */
  readonly commits: ReadonlyMap<Carrier, Move>;
  /** Queues whose thread moves the offsets of what it takes, each with that move. */
  readonly workersMoves: ReadonlyMap<Carrier, Move>;
  /** On a thread that empties a queue: the take that hands it its records, and queues on which it reports them done. */
  readonly reader?: { readonly queue: Carrier; readonly reports: ReadonlySet<Carrier> };
  /** The code calls nothing with the record, so keeping it in memory, or logging it, stands in for the work. */
  readonly standsIn: boolean;
}

export type Next = Transition<RecordState>[];

export const cancellation: Failure = { class: 'cancellation' };

export const failing = (state: RecordState, failure: Setback['class'], source: Place): RecordState => {
  // A dead letter that fails leaves the first failure as it was.
  const setback = state.setback ? { ...state.setback, isRecovering: false } : newSetback(failure, source);
  return {
    ...state,
    setback,
    touched: state.touched === undefined ? undefined : true,
  };
};

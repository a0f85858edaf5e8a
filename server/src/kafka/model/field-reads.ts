import { lineageOf, type Obj } from '../../engine/values';
import type { CallContext, Place } from '../../flow/flow';
import type { Span } from '../../report/span';
import { getOrInsert } from '../../support/memo';
import type { Poll } from './events';

/** The places where code reads a record's key or value. They are kept beside the flow, since no path depends on them. */

export type Field = 'key' | 'value';

export interface FieldRead extends Place {
  readonly field: Field;
  /** Where the record was handed over. */
  readonly polledAt?: Span;
}

/** By the outermost call of an entry point. */
const reads = new WeakMap<CallContext, FieldRead[]>();

const readsUnder = ({ callContext }: Place): FieldRead[] =>
  getOrInsert(reads, callContext.chain[0] ?? callContext, () => []);

export function noteFieldRead(record: Obj, name: string, place: Place): void {
  const field = name.toLowerCase();
  if (field === 'key' || field === 'value')
    readsUnder(place).push({ ...place, field, polledAt: lineageOf(record).at(-1)?.at });
}

export const fieldReadsOf = (poll: Poll): FieldRead[] =>
  readsUnder(poll).filter(({ polledAt }) => polledAt === poll.at);

import type { FailureClass } from '../../engine/failures';
import type { CallSpec, ClientProfile } from './profile';

/** Rows that the tables of several clients share. */

/** Calls that mean the same in most clients, whatever each names them. */
export const usualCalls = {
  subscribe: {
    role: 'subscribe',
    about: 'Joins the group, and resumes each partition that it is given from the group’s committed offset.',
  },
  seek: {
    role: 'seek',
    about: 'Changes which record is read next. It moves neither the stored nor the committed offset.',
  },
  position: {
    role: 'position',
    about: 'The offset after the last record that was handed over, finished or not. It needs no plus one.',
  },
  flush: { role: 'flush', about: 'Waits until the local queue is empty. It does not say whether the records arrived.' },
  init: {
    role: 'init',
    about: 'Claims the transactional id, which fences an earlier producer with that id. Call it once.',
  },
  begin: { role: 'begin', about: 'Opens a transaction. Only one can be open on a producer.' },
  sendOffsets: {
    role: 'sendOffsets',
    about: 'Makes input offsets part of the open transaction, exactly as given: pass the next offset to read.',
  },
  commitTransaction: {
    role: 'commitTransaction',
    about: 'Flushes, then makes the transaction’s records and offsets visible together.',
  },
  abort: {
    role: 'abort',
    about: 'Discards the transaction’s records and offsets. It does not move the consumer back.',
  },
} satisfies Record<string, CallSpec>;

export const inert = (names: string): Record<string, CallSpec> =>
  Object.fromEntries(names.split(' ').map((name) => [name, { role: 'inert' }]));

/** What most clients call the parts of a record. */
export const plainRecordMembers: ClientProfile['recordMembers'] = {
  value: 'whole',
  key: 'part',
  headers: 'part',
  offset: 'position',
  partition: 'partition',
  topic: 'about',
  timestamp: 'about',
};

/** What the base of a client's own exceptions catches. */
export const everyFailure: readonly FailureClass[] = ['read', 'send', 'offset', 'abortable', 'retriable', 'fatal'];

export const noTypes = { configs: {}, builders: {}, clients: {}, wrappers: [], startOffset: '', partition: '' };

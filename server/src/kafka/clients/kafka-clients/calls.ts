import type { CallSpec } from '../profile';
import { inert, usualCalls } from '../tables';

const OF_OBJECT = 'toString getClass hashCode metrics partitionsFor clientInstanceId';

export const consumerCalls: Record<string, CallSpec> = {
  poll: {
    role: 'poll',
    gives: 'batch',
    about:
      'Hands over a batch and moves the position past all of it. With enable.auto.commit on, which is the default, it may first commit what earlier polls handed over.',
  },
  commitSync: {
    role: 'commit',
    bare: 'position',
    about:
      'Commits now, and waits for the broker. Given nothing, it commits the whole last batch, wherever it is called; given offsets, exactly those, with nothing added.',
  },
  commitAsync: {
    role: 'commit',
    bare: 'position',
    isAsync: true,
    about:
      'Commits the whole last batch, or exactly the offsets given, without waiting. A failure reaches only the callback.',
  },
  subscribe: usualCalls.subscribe,
  assign: {
    role: 'assign',
    about: 'Takes partitions without joining the group. Offsets are still committed under group.id, if there is one.',
  },
  seek: {
    role: 'seek',
    about: 'Changes which record the next poll starts from. It does not move the committed offset.',
  },
  seekToBeginning: { role: 'seek' },
  seekToEnd: { role: 'seek' },
  position: usualCalls.position,
  close: {
    role: 'close',
    about:
      'Leaves the group. With enable.auto.commit on, which is the default, it first commits the whole last batch, even after a failure half-way through it.',
  },
  ...inert(
    `${OF_OBJECT} unsubscribe assignment subscription pause paused resume committed wakeup groupMetadata listTopics beginningOffsets endOffsets offsetsForTimes currentLag enforceRebalance acknowledge`,
  ),
};

export const producerCalls: Record<string, CallSpec> = {
  send: {
    role: 'send',
    confirms: 'task',
    about:
      'Only buffers the record. Most failures are not thrown: they reach the future and the callback, and nobody else.',
  },
  flush: { role: 'flush', about: 'Waits until the buffer is empty. It does not throw when sends have failed.' },
  close: { role: 'close', about: 'Waits for what is buffered, aborts an open transaction, and frees the producer.' },
  initTransactions: usualCalls.init,
  beginTransaction: usualCalls.begin,
  sendOffsetsToTransaction: usualCalls.sendOffsets,
  commitTransaction: {
    role: 'commitTransaction',
    about: 'Flushes, throws if any send has failed, then makes the transaction’s records and offsets visible together.',
  },
  abortTransaction: usualCalls.abort,
  ...inert(OF_OBJECT),
};

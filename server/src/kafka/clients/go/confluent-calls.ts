import type { ClientProfile } from '../profile';

/** The role of each of confluent-kafka-go's calls, and what its hover says. */
export const confluentCalls: ClientProfile['calls'] = {
  consumer: {
    ReadMessage: {
      role: 'poll',
      about:
        'Returns the next message. With enable.auto.offset.store on, which is the default, it stores that offset too, before any work.',
    },
    Poll: {
      role: 'poll',
      about:
        'Returns the next message or other event. With enable.auto.offset.store on, which is the default, it stores a message’s offset too, before any work.',
    },
    Events: {
      role: 'poll',
      about: 'Gives messages through a channel. Their offsets count as stored once they are in it.',
    },
    Commit: {
      role: 'commit',
      bare: 'stored',
      about: 'Commits the stored offsets of all partitions, and waits for the broker.',
    },
    CommitMessage: { role: 'commit', about: 'Commits the message’s offset plus one, and waits for the broker.' },
    CommitOffsets: { role: 'commit', about: 'Commits exactly these offsets: pass the next one to read.' },
    StoreMessage: {
      role: 'store',
      about:
        'Marks the message’s offset plus one for the next commit. It fails unless enable.auto.offset.store is false; the default is true.',
    },
    StoreOffsets: {
      role: 'store',
      about: 'Marks exactly these offsets for the next commit. It fails unless enable.auto.offset.store is false.',
    },
    Subscribe: { role: 'subscribe' },
    SubscribeTopics: { role: 'subscribe' },
    Assign: {
      role: 'assign',
      about: 'Takes partitions without joining the group. Each starts at its Offset, whose zero value is offset 0.',
    },
    Seek: {
      role: 'seek',
      about: 'Changes which message is read next. It moves neither the stored nor the committed offset.',
    },
    SeekPartitions: { role: 'seek' },
    Position: {
      role: 'position',
      about: 'The offsets after the last messages that were handed over, finished or not.',
    },
    Close: {
      role: 'close',
      about: 'Leaves the group. With enable.auto.commit on, it first commits the stored offsets, even after a failure.',
    },
  },
  producer: {
    Produce: {
      role: 'send',
      confirms: 'callback',
      about:
        'Only puts a message in the local queue. Its report comes on the channel that is given, or else on Events().',
    },
    ProduceChannel: { role: 'send', confirms: 'callback' },
    Events: { role: 'special' },
    Flush: {
      role: 'flush',
      about: 'Waits until the queue is empty, or the time is up. It does not say whether the messages arrived.',
    },
    Close: { role: 'dispose', about: 'Frees the producer and drops what is still in its queue.' },
    InitTransactions: {
      role: 'init',
      about: 'Claims the transactional id, which fences an earlier producer with that id.',
    },
    BeginTransaction: { role: 'begin' },
    SendOffsetsToTransaction: {
      role: 'sendOffsets',
      about: 'Makes input offsets part of the open transaction, exactly as given.',
    },
    CommitTransaction: {
      role: 'commitTransaction',
      about: 'Flushes, then makes the transaction’s messages and offsets visible together.',
    },
    AbortTransaction: {
      role: 'abort',
      about: 'Discards the transaction’s messages and offsets. It does not move the consumer back.',
    },
  },
};

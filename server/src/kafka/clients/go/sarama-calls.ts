import type { ClientProfile } from '../profile';

/** The role of each of sarama's calls, and what its hover says. */
export const saramaCalls: ClientProfile['calls'] = {
  consumer: {
    Consume: {
      role: 'special',
      callSites: 'poll',
      about: 'Runs one session. It ends when ConsumeClaim returns, and the next starts from the committed offsets.',
    },
    ConsumePartition: {
      role: 'special',
      callSites: 'poll',
      about: 'Reads one partition from the given offset, outside any group.',
    },
    Messages: { role: 'poll' },
    MarkMessage: {
      role: 'store',
      about:
        'Marks the message’s offset plus one for the next commit. That passes every earlier message of its partition too.',
    },
    MarkOffset: { role: 'store', about: 'Marks exactly this offset for the next commit: pass the next one to read.' },
    ResetOffset: { role: 'special' },
    Commit: {
      role: 'commit',
      bare: 'stored',
      about: 'Commits the marked offsets now. With nothing marked it commits nothing.',
    },
    Close: { role: 'close' },
  },
  producer: {
    SendMessage: {
      role: 'send',
      confirms: 'task',
      about: 'Waits for the acknowledgements that Producer.RequiredAcks asks for.',
    },
    SendMessages: { role: 'send', confirms: 'task' },
    Input: {
      role: 'send',
      confirms: 'callback',
      about: 'Only queues a message. How it ended comes on Successes() or Errors().',
    },
    Successes: { role: 'special' },
    Errors: { role: 'special' },
    TxnStatus: { role: 'special' },
    Close: { role: 'close', about: 'Sends what is still queued.' },
    AsyncClose: { role: 'close' },
    BeginTxn: { role: 'begin' },
    AddOffsetsToTxn: {
      role: 'sendOffsets',
      about: 'Makes input offsets part of the open transaction, exactly as given.',
    },
    AddOffsetsToTxnWithGroupMetadata: { role: 'sendOffsets' },
    AddMessageToTxn: {
      role: 'sendOffsets',
      about: 'Makes the message’s offset plus one part of the open transaction.',
    },
    AddMessageToTxnWithGroupMetadata: { role: 'sendOffsets' },
    CommitTxn: { role: 'commitTransaction' },
    AbortTxn: {
      role: 'abort',
      about: 'Discards the transaction. It does not move the consumer back; returning from ConsumeClaim does.',
    },
  },
};

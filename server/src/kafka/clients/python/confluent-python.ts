import { anyOf } from '../../../engine/library/table';
import { forbidsAbortByTimeout, librdkafkaChecks } from '../checks/librdkafka';
import { confluentDeadLetters } from '../dead-letters/python';
import { librdkafka, resumingOffsets } from '../librdkafka';
import type { ClientProfile } from '../profile';
import { everyFailure, inert, usualCalls } from '../tables';
import { python, typesOf } from './common';
import { confluentExtension, interceptConfluent } from './confluent-calls';
import { transactionCalls, transactionPhrases } from './transactions';

const importing = (name: string) => `from confluent_kafka import ${name}`;
const partitionOf = (record: string, offset: string) =>
  `TopicPartition(${record}.topic(), ${record}.partition(), ${offset})`;

export const confluentPython: ClientProfile = {
  ...librdkafka,
  ...python,
  id: 'confluent-python',
  namespaces: ['confluent_kafka'],
  types: typesOf('Message', {
    consumer: 'Consumer DeserializingConsumer AvroConsumer AIOConsumer ShareConsumer',
    producer: 'Producer SerializingProducer AvroProducer AIOProducer',
  }),
  calls: {
    consumer: {
      poll: {
        role: 'poll',
        about:
          'Hands over the next record, an error, or None. With enable.auto.offset.store on, which is the default, it stores that offset too, before any work.',
      },
      consume: {
        role: 'poll',
        gives: 'batch',
        about:
          'Hands over a batch. With enable.auto.offset.store on, which is the default, it stores the offsets of the whole batch at once.',
      },
      commit: {
        role: 'commit',
        bare: 'stored',
        about:
          'Commits a message’s offset plus one, exactly the offsets given, or with neither the stored offsets. It returns at once and hides a failure, unless asynchronous=False.',
      },
      store_offsets: {
        role: 'store',
        about:
          'Marks an offset, in memory, for the next commit: a message’s offset plus one, or exactly the offsets given. It raises unless enable.auto.offset.store is False.',
      },
      subscribe: usualCalls.subscribe,
      assign: {
        role: 'assign',
        about:
          'Takes partitions. Offsets are still committed under group.id, but a start offset given here overrides them.',
      },
      incremental_assign: { role: 'assign' },
      seek: usualCalls.seek,
      position: usualCalls.position,
      close: {
        role: 'close',
        about:
          'Leaves the group. With enable.auto.commit on, which is the default, it first commits the stored offsets, even after a failure.',
      },
      __exit__: { role: 'close' },
      ...inert(
        '__enter__ unsubscribe unassign incremental_unassign assignment pause resume committed get_watermark_offsets offsets_for_times list_topics consumer_group_metadata memberid set_sasl_credentials',
      ),
    },
    producer: {
      produce: {
        role: 'send',
        confirms: 'callback',
        about:
          'Only puts a record in the local queue. A failure at the broker reaches the on_delivery callback, inside poll or flush, and nobody else.',
      },
      produce_batch: {
        role: 'send',
        confirms: 'callback',
        about: 'Only puts the records in the local queue, as produce does.',
      },
      flush: usualCalls.flush,
      close: {
        role: 'close',
        about: 'Flushes, then frees the producer. A producer that is only dropped loses its queue.',
      },
      __exit__: { role: 'close' },
      init_transactions: usualCalls.init,
      ...transactionCalls,
      ...inert('__enter__ poll purge list_topics set_sasl_credentials'),
    },
  },
  distinctive: { consumer: ['poll', 'store_offsets'], producer: ['produce'] },
  offsets: {
    named: { OFFSET_BEGINNING: -2, OFFSET_END: -1, OFFSET_STORED: -1000, OFFSET_INVALID: -1001 },
    resuming: resumingOffsets,
  },
  failures: [
    { type: anyOf('KafkaException'), catches: everyFailure },
    { type: anyOf('ConsumeError'), catches: ['read'] },
    { type: anyOf('(Key|Value)DeserializationError Serializ(ation|er)Error'), catches: ['read', 'parse'] },
    { type: anyOf('ProduceError BufferError'), catches: ['send'] },
  ],
  failureTraits: { fatal: 'fatal', retriable: 'retriable', txn_requires_abort: 'abortable' },
  phrases: {
    store: (consumer, record) => `${consumer}.store_offsets(message=${record})`,
    commit: (consumer, record) => `${consumer}.commit(message=${record}, asynchronous=False)`,
    commitBatch: (consumer) => `${consumer}.commit(asynchronous=False)`,
    commitEach: (consumer, records) =>
      `[${consumer}.commit(message=last, asynchronous=False) for last in {(each.topic(), each.partition()): each for each in ${records}}.values()]`,
    seek: (consumer, record) => [
      importing('TopicPartition'),
      `${consumer}.seek(${partitionOf(record, `${record}.offset()`)})`,
    ],
    close: (consumer) => `${consumer}.close()`,
    next: (offset) => `${offset} + 1`,
    deadLetters: confluentDeadLetters,
    resume: '-1000',
    override: (config, _, key, value) =>
      `{**${config}, "${key}": ${value.replace(/^(true|false)$/, (word) => (word === 'true' ? 'True' : 'False'))}}`,
  },
  checks: {
    ...librdkafkaChecks,
    required: { consumer: ['group.id'] },
    signals: anyOf('set set_result call_soon_threadsafe release put put_nowait'),
    unlessEmpty: (batch, commit) => [`if ${batch}:`, `\t${commit}`],
    servedBy: { call: 'poll', phrase: (producer) => `${producer}.poll(0)` },
    forbidsAbort: forbidsAbortByTimeout,
    phrases: {
      ...transactionPhrases(''),
      init: (producer) => `${producer}.init_transactions()`,
      sendOffsets: (producer, consumer) =>
        `${producer}.send_offsets_to_transaction(${consumer}.position(${consumer}.assignment()), ${consumer}.consumer_group_metadata())`,
      rethrow: (name, type, failures) => {
        const tests = failures.map((failure) => `${name}.args[0].${failure}()`).join(' or ');
        const guarded = `isinstance(${name}, KafkaException) and ${failures.length > 1 ? `(${tests})` : tests}`;
        return [importing('KafkaException'), `if ${type === 'KafkaException' ? tests : guarded}:`, '\traise'];
      },
      rewind: (consumer) => [
        importing('OFFSET_BEGINNING'),
        `for last_commit in ${consumer}.committed(${consumer}.assignment()):`,
        '\tif last_commit.offset < 0:',
        '\t\tlast_commit.offset = OFFSET_BEGINNING',
        `\t${consumer}.seek(last_commit)`,
      ],
    },
  },
  extension: () => confluentExtension(confluentPython),
  intercept: interceptConfluent,
};

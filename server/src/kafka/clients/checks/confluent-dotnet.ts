import { anyOf } from '../../../engine/library/table';
import type { ClientChecks, ProducerPhrases } from './checks';
import { forbidsAbortByTimeout, librdkafkaChecks } from './librdkafka';

const TIMEOUT = 'TimeSpan.FromSeconds(30)';

const phrases: ProducerPhrases = {
  flush: (producer) => `${producer}.Flush();`,
  waitableSend: (producer, args) => `${producer}.ProduceAsync(${args.slice(0, 2).join(', ')})`,
  init: (producer) => `${producer}.InitTransactions(${TIMEOUT});`,
  begin: (producer) => `${producer}.BeginTransaction();`,
  commit: (producer) => `${producer}.CommitTransaction();`,
  abort: (producer) => `${producer}.AbortTransaction();`,
  sendOffsets: (producer, consumer, record) => {
    const offsets = record
      ? `new[] { new TopicPartitionOffset(${record}.TopicPartition, ${record}.Offset + 1) }`
      : `${consumer}.Assignment.ConvertAll(assigned => new TopicPartitionOffset(assigned, ${consumer}.Position(assigned)))`;
    return `${producer}.SendOffsetsToTransaction(${offsets}, ${consumer}.ConsumerGroupMetadata, ${TIMEOUT});`;
  },
  rewind: (consumer) => [
    `foreach (var lastCommit in ${consumer}.Committed(${consumer}.Assignment, ${TIMEOUT}))`,
    '{',
    `\t${consumer}.Seek(lastCommit.Offset == Offset.Unset ? new TopicPartitionOffset(lastCommit.TopicPartition, Offset.Beginning) : lastCommit);`,
    '}',
  ],
  catchAllBut: ({ type = 'Exception', name = 'failure', filter }, failures) => {
    if (type !== 'Exception' && type !== 'KafkaException') return undefined;
    const isFatal =
      type === 'Exception'
        ? `(${name} is KafkaException fromKafka && fromKafka.Error.IsFatal)`
        : `${name}.Error.IsFatal`;
    const tests = failures.map((each) => (each === 'fatal' ? `!${isFatal}` : `!(${name} is KafkaRetriableException)`));
    return `catch (${type} ${name}) when (${[...(filter ? [`(${filter})`] : []), ...tests].join(' && ')})`;
  },
};

export const confluentDotnetChecks: ClientChecks = {
  ...librdkafkaChecks,
  properties: {
    EnableGaplessGuarantee: 'enable.gapless.guarantee',
    QueueBufferingBackpressureThreshold: 'queue.buffering.backpressure.threshold',
    SocketTimeoutMs: 'socket.timeout.ms',
    GroupProtocol: 'group.protocol',
    HeartbeatIntervalMs: 'heartbeat.interval.ms',
    PartitionAssignmentStrategy: 'partition.assignment.strategy',
  },
  required: { consumer: ['group.id'] },
  serializers: [
    { type: 'AvroSerializer', isAsync: true, needs: 'ISpecificRecord' },
    { type: 'AvroDeserializer', needs: 'ISpecificRecord' },
    { type: 'JsonSerializer', isAsync: true },
    { type: 'ProtobufSerializer', isAsync: true },
  ],
  serializerBases: { async: 'IAsyncSerializer', blocking: 'ISerializer' },
  signals: anyOf('(Try)?SetResult Set Signal Pulse(All)?'),
  failureLog: {
    call: 'Produce',
    place: 2,
    names: ['delivery'],
    errorLogs: anyOf('LogError'),
    turnedOffBy: ['EnableDeliveryReports', 'enable.delivery.reports'],
    callback: (log) => [
      'delivery =>',
      '{',
      '\tif (delivery.Error.IsError)',
      '\t{',
      `\t\t${log}("Failed to deliver a record to {Topic}: {Reason}", delivery.Topic, delivery.Error.Reason);`,
      '\t}',
      '}',
    ],
  },
  forbidsAbort: forbidsAbortByTimeout,
  phrases,
};

import type { ClientCall } from '../model/events';
import { callConsumer } from '../model/consumer-calls';
import type { Evaluator } from '../../engine/evaluate/evaluator';
import { unwrittenCall } from '../../engine/extension';
import { anyOf } from '../../engine/library/table';
import { nothing, type Value } from '../../engine/values';
import { confluentDotnetChecks } from './checks/confluent-dotnet';
import { dotnetDeadLetters } from './dead-letters/dotnet';
import { headOf } from './intercepts';
import { librdkafka, resumingOffsets } from './librdkafka';
import type { ClientProfile, SettingSpec } from './profile';
import { everyFailure, inert, usualCalls } from './tables';
import { closuresIn } from '../../engine/contents';

const properties: Record<string, Pick<SettingSpec, 'property' | 'enum'>> = {
  'group.id': { property: 'GroupId' },
  'enable.auto.commit': { property: 'EnableAutoCommit' },
  'enable.auto.offset.store': { property: 'EnableAutoOffsetStore' },
  'auto.commit.interval.ms': { property: 'AutoCommitIntervalMs' },
  'auto.offset.reset': {
    property: 'AutoOffsetReset',
    enum: {
      type: 'AutoOffsetReset',
      members: [
        ['Latest', 0, 'latest'],
        ['Earliest', 1, 'earliest'],
        ['Error', 2, 'error'],
      ],
    },
  },
  'isolation.level': {
    property: 'IsolationLevel',
    enum: {
      type: 'IsolationLevel',
      members: [
        ['ReadUncommitted', 0, 'read_uncommitted'],
        ['ReadCommitted', 1, 'read_committed'],
      ],
    },
  },
  'max.poll.interval.ms': { property: 'MaxPollIntervalMs' },
  'session.timeout.ms': { property: 'SessionTimeoutMs' },
  'enable.idempotence': { property: 'EnableIdempotence' },
  acks: {
    property: 'Acks',
    enum: {
      type: 'Acks',
      members: [
        ['None', 0, '0'],
        ['Leader', 1, '1'],
        ['All', -1, 'all'],
      ],
    },
  },
  retries: { property: 'MessageSendMaxRetries' },
  'max.in.flight.requests.per.connection': { property: 'MaxInFlight' },
  'delivery.timeout.ms': { property: 'MessageTimeoutMs' },
  'linger.ms': { property: 'LingerMs' },
  'transactional.id': { property: 'TransactionalId' },
  'transaction.timeout.ms': { property: 'TransactionTimeoutMs' },
};

/** `ConsumeWithInstrumentation(async (result, token) => …, token)`, of Confluent.Kafka.Extensions.Diagnostics. */
function consumeWithCallback(ev: Evaluator, made: ClientCall): Value | undefined {
  const { call, spec } = made;
  const [callback, token = nothing] = call.args;
  if (spec.role !== 'poll' || call.name === 'Consume' || !callback) return undefined;
  const record = callConsumer(ev, { ...made, call: headOf(call) });
  const args = closuresIn([callback])[0]?.fns[0]?.params.length === 1 ? [record] : [record, token];
  return ev.callValue(callback, { ...unwrittenCall('the callback', call.at, args), use: call.use });
}

export const confluentDotnet: ClientProfile = {
  ...librdkafka,
  id: 'confluent-dotnet',
  kinds: ['csharp'],
  namespaces: [
    'Confluent.Kafka',
    'Confluent.Kafka.SyncOverAsync',
    'Confluent.Kafka.Impl',
    'Confluent.SchemaRegistry',
    'Confluent.SchemaRegistry.Serdes',
  ],
  settings: librdkafka.settings.map((spec) => ({ ...spec, ...properties[spec.key] })),
  types: {
    configs: { ConsumerConfig: 'consumer', ProducerConfig: 'producer', ClientConfig: 'either' },
    builders: { ConsumerBuilder: 'consumer', ProducerBuilder: 'producer', DependentProducerBuilder: 'producer' },
    clients: { IConsumer: { side: 'consumer', typeArgs: 2 }, IProducer: { side: 'producer', typeArgs: 2 } },
    record: 'ConsumeResult',
    wrappers: ['Offset', 'Partition'],
    startOffset: 'TopicPartitionOffset',
    partition: 'TopicPartition',
  },
  builderCalls: {
    Build: 'build',
    BuildWithInstrumentation: 'build',
    SetPartitionsRevokedHandler: 'onRevoked',
    SetPartitionsAssignedHandler: 'onAssigned',
    SetKeySerializer: 'keySerializer',
    SetValueSerializer: 'valueSerializer',
    SetKeyDeserializer: 'keySerializer',
    SetValueDeserializer: 'valueSerializer',
  },
  calls: {
    consumer: {
      Consume: {
        role: 'poll',
        about:
          'Hands over the next record and moves the position past it. With EnableAutoOffsetStore on, which is the default, it stores that offset too, before any work.',
      },
      ConsumeWithInstrumentation: {
        role: 'poll',
        about:
          'Calls Consume, and then the callback with the record, inside a trace span. It waits for the callback and passes its failure on.',
      },
      Commit: {
        role: 'commit',
        bare: 'stored',
        about:
          'Commits now, and waits for the broker. Given a result, it commits that offset plus one; given offsets, exactly those; given nothing, the stored offsets of all partitions.',
      },
      StoreOffset: {
        role: 'store',
        about:
          'Marks an offset, in memory, for the next commit: a result’s offset plus one, or exactly the offset given. It throws unless EnableAutoOffsetStore is false; the default is true.',
      },
      Subscribe: usualCalls.subscribe,
      Assign: {
        role: 'assign',
        about:
          'Takes partitions without joining the group. Offsets are still committed under GroupId, but a start offset given here overrides them.',
      },
      IncrementalAssign: { role: 'assign' },
      Seek: usualCalls.seek,
      Position: usualCalls.position,
      PositionTopicPartitionOffset: { role: 'position' },
      Close: {
        role: 'close',
        about:
          'Leaves the group. With EnableAutoCommit on, which is the default, it first commits the stored offsets, even after a failure.',
      },
      Dispose: {
        role: 'dispose',
        about:
          'Frees the consumer without a last commit and without leaving the group, which then waits for the session timeout.',
      },
      Unsubscribe: { role: 'inert', givesUpPartitions: true },
      Unassign: { role: 'inert', givesUpPartitions: true },
      ...inert(
        'IncrementalUnassign Pause Resume Committed GetWatermarkOffsets QueryWatermarkOffsets OffsetsForTimes AddBrokers SetSaslCredentials OAuthBearerSetToken OAuthBearerSetTokenFailure ToString GetType',
      ),
    },
    producer: {
      ProduceAsync: {
        role: 'send',
        confirms: 'task',
        about: 'Sends a record. The task completes when the broker has it, and fails if it never will.',
      },
      Produce: {
        role: 'send',
        confirms: 'callback',
        about:
          'Only puts a record in the local queue. A failure at the broker reaches the delivery handler and nobody else.',
      },
      Flush: usualCalls.flush,
      Dispose: { role: 'dispose', about: 'Frees the producer and drops what is still in its queue.' },
      InitTransactions: usualCalls.init,
      BeginTransaction: usualCalls.begin,
      SendOffsetsToTransaction: usualCalls.sendOffsets,
      CommitTransaction: usualCalls.commitTransaction,
      AbortTransaction: usualCalls.abort,
      ...inert('Poll AddBrokers SetSaslCredentials OAuthBearerSetToken OAuthBearerSetTokenFailure ToString GetType'),
    },
  },
  distinctive: {
    consumer: ['Consume', 'ConsumeWithInstrumentation', 'StoreOffset'],
    producer: ['ProduceAsync', 'InitTransactions', 'SendOffsetsToTransaction', 'AbortTransaction'],
  },
  recordMembers: {
    Message: 'item',
    Value: 'whole',
    Key: 'part',
    Headers: 'part',
    Offset: 'position',
    TopicPartitionOffset: 'position',
    TopicPartition: 'partition',
    Partition: 'partition',
    Topic: 'about',
    Timestamp: 'about',
    LeaderEpoch: 'about',
    IsPartitionEOF: 'about',
  },
  offsets: {
    named: { 'Offset.Beginning': -2, 'Offset.End': -1, 'Offset.Stored': -1000, 'Offset.Unset': -1001 },
    resuming: resumingOffsets,
  },
  failures: [
    { type: anyOf('KafkaException'), catches: everyFailure },
    { type: anyOf('ConsumeException'), catches: ['read'] },
    { type: anyOf('ProduceException'), catches: ['send'] },
    { type: anyOf('TopicPartitionOffsetException TopicPartitionException'), catches: ['offset'] },
    { type: anyOf('KafkaTxnRequiresAbortException'), catches: ['abortable'] },
    { type: anyOf('KafkaRetriableException'), catches: ['retriable'] },
  ],
  intercept: consumeWithCallback,
  assignment: 'Assignment',
  failureTraits: { IsFatal: 'fatal' },
  checks: confluentDotnetChecks,
  phrases: {
    store: (consumer, record) => `${consumer}.StoreOffset(${record});`,
    commit: (consumer, record) => `${consumer}.Commit(${record});`,
    commitEach: (consumer, records) =>
      `${consumer}.Commit(${records}.GroupBy(each => each.TopicPartition).Select(inPartition => new TopicPartitionOffset(inPartition.Key, inPartition.Max(each => each.Offset.Value) + 1)))`,
    seek: (consumer, record) => [`${consumer}.Seek(${record}.TopicPartitionOffset);`],
    close: (consumer) => `${consumer}.Close();`,
    next: (offset, member) => {
      const record = offset.slice(0, -member.length - 1);
      return member === 'TopicPartitionOffset'
        ? `new TopicPartitionOffset(${record}.TopicPartition, ${record}.Offset + 1)`
        : `${offset} + 1`;
    },
    deadLetters: dotnetDeadLetters,
    resume: 'Offset.Stored',
    override: (config, side, property, value) =>
      `new ${side === 'consumer' ? 'Consumer' : 'Producer'}Config(${config}.ToDictionary(entry => entry.Key, entry => entry.Value)) { ${property} = ${value} }`,
  },
};

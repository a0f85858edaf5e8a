import type { Version } from '../../../frontends/java/build-files';
import { isSettingsFile } from '../../../frontends/java/settings-files';
import { anyOf } from '../../../engine/library/table';
import { checksFor } from '../checks/kafka-clients';
import { javaDeadLetters } from '../dead-letters/java';
import { bySide } from '../intercepts';
import type { ClientProfile } from '../profile';
import { everyFailure, plainRecordMembers } from '../tables';
import { consumerCalls, producerCalls } from './calls';
import { inVersionOf, KafkaClients } from './extension';
import { interceptConsumer, interceptProducer } from './intercept';
import { settingsFor } from './settings';

const packages = 'consumer consumer.internals producer producer.internals';

/** The Java client, as one version of it behaves. */
export const kafkaClientsFor = (version: Version | undefined): ClientProfile => ({
  id: 'kafka-clients',
  kinds: ['java', 'kotlin'],
  namespaces: packages.split(' ').map((name) => `org.apache.kafka.clients.${name}`),
  settings: settingsFor(version),
  checks: checksFor(version),
  deciding: ['enable.auto.commit', 'group.id'],
  mechanics: (setting) => ({
    autoCommit: setting('enable.auto.commit') === true ? 'poll' : 'off',
    storesOnHandOver: true,
    storeThrows: false,
    isGroupless: setting('group.id') === null,
  }),
  pollSkipsBadRecord: false,
  refusesSharing: true,
  subscribesOnlyInGroup: true,
  types: {
    configs: {},
    builders: {},
    clients: {
      KafkaConsumer: { side: 'consumer', typeArgs: 2 },
      KafkaProducer: { side: 'producer', typeArgs: 2 },
    },
    record: 'ConsumerRecord',
    wrappers: ['OffsetAndMetadata'],
    startOffset: 'OffsetAndMetadata',
    partition: 'TopicPartition',
  },
  builderCalls: {},
  calls: { consumer: consumerCalls, producer: producerCalls },
  distinctive: {
    consumer: ['commitSync', 'commitAsync', 'groupMetadata'],
    producer: ['initTransactions', 'sendOffsetsToTransaction', 'abortTransaction'],
  },
  recordMembers: {
    ...plainRecordMembers,
    timestampType: 'about',
    leaderEpoch: 'about',
    serializedKeySize: 'about',
    serializedValueSize: 'about',
  },
  batchCalls: { partitions: 'partitions', records: 'records', nextOffsets: 'nextOffsets' },
  offsets: { named: {}, resuming: [] },
  failures: [
    { type: anyOf('KafkaException ApiException'), catches: everyFailure },
    { type: anyOf('WakeupException InterruptException'), catches: ['cancellation'] },
    { type: anyOf('RecordDeserializationException'), catches: ['read'] },
    { type: anyOf('CommitFailedException RebalanceInProgressException'), catches: ['offset'] },
    { type: anyOf('OffsetOutOfRangeException NoOffsetForPartitionException InvalidOffsetException'), catches: [] },
    { type: anyOf('TransactionAbortableException'), catches: ['abortable'] },
    { type: anyOf('TimeoutException RetriableException'), catches: ['retriable'] },
    {
      type: anyOf(
        '(ProducerFenced|InvalidPidMapping|InvalidProducerEpoch|FencedInstanceId|OutOfOrderSequence|\\w*Authorization|Authentication|UnsupportedVersion|ApplicationRecoverable|InvalidConfiguration)Exception',
      ),
      catches: ['fatal'],
    },
  ],
  failureTraits: {},
  phrases: {
    commit: (consumer, record) =>
      `${consumer}.commitSync(Collections.singletonMap(new TopicPartition(${record}.topic(), ${record}.partition()), new OffsetAndMetadata(${record}.offset() + 1)));`,
    commitBatch: (consumer) => `${consumer}.commitSync();`,
    commitEach: (consumer, records) =>
      `${consumer}.commitSync(${records}.stream().collect(Collectors.toMap(each -> new TopicPartition(each.topic(), each.partition()), each -> new OffsetAndMetadata(each.offset() + 1), (earlier, later) -> later)))`,
    seek: (consumer, batch) => [
      `for (TopicPartition polledPartition : ${batch}.partitions()) {`,
      `\t${consumer}.seek(polledPartition, ${batch}.records(polledPartition).get(0).offset());`,
      '}',
    ],
    close: (consumer) => `${consumer}.close();`,
    next: (offset) => `${offset} + 1`,
    deadLetters: javaDeadLetters,
    resume: 'the committed offset',
  },
  callSites: {
    names: ['KafkaConsumer', 'KafkaShareConsumer', 'KafkaProducer', 'ConsumerRecords'],
    opaque: ['org.apache.kafka.streams'],
    evidence: [
      'consumer.Consumer;',
      'consumer.Consumer\n',
      'consumer.Consumer\r',
      'consumer.*',
      'producer.Producer;',
      'producer.Producer\n',
      'producer.Producer\r',
      'producer.*',
      'ProducerRecord',
      'onsumer.poll(',
    ],
  },
  extension: () => new KafkaClients(kafkaClientsIn),
  intercept: bySide(interceptConsumer, interceptProducer),
  changeSetting: ({ settings }, key, value) => {
    const at = settings.get(key)?.at;
    return at && isSettingsFile(at.file) ? [{ to: 'replace', at, text: String(value) }] : undefined;
  },
});

export const kafkaClientsIn = inVersionOf(kafkaClientsFor);

export const kafkaClients = kafkaClientsFor(undefined);

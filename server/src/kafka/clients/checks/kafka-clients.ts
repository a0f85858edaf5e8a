import { isBefore, type Version } from '../../../frontends/java/build-files';
import { anyOf } from '../../../engine/library/table';
import { objectsOf } from '../../../engine/values';
import type { ClientChecks, Conflict, Given, ProducerPhrases } from './checks';
import {
  amount,
  asksForIdempotence,
  consumerProtocolConflicts,
  idempotenceConflicts,
  IN_FLIGHT,
  isWeak,
} from './conflicts';

const MAX_IN_FLIGHT = 5;

const isOnByDefault = (given: Given) => !asksForIdempotence(given) && given.value('enable.idempotence') === true;

/** A value that takes away the idempotence which the user would have had without asking. */
const againstDefault = (
  key: string,
  must: string,
  instead: Conflict['instead'],
  idempotence: Conflict['idempotence'],
  holds: (given: Given) => boolean,
): Conflict => ({
  side: 'producer',
  key,
  must,
  instead,
  idempotence,
  against: [],
  holds: (given) => isOnByDefault(given) && holds(given),
});

const conflictsFor = (version: Version | undefined): Conflict[] => [
  ...idempotenceConflicts(MAX_IN_FLIGHT),
  againstDefault('acks', 'be all', 'all', 'silent', (given) => isWeak(given.explicit('acks'))),
  againstDefault(
    IN_FLIGHT,
    `be at most ${MAX_IN_FLIGHT}`,
    MAX_IN_FLIGHT,
    version && !isBefore(version, 4) ? 'refused' : 'silent',
    (given) => amount(given.explicit(IN_FLIGHT)) > MAX_IN_FLIGHT,
  ),
  {
    side: 'producer',
    key: 'delivery.timeout.ms',
    against: ['request.timeout.ms', 'linger.ms'],
    must: 'be at least linger.ms plus request.timeout.ms',
    holds: (given) =>
      amount(given.explicit('delivery.timeout.ms')) <
      amount(given.explicit('linger.ms') ?? 0) + amount(given.value('request.timeout.ms')),
  },
  ...(isBefore(version, 4) ? [] : consumerProtocolConflicts),
];

const uncatchable = {
  fatal: 'ProducerFencedException | OutOfOrderSequenceException | AuthorizationException',
  retriable: 'org.apache.kafka.common.errors.TimeoutException | InterruptException',
};

const phrases: ProducerPhrases = {
  flush: (producer) => `${producer}.flush();`,
  waitableSend: (producer, args) => `${producer}.send(${args.join(', ')})`,
  init: (producer) => `${producer}.initTransactions();`,
  begin: (producer) => `${producer}.beginTransaction();`,
  commit: (producer) => `${producer}.commitTransaction();`,
  abort: (producer) => `${producer}.abortTransaction();`,
  sendOffsets: (producer, consumer) =>
    `${producer}.sendOffsetsToTransaction(${consumer}.assignment().stream().collect(Collectors.toMap(assigned -> assigned, assigned -> new OffsetAndMetadata(${consumer}.position(assigned)))), ${consumer}.groupMetadata());`,
  rewind: (consumer) => [
    `for (TopicPartition assigned : ${consumer}.assignment()) {`,
    `\tOffsetAndMetadata lastCommit = ${consumer}.committed(Collections.singleton(assigned)).get(assigned);`,
    '\tif (lastCommit == null) {',
    `\t\t${consumer}.seekToBeginning(Collections.singleton(assigned));`,
    '\t} else {',
    `\t\t${consumer}.seek(assigned, lastCommit);`,
    '\t}',
    '}',
  ],
  catchAllBut: ({ type = '', name = 'failure' }, failures) => {
    if (!/^(?:Throwable|(?:Runtime|Kafka|Api)?Exception)$/.test(type)) return undefined;
    const types = failures.map((each) => uncatchable[each === 'fatal' ? each : 'retriable']).join(' | ');
    return `catch (${types} ${name}) {\n\tthrow ${name};\n} catch (${type} ${name})`;
  },
};

const skipBadRecord = (consumer: string, failure: string): string[] => [
  `if (${failure} instanceof RecordDeserializationException) {`,
  `\tRecordDeserializationException unreadable = (RecordDeserializationException) ${failure};`,
  `\t${consumer}.seek(unreadable.topicPartition(), unreadable.offset() + 1);`,
  '}',
];

export const checksFor = (version: Version | undefined): ClientChecks => ({
  conflicts: conflictsFor(version),
  // The client takes any key, and only logs those that it does not know.
  ignoredKeys: [
    { side: 'consumer', key: 'auto.commit.enable', instead: 'enable.auto.commit' },
    { side: 'consumer', key: 'enable.auto.offset.store' },
    { side: 'producer', key: 'request.required.acks', instead: 'acks' },
    { side: 'producer', key: 'message.send.max.retries', instead: 'retries' },
    { side: 'producer', key: 'message.timeout.ms', instead: 'delivery.timeout.ms' },
    { side: 'producer', key: 'max.in.flight', instead: IN_FLIGHT },
    { side: 'producer', key: 'transaction.id', instead: 'transactional.id' },
    { side: 'producer', key: 'ack', instead: 'acks' },
  ],
  refusesBadValues: true,
  caseSensitive: ['auto.offset.reset', 'isolation.level'],
  synonyms: { smallest: 'earliest', beginning: 'earliest', largest: 'latest', end: 'latest', error: 'none' },
  plainJson: {
    key: /value[.-](de)?serializer/i,
    serializer: /(?:^|\.)(?:Kafka|Jackson)?Json(?:Des|S)erializer(?:\.class)?$/,
  },
  dropsQueue: true,
  deliveryListener: ['ProducerListener', 'ProducerInterceptor'],
  partitioners: [
    { settings: ['partitioner.class'], ignoresKey: anyOf('RoundRobinPartitioner UniformStickyPartitioner') },
    { settings: ['partitioner.ignore.keys'], ignoresKey: /^true$/i },
  ],
  badRecords: {
    parsers: /^\w*(?:Json|Jackson|Avro|Protobuf|Gson|ObjectMapper|Xml|ParseString|CloudEvent)\w*Deserializer$/,
    raises: ['RecordDeserializationException', 'SerializationException', 'KafkaException'],
    skip: isBefore(version, 3) ? undefined : skipBadRecord,
  },
  signals: anyOf('countDown complete release'),
  forbidsAbort: () => ['fatal', 'retriable'],
  fencesByGroup: ({ args: [, group] }) => objectsOf(group).some(({ home, type }) => !home && type?.name !== 'String'),
  failureLog: {
    call: 'send',
    place: 1,
    names: ['delivery', 'failure'],
    errorLogs: /^error$/,
    callback: (log) => [
      '(delivery, failure) -> {',
      '\tif (failure != null) {',
      `\t\t${log}("Failed to deliver a record", failure);`,
      '\t}',
      '}',
    ],
  },
  phrases,
});

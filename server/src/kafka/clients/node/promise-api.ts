import { promiseDeadLetters } from '../dead-letters/node';
import type { ClientProfile, SettingSpec } from '../profile';
import { inert, usualCalls } from '../tables';
import { changeSetting } from './options';
import { nodeClient } from './shared';

/** The tables of KafkaJS's interface, which Confluent's client has too. */

const onOrOff = (on: string, off: string): SettingSpec['enum'] => ({
  type: 'boolean',
  members: [
    ['true', 1, on],
    ['false', 0, off],
  ],
});

export const properties: Readonly<Record<string, Pick<SettingSpec, 'property' | 'enum'> | undefined>> = {
  'group.id': { property: 'groupId' },
  'enable.auto.commit': { property: 'autoCommit' },
  'auto.commit.interval.ms': { property: 'autoCommitInterval' },
  'auto.offset.reset': { property: 'fromBeginning', enum: onOrOff('earliest', 'latest') },
  'isolation.level': { property: 'readUncommitted', enum: onOrOff('read_uncommitted', 'read_committed') },
  'session.timeout.ms': { property: 'sessionTimeout' },
  'enable.idempotence': { property: 'idempotent' },
  acks: { property: 'acks' },
  retries: { property: 'retries' },
  'max.in.flight.requests.per.connection': { property: 'maxInFlightRequests' },
  'transactional.id': { property: 'transactionalId' },
  'transaction.timeout.ms': { property: 'transactionTimeout' },
};

export const autoResolve: SettingSpec = {
  key: 'enable.auto.offset.store',
  property: 'eachBatchAutoResolve',
  isOwn: true,
  side: 'consumer',
  type: 'boolean',
  default: true,
  about:
    'Marks the whole batch as done whenever eachBatch returns, even early. Turn it off to have only resolveOffset count.',
};

export const autoCommitThreshold: SettingSpec = {
  key: 'auto.commit.threshold',
  property: 'autoCommitThreshold',
  isOwn: true,
  side: 'consumer',
  type: 'number',
  default: null,
  about: 'Adds a commit after this many resolved records. A crash repeats what was resolved since the last commit.',
};

const send = {
  role: 'send',
  confirms: 'task',
  about: 'Sends records. The promise resolves when the broker has them, and rejects if it never will.',
} as const;

export const promiseApi = {
  ...nodeClient,
  deciding: ['enable.auto.commit'],
  onRethrow: 'has the record delivered again',
  calls: {
    consumer: {
      run: {
        role: 'poll',
        about:
          'Awaits the handler for each record or batch. Returning marks it as done; throwing has it delivered again.',
      },
      subscribe: {
        role: 'subscribe',
        about: 'Names the topics to read. Each partition resumes from the group’s committed offset.',
      },
      commitOffsets: {
        role: 'commit',
        bare: 'stored',
        about:
          'Commits exactly the offsets given, so pass the next one to read. An offset is a string: make a number of it before adding 1.',
      },
      seek: {
        role: 'seek',
        about:
          'Changes which record is read next. With autoCommit on, which is the default, it commits that offset too.',
      },
      disconnect: { role: 'close', about: 'Waits for the running handler, then leaves the group.' },
      stop: { role: 'close' },
      ...inert(
        'connect on pause paused resume describeGroup logger assignment committed dependentAdmin clusterId rebalanceProtocol',
      ),
    },
    producer: {
      send,
      sendBatch: send,
      flush: { role: 'flush' },
      disconnect: { role: 'close' },
      transaction: usualCalls.begin,
      sendOffsets: {
        role: 'sendOffsets',
        about: 'Makes input offsets part of the transaction, exactly as given: pass the next offset to read.',
      },
      commit: { role: 'commitTransaction', about: 'Makes the transaction’s records and offsets visible together.' },
      abort: {
        role: 'abort',
        about: 'Discards the transaction’s records and offsets. Throw after it, so that the input is delivered again.',
      },
      ...inert('connect on logger isIdempotent isActive setSaslCredentials dependentAdmin clusterId'),
    },
  },
  distinctive: { consumer: [], producer: [] },
  callSites: { names: ['eachMessage', 'eachBatch', 'Consumer', 'Producer'], commonWords: ['consumer', 'producer'] },
  failureTraits: {},
  phrases: {
    commit: (consumer, record) =>
      `await ${consumer}.commitOffsets([{ topic, partition, offset: String(Number(${record}.offset) + 1) }]);`,
    commitEach: (consumer, records) =>
      `${consumer}.commitOffsets([...new Map(${records}.map(({ topic, partition, offset }) => [\`\${topic} \${partition}\`, { topic, partition, offset: String(Number(offset) + 1) }])).values()])`,
    seek: (consumer, record) => [`${consumer}.seek({ topic, partition, offset: ${record}.offset });`],
    close: (consumer) => `await ${consumer}.disconnect();`,
    next: (offset) => `String(Number(${offset}) + 1)`,
    deadLetters: promiseDeadLetters,
    resume: '',
  },
  changeSetting,
} satisfies Partial<ClientProfile>;

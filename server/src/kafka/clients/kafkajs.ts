import { kafkajsChecks } from './checks/node';
import { librdkafka } from './librdkafka';
import { memberOf, Options, type Place } from './node/options';
import { autoCommitThreshold, autoResolve, promiseApi, properties } from './node/promise-api';
import { promiseCalls } from './node/promise-calls';
import { PromiseClients } from './node/promise-clients';
import type { ClientProfile, SettingSpec } from './profile';

/** Where KafkaJS differs from the other clients in what a setting means. */
const differences: Readonly<Record<string, Partial<SettingSpec> | undefined>> = {
  'enable.auto.commit': {
    about:
      'Commits the records that the handler has finished, after each batch and when the handler throws. There is no timer.',
  },
  'auto.commit.interval.ms': {
    default: null,
    about: 'Adds a commit between records once this long has passed. It never covers unfinished work.',
  },
  'auto.offset.reset': {
    about: 'Where to start when the group has no usable offset. With false, records already in the topic are skipped.',
  },
  'session.timeout.ms': {
    default: 30_000,
    about:
      'How long the group waits for a heartbeat. KafkaJS sends none while a handler runs, unless it calls heartbeat.',
  },
  'enable.idempotence': {
    about: 'Lets the broker discard the client’s own retries, so that they neither duplicate nor reorder.',
  },
  retries: { default: 5 },
  'max.in.flight.requests.per.connection': { default: null, about: 'How many requests may be unanswered at once.' },
};

/** What other clients call these settings. KafkaJS ignores them. */
const foreignNames: Readonly<Record<string, readonly string[] | undefined>> = {
  'enable.auto.commit': ['enableAutoCommit'],
  'auto.offset.reset': ['autoOffsetReset'],
  'isolation.level': ['isolationLevel'],
  'enable.idempotence': ['enableIdempotence'],
};

const settings = librdkafka.settings
  .filter(({ key }) => properties[key])
  .map((spec) => ({ ...spec, aliases: foreignNames[spec.key], ...properties[spec.key], ...differences[spec.key] }));

const place = (where: string, names: string, rest?: Partial<Place>): Place => ({
  where,
  takes: (name) => names.split(' ').includes(name),
  ...rest,
});

const common = place('', '', { isCommon: true });
const commonRetry = place('under retry', 'retries', { isCommon: true });
const retry = place('under retry', 'retries');
const own = {
  consumer: place('in the options of consumer()', 'groupId readUncommitted sessionTimeout'),
  producer: place('in the options of producer()', 'idempotent maxInFlightRequests transactionalId transactionTimeout'),
};
const subscribe = place('in the options of subscribe()', 'fromBeginning');
const run = place('in the options of run()', 'autoCommit autoCommitInterval autoCommitThreshold eachBatchAutoResolve');
const send = place('in the options of each send()', 'acks');

const { producer } = promiseApi.calls;
const sendOutsideTransaction = {
  ...producer.send,
  bypassesTransaction: true,
  about: `${producer.send.about} On the producer itself it is no part of any transaction.`,
};

const disconnect = {
  role: 'dispose',
  about: 'Closes the connections, without waiting for sends that nothing awaits.',
} as const;

export const kafkajs: ClientProfile = {
  ...promiseApi,
  id: 'kafkajs',
  namespaces: ['kafkajs', '@nestjs/microservices/external/kafka.interface'],
  settings: [...settings, autoResolve, autoCommitThreshold],
  mechanics: (setting) => ({
    autoCommit: setting('enable.auto.commit') ? 'poll' : 'off',
    storesOnHandOver: false,
    storeThrows: false,
  }),
  patience: 'session.timeout.ms',
  calls: {
    ...promiseApi.calls,
    producer: { ...producer, send: sendOutsideTransaction, sendBatch: sendOutsideTransaction, disconnect },
  },
  checks: kafkajsChecks,
  intercept: promiseCalls({ subscribe, run, send, mover: 'KafkaJS', commitsOnReturn: true }),
  extension: () =>
    new PromiseClients({
      profile: kafkajs,
      options: (ev, side, shared, given) =>
        new Options(ev, kafkajs, side, [common, commonRetry, own[side], retry, subscribe, run, send])
          .give(common, shared)
          .give(commonRetry, memberOf(ev, shared, 'retry'))
          .give(own[side], given)
          .give(retry, memberOf(ev, given, 'retry')),
      ownsType: () => true,
      isConfluent: false,
    }),
};

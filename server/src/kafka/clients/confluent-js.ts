import { confluentJsChecks } from './checks/node';
import { librdkafka } from './librdkafka';
import { callbackApi } from './node/callback-api';
import { CallbackClients } from './node/callback-clients';
import { memberOf, Options, type Place } from './node/options';
import { autoCommitThreshold, autoResolve, promiseApi, properties } from './node/promise-api';
import { promiseCalls } from './node/promise-calls';
import { CONFLUENT, PromiseClients } from './node/promise-clients';
import type { ClientProfile } from './profile';

/** Confluent's client has two interfaces over librdkafka: KafkaJS's and node-rdkafka's. */

const identity = { id: 'confluent-js', namespaces: [CONFLUENT, '@confluentinc/schemaregistry'] };

const shared = librdkafka.settings.filter(({ key }) => key !== autoResolve.key);
const blockNames = shared.flatMap(({ key }) => (key === 'retries' ? [] : (properties[key]?.property ?? [])));
const kafkaJsNames = [...blockNames, autoResolve.property, autoCommitThreshold.property];

const block: Place = {
  where: 'in the kafkaJS block of its options',
  takes: (name) => blockNames.includes(name),
  refuses: true,
};
const retry: Place = { where: 'under retry', takes: (name) => name === 'retries' };
// The wrapper stores offsets itself, and throws if the key for that is given.
const keys: Place = {
  where: 'beside the kafkaJS block',
  takes: (name) => name === 'acks' || (!kafkaJsNames.includes(name) && name !== autoResolve.key && name !== 'kafkaJS'),
  refuses: true,
};
const commonBlock = { ...block, isCommon: true };
const commonKeys = { ...keys, isCommon: true };
const ofCall = (name?: string): Place => ({
  where: 'in the options of run()',
  takes: (each) => each === name,
  refuses: true,
});
const [subscribe, run, send] = [ofCall(), ofCall(autoResolve.property), ofCall()];

export const confluentJs: ClientProfile = {
  ...promiseApi,
  ...identity,
  settings: [...shared.map((spec) => ({ ...spec, ...properties[spec.key] })), autoResolve, autoCommitThreshold],
  mechanics: (setting) => ({
    autoCommit: setting('enable.auto.commit') ? 'timer' : 'off',
    storesOnHandOver: false,
    storeThrows: false,
  }),
  calls: {
    ...promiseApi.calls,
    consumer: {
      ...promiseApi.calls.consumer,
      commitOffsets: { ...promiseApi.calls.consumer.commitOffsets, isAsync: true },
    },
  },
  checks: confluentJsChecks,
  intercept: promiseCalls({ subscribe, run, send, mover: 'Confluent’s client' }),
  extension: () =>
    new PromiseClients({
      profile: confluentJs,
      options: (ev, side, common, own) => {
        const kafkaJs = memberOf(ev, own, 'kafkaJS');
        return new Options(ev, confluentJs, side, [commonBlock, block, retry, commonKeys, keys, subscribe, run, send])
          .give(commonBlock, memberOf(ev, common, 'kafkaJS'))
          .give(block, kafkaJs)
          .give(retry, memberOf(ev, kafkaJs, 'retry'))
          .give(commonKeys, common)
          .give(keys, own);
      },
      ownsType: (qualifier) => qualifier?.endsWith('KafkaJS') === true,
      isConfluent: true,
    }),
};

export const confluentJsCallbacks: ClientProfile = {
  ...callbackApi,
  ...identity,
  extension: () => new CallbackClients(confluentJsCallbacks, true),
};

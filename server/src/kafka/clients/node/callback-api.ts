import { nodeRdkafkaChecks } from '../checks/node';
import { callbackDeadLetters } from '../dead-letters/node';
import { librdkafka } from '../librdkafka';
import type { CallSpec, ClientProfile } from '../profile';
import { inert, usualCalls } from '../tables';
import { callbackCalls, PROMISIFIED } from './callback-calls';
import { changeSetting } from './options';
import { nodeClient } from './shared';

/** The tables of node-rdkafka's interface, which Confluent's client has too. */

const commitAbout =
  'Commits exactly the offsets given, so a record’s own is one short. Given nothing, it commits the stored offsets.';
const shared =
  'connect on once off removeListener removeAllListeners isConnected connectedTime getClient getLastError getMetadata queryWatermarkOffsets offsetsForTimes setOauthBearerToken setMaxListeners';
const nextOf = (record: string) =>
  `{ topic: ${record}.topic, partition: ${record}.partition, offset: ${record}.offset + 1 }`;

/** Bluebird's `promisifyAll` gives each method a twin, such as `consumeAsync`, that returns a promise. */
const withPromisified = (calls: Record<string, CallSpec>): Record<string, CallSpec> => ({
  ...calls,
  ...Object.fromEntries(Object.entries(calls).map(([name, spec]) => [name + PROMISIFIED, spec])),
});

export const callbackApi = {
  ...librdkafka,
  ...nodeClient,
  calls: {
    consumer: withPromisified({
      consume: {
        role: 'poll',
        about:
          'Hands records to the data listeners, and never waits for them. With enable.auto.offset.store on, which is the default, it stores each offset first.',
      },
      subscribe: usualCalls.subscribe,
      commit: { role: 'commit', bare: 'stored', isAsync: true, about: `${commitAbout} It does not wait.` },
      commitCb: { role: 'commit', bare: 'stored' },
      commitSync: { role: 'commit', bare: 'stored', about: `${commitAbout} It waits for the broker.` },
      commitMessage: {
        role: 'commit',
        isAsync: true,
        about: 'Commits the record’s offset plus one, and does not wait.',
      },
      commitMessageSync: { role: 'commit', about: 'Commits the record’s offset plus one, and waits for the broker.' },
      offsetsStore: {
        role: 'store',
        about:
          'Marks exactly these offsets, in memory, for the next commit. It throws unless enable.auto.offset.store is false; the default is true.',
      },
      assign: { role: 'assign' },
      incrementalAssign: { role: 'assign' },
      seek: usualCalls.seek,
      position: { role: 'position' },
      disconnect: {
        role: 'close',
        about:
          'Leaves the group. With enable.auto.commit on, which is the default, it first commits the stored offsets.',
      },
      ...inert(
        `${shared} unsubscribe unassign incrementalUnassign pause resume committed assignments assignmentLost subscription rebalanceProtocol getWatermarkOffsets setDefaultConsumeTimeout setDefaultConsumeLoopTimeoutDelay`,
      ),
    }),
    producer: withPromisified({
      produce: {
        role: 'send',
        confirms: 'callback',
        about: 'Only puts a record in the local queue. A failure at the broker shows in its delivery report alone.',
      },
      flush: usualCalls.flush,
      disconnect: { role: 'close', about: 'Flushes for 5 seconds, then drops what is still in the queue.' },
      initTransactions: { role: 'init' },
      beginTransaction: { role: 'begin' },
      sendOffsetsToTransaction: usualCalls.sendOffsets,
      commitTransaction: { role: 'commitTransaction' },
      abortTransaction: usualCalls.abort,
      ...inert(`${shared} poll setPollInterval setPollInBackground setKeySerializer setValueSerializer`),
    }),
  },
  distinctive: { consumer: ['commitMessage', 'commitMessageSync'], producer: [] },
  callSites: {
    names: ['KafkaConsumer', 'Producer', 'HighLevelProducer', 'createReadStream'],
    commonWords: ['consumer', 'producer'],
  },
  failureTraits: { isFatal: 'fatal', isRetriable: 'retriable', isTxnRequiresAbort: 'abortable' },
  phrases: {
    store: (consumer, record) => `${consumer}.offsetsStore([${nextOf(record)}]);`,
    commit: (consumer, record) => `${consumer}.commitMessage(${record});`,
    commitEach: (consumer, records) => `${records}.forEach((each) => ${consumer}.commitMessage(each))`,
    seek: (consumer, record) => [`${consumer}.seek(${record}, 0, () => {});`],
    close: (consumer) => `${consumer}.disconnect();`,
    next: (offset, member) => (/offset/i.test(member) ? `${offset} + 1` : nextOf(offset)),
    deadLetters: callbackDeadLetters,
    resume: '-1000',
  },
  checks: nodeRdkafkaChecks,
  intercept: callbackCalls,
  changeSetting,
} satisfies Partial<ClientProfile>;

import type { ClientCall } from '../../model/events';
import { callConsumer } from '../../model/consumer-calls';
import { argument } from '../../../models/python/arguments';
import { isBefore } from '../../../frontends/java/build-files';
import type { Evaluator } from '../../../engine/evaluate/evaluator';
import type { Primitive } from '../../../ir/ir';
import { isNull, nothing, primitiveOf, type Value } from '../../../engine/values';
import { idempotenceConflicts } from '../checks/conflicts';
import { kafkaPythonDeadLetters } from '../dead-letters/python';
import { memoizeWeak } from '../../../support/memo';
import { versionOf } from '../package-versions';
import type { ClientProfile, SettingSpec } from '../profile';
import { inert, usualCalls } from '../tables';
import { typesOf } from './common';
import { interceptKeywordClient, keywordExtension } from './keyword-calls';
import { committingBy, consumerCalls, keywordClient, keywordSettings, phrasesOf } from './keyword-clients';
import { transactionCalls, transactionPhrases } from './transactions';

const installedVersion = memoizeWeak(({ index }: Evaluator) => versionOf(index, 'kafka-python'));

/** Before 3.0 the producer waits for the leader alone, and before 2.2 it does not retry. */
const inInstalledVersion = memoizeWeak((ev: Evaluator): ClientProfile => {
  const version = installedVersion(ev);
  const defaults: Record<string, Primitive | undefined> = {
    'enable.idempotence': false,
    acks: '1',
    retries: isBefore(version, 2, 2) ? 0 : undefined,
  };
  const settings = kafkaPython.settings.map((spec) => ({ ...spec, default: defaults[spec.key] ?? spec.default }));
  // To get past compacted records, these versions move a position to the end of its batch before the next fetch.
  const readsAhead = isBefore(version, 2, 1) && !isBefore(version, 1, 4, 7);
  const iteratorReadsAheadIn = readsAhead ? `kafka-python ${version?.join('.')}` : undefined;
  return isBefore(version, 3) ? { ...kafkaPython, settings, iteratorReadsAheadIn } : kafkaPython;
});

/** The last commit is left out on request, and when an exception leaves a `with` block. */
function intercept(ev: Evaluator, made: ClientCall): Value | undefined {
  const { call, spec, client } = made;
  // From 2.2 it first commits all that was handed over, as `close` does.
  if (call.name === 'unsubscribe' && !isBefore(installedVersion(ev), 2, 2))
    return callConsumer(ev, { ...made, spec: { role: 'close' } });
  if (spec.role !== 'close' || client.origin.side === 'producer') return interceptKeywordClient(ev, made);
  const skipsCommit =
    call.name === '__exit__'
      ? !isNull(call.args[0] ?? nothing)
      : primitiveOf(argument(call, 'autocommit', 0)) === false;
  return callConsumer(ev, { ...made, spec: { role: skipsCommit ? 'dispose' : 'close' } });
}

const pollSize: SettingSpec = {
  key: 'max.poll.records',
  property: 'max_poll_records',
  side: 'consumer',
  type: 'number',
  default: 500,
  about:
    'The most records that one poll fetches, also in a loop over the consumer. All must be done within max_poll_interval_ms.',
};

export const kafkaPython: ClientProfile = {
  ...keywordClient,
  id: 'kafka-python',
  namespaces: ['kafka', 'kafka3'],
  // The producer's defaults are those of 3.0, which are the safest, so that an unseen version gets no false finding.
  settings: [
    pollSize,
    ...keywordSettings({
      'enable.auto.commit': {
        about: 'Commits all that was handed over, inside the next poll and on close. There is no background timer.',
      },
      'auto.commit.interval.ms': {
        about: 'The least time between two automatic commits. A crash repeats what came after the last one.',
      },
      'enable.idempotence': { default: true },
      acks: { default: 'all' },
      retries: {},
      'max.in.flight.requests.per.connection': { default: 5 },
    }),
  ],
  mechanics: committingBy('poll'),
  types: typesOf('ConsumerRecord', { consumer: 'KafkaConsumer', producer: 'KafkaProducer' }),
  calls: {
    consumer: {
      ...consumerCalls,
      poll: {
        role: 'poll',
        gives: 'partitions',
        about:
          'Hands over a batch, by partition, and moves the position past all of it. With enable_auto_commit on, it may first commit the previous batch.',
      },
      commit_async: { role: 'commit', bare: 'position', isAsync: true, about: 'Like commit, but returns at once.' },
      close: {
        role: 'close',
        about:
          'Leaves the group. With enable_auto_commit on it first commits all that was handed over, even after a failure, unless autocommit=False.',
      },
    },
    producer: {
      send: {
        role: 'send',
        confirms: 'task',
        about:
          'Only buffers the record. The get() of its future waits for the broker, and raises if the delivery fails.',
      },
      flush: { role: 'flush', about: 'Waits until the buffer is empty. A failed delivery is only logged.' },
      close: {
        role: 'close',
        about: 'Flushes, then frees the producer. The end of the program does not wait for the buffer.',
      },
      __exit__: { role: 'close' },
      init_transactions: usualCalls.init,
      ...transactionCalls,
      ...inert('__enter__ partitions_for metrics bootstrap_connected'),
    },
  },
  distinctive: { consumer: ['poll', 'commit_async'], producer: [] },
  phrases: { ...phrasesOf('kafka', '', 'close'), deadLetters: kafkaPythonDeadLetters },
  checks: {
    conflicts: idempotenceConflicts(5),
    dropsQueue: true,
    partitioners: [{ settings: ['partitioner'], ignoresKey: /^RoundRobinPartitioner$/ }],
    fatalSigns: /fenc/i,
    forbidsAbort: () => ['fatal'],
    fencesByGroup: ({ syntax }) => syntax[1]?.value.kind === 'call',
    phrases: {
      ...transactionPhrases(''),
      init: (producer) => `${producer}.init_transactions()`,
      rewind: (consumer) => [
        `for assigned in ${consumer}.assignment():`,
        `\tlast_commit = ${consumer}.committed(assigned)`,
        '\tif last_commit is None:',
        `\t\t${consumer}.seek_to_beginning(assigned)`,
        '\telse:',
        `\t\t${consumer}.seek(assigned, last_commit)`,
      ],
    },
  },
  extension: () => keywordExtension(kafkaPython, inInstalledVersion),
  intercept,
};

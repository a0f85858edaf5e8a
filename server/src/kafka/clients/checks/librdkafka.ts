import type { ClientChecks, Conflict } from './checks';
import {
  amount,
  consumerProtocolConflicts,
  idempotenceConflicts,
  isTransactional,
  refusedWithIdempotence,
} from './conflicts';

/** What every binding of librdkafka checks. */

const withinTransactionTimeout = (key: string, slack: number): Conflict => ({
  side: 'producer',
  key,
  against: ['transaction.timeout.ms', 'transactional.id'],
  must: 'not exceed the transaction timeout',
  holds: (given) =>
    isTransactional(given) && amount(given.explicit(key)) > amount(given.value('transaction.timeout.ms')) + slack,
});

const conflicts: readonly Conflict[] = [
  ...idempotenceConflicts(5),
  refusedWithIdempotence('queuing.strategy', 'be fifo', undefined, (strategy) => strategy === 'lifo'),
  refusedWithIdempotence('queue.buffering.backpressure.threshold', 'be 1', undefined, (limit) => amount(limit) > 1),
  {
    side: 'producer',
    key: 'enable.gapless.guarantee',
    against: [],
    must: 'be off without idempotence',
    idempotence: 'refused',
    holds: (given) =>
      given.explicit('enable.gapless.guarantee') === true &&
      given.value('enable.idempotence') === false &&
      given.value('transactional.id') === null,
  },
  withinTransactionTimeout('delivery.timeout.ms', 0),
  withinTransactionTimeout('socket.timeout.ms', 100),
  {
    side: 'producer',
    key: 'linger.ms',
    against: ['delivery.timeout.ms'],
    must: 'be shorter than the delivery timeout',
    holds: (given) => {
      const timeout = amount(given.explicit('delivery.timeout.ms'));
      return timeout > 0 && amount(given.explicit('linger.ms')) >= timeout;
    },
  },
  {
    side: 'consumer',
    key: 'max.poll.interval.ms',
    against: ['session.timeout.ms'],
    must: 'be at least the session timeout',
    holds: (given) =>
      given.explicit('group.protocol') !== 'consumer' &&
      amount(given.value('max.poll.interval.ms')) < amount(given.value('session.timeout.ms')),
  },
  ...consumerProtocolConflicts,
];

/** For a binding whose commit takes a timeout. Without one, the client itself retries until the outcome is known. */
export const forbidsAbortByTimeout: ClientChecks['forbidsAbort'] = ({ args }) =>
  args.length > 0 ? ['fatal', 'retriable'] : ['fatal'];

export const librdkafkaChecks = {
  conflicts,
  foreignKeys: [
    'key.serializer',
    'value.serializer',
    'key.deserializer',
    'value.deserializer',
    'max.block.ms',
    'buffer.memory',
    'max.request.size',
    'fetch.max.wait.ms',
    'default.api.timeout.ms',
    'partitioner.class',
    'interceptor.classes',
    'specific.avro.reader',
    'processing.guarantee',
  ],
  ignoredKeys: [
    { side: 'consumer', key: 'auto.commit.enable', instead: 'enable.auto.commit' },
    {
      side: 'consumer',
      key: 'max.poll.records',
      // librdkafka 2.15 added it, for share consumers. The Node clients are numbered apart, and those named here bundle older ones.
      acceptedFrom: {
        'Confluent.Kafka': [2, 15],
        'confluent-kafka': [2, 15],
        'confluent-kafka-go': [2, 15],
        'node-rdkafka': [3, 7],
        '@confluentinc/kafka-javascript': [1, 8],
      },
    },
  ],
  refusesBadValues: true,
  alsoAccepted: { acks: /^\d{1,3}$/ },
  synonyms: { none: 'error', yes: 'true', on: 'true', no: 'false', off: 'false', leader: '1' },
  dropsQueue: true,
  partitioners: [{ settings: ['partitioner', 'Partitioner'], ignoresKey: /^random$/i }],
  fatalSigns: /fatal|fenc/i,
  fencesByGroup: () => true,
} satisfies ClientChecks;

import type { ClientChecks } from './checks';
import { isWeak, refusedWithIdempotence } from './conflicts';
import { librdkafkaChecks } from './librdkafka';

/** KafkaJS ignores what it does not know, and has no fatal class of failure. */
export const kafkajsChecks: ClientChecks = {
  conflicts: [
    refusedWithIdempotence('acks', 'be -1', 'all', isWeak),
    {
      ...refusedWithIdempotence('retries', 'be at least 1', 5, () => true),
      holds: (given) => given.explicit('enable.idempotence') === true && given.explicit('retries') === 0,
    },
  ],
  isIdempotenceExperimental: true,
  dropsQueue: true,
  keepsRunning: true,
  fencesByGroup: () => false,
  phrases: { abortOwn: (transaction) => `await ${transaction}.abort();` },
};

/** For the same interface of Confluent's client too. */
export const nodeRdkafkaChecks: ClientChecks = {
  ...librdkafkaChecks,
  keepsRunning: true,
  deliveryListener: ['delivery-report'],
};

/** The KafkaJS-style wrapper works out the consumer's timeouts itself. */
export const confluentJsChecks: ClientChecks = {
  ...nodeRdkafkaChecks,
  conflicts: librdkafkaChecks.conflicts.filter(({ key }) => key !== 'max.poll.interval.ms'),
};

import type { Mode } from '../../server/src/report/verdict';

/** The prefixes that all languages share, each with the mode of its consumer. A producer has none. */
export const promisedModes: Readonly<Record<string, readonly Mode[]>> = {
  'kafka-at-least-once-store': ['at-least-once'],
  'kafka-at-least-once-commit': ['at-least-once'],
  'kafka-batch-commit': ['at-least-once'],
  'kafka-retry-dead-letter': ['at-least-once'],
  'kafka-at-most-once': ['at-most-once'],
  'kafka-effectively-once': ['effectively-once'],
  'kafka-listener-manual-ack': ['at-least-once'],
  'kafka-handler': ['at-least-once'],
  'kafka-inbox': ['at-least-once'],
  'kafka-avro-consumer': ['at-least-once'],
  'kafka-producer-idempotent': [],
  'kafka-producer-confirmed': [],
  'kafka-producer-transactional': [],
  'kafka-producer-at-most-once': [],
  'kafka-outbox-relay': [],
  'kafka-avro-producer': [],
};

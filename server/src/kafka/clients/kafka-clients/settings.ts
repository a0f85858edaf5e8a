import { isBefore, type Version } from '../../../frontends/java/build-files';
import type { SettingSpec } from '../profile';

const spelt = (...values: string[]) => Object.fromEntries(values.map((value) => [value, value]));

/** 3.0.0 and 3.1.0 declare it on, and do not apply it. */
const isIdempotentByDefault = (version: Version | undefined) =>
  !isBefore(version, 3, 0, 1) && (isBefore(version, 3, 1) || !isBefore(version, 3, 1, 1));

/** With no version, the defaults are those of every current one. */
export const settingsFor = (version: Version | undefined): SettingSpec[] => [
  {
    key: 'group.id',
    side: 'consumer',
    type: 'text',
    default: null,
    about:
      'Names the group under which offsets are committed. A new name has no offsets, so it starts by the reset policy.',
  },
  {
    key: 'enable.auto.commit',
    side: 'consumer',
    type: 'boolean',
    default: true,
    about:
      'Lets poll commit all that earlier polls handed over, and lets close commit all that was handed over, finished or not. There is no background timer.',
  },
  {
    key: 'auto.commit.interval.ms',
    side: 'consumer',
    type: 'number',
    default: 5000,
    about: 'How long poll waits between automatic commits. A crash repeats what was handled since the last one.',
  },
  {
    key: 'auto.offset.reset',
    side: 'consumer',
    type: 'text',
    default: 'latest',
    spellings: spelt('earliest', 'latest', 'none'),
    about:
      'Where to start when the group has no usable offset. With latest, records that are already in the topic are skipped.',
  },
  {
    key: 'isolation.level',
    side: 'consumer',
    type: 'text',
    default: 'read_uncommitted',
    spellings: spelt('read_committed', 'read_uncommitted'),
    about: 'Whether records of open and aborted transactions are hidden from this consumer. By default they are not.',
  },
  {
    key: 'max.poll.records',
    side: 'consumer',
    type: 'number',
    default: 500,
    about: 'The most records that one poll hands over. The position moves past all of them at once.',
  },
  {
    key: 'max.poll.interval.ms',
    side: 'consumer',
    type: 'number',
    default: 300_000,
    about:
      'The longest time between two polls. After it the consumer is put out of its group, and its records go to another member.',
  },
  {
    key: 'acks',
    side: 'producer',
    type: 'text',
    default: isBefore(version, 3) ? '1' : 'all',
    spellings: { ...spelt('0', '1', 'all'), '-1': 'all' },
    about:
      'How many replicas must have a record before its send succeeds. From 3.0, anything but all also turns idempotence off.',
  },
  {
    key: 'enable.idempotence',
    side: 'producer',
    type: 'boolean',
    default: isIdempotentByDefault(version),
    about:
      'Lets the broker drop the duplicates that this producer’s own retries make. It does not cover a second send by your code.',
  },
  {
    key: 'retries',
    side: 'producer',
    type: 'number',
    default: isBefore(version, 2, 1) ? 0 : 2 ** 31 - 1,
    about:
      'How often a failed send is tried again, within delivery.timeout.ms. Without idempotence a retry can duplicate or reorder.',
  },
  {
    key: 'max.in.flight.requests.per.connection',
    side: 'producer',
    type: 'number',
    default: 5,
    about: 'How many requests may await an answer at once. Idempotence allows five at most.',
  },
  {
    key: 'request.timeout.ms',
    side: 'producer',
    type: 'number',
    default: 30_000,
    about:
      'How long one request may wait for the broker’s answer before it is retried. delivery.timeout.ms must allow for one.',
  },
  {
    key: 'delivery.timeout.ms',
    side: 'producer',
    type: 'number',
    default: 120_000,
    about:
      'How long a record may take, retries included, before its send fails. The failure reaches only the future and the callback.',
  },
  {
    key: 'linger.ms',
    side: 'producer',
    type: 'number',
    default: isBefore(version, 4) ? 0 : 5,
    about:
      'How long a record waits in the buffer for others to join it. A process that ends meanwhile loses it. The default was 0 before 4.0.',
  },
  {
    key: 'transactional.id',
    side: 'producer',
    type: 'text',
    default: null,
    about:
      'Makes the producer transactional. A producer that initialises with this id fences every earlier one that has it.',
  },
  {
    key: 'transaction.timeout.ms',
    side: 'producer',
    type: 'number',
    default: 60_000,
    about:
      'How long a transaction may stay open before the broker aborts it. Readers of committed records wait behind it until then.',
  },
];

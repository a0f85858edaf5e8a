import type { ClientProfile, SettingSpec } from './profile';

/** What every binding of librdkafka shares. */

const spellings = (meanings: Record<string, string>): Record<string, string> =>
  Object.fromEntries(
    Object.entries(meanings).flatMap(([value, names]) => names.split(' ').map((name) => [name, value])),
  );

const settings: readonly SettingSpec[] = [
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
      'Lets a background timer commit the stored offsets, whatever your code is doing at that moment. Closing the consumer commits them too.',
  },
  {
    key: 'enable.auto.offset.store',
    side: 'consumer',
    type: 'boolean',
    default: true,
    about: 'Stores each offset as its record is handed to you, before any work. Turn it off to store offsets yourself.',
  },
  {
    key: 'auto.commit.interval.ms',
    side: 'consumer',
    type: 'number',
    default: 5000,
    about:
      'How often the timer commits. A crash repeats what was stored since the last commit. 0 stops the timer, but closing still commits.',
  },
  {
    key: 'auto.offset.reset',
    side: 'consumer',
    type: 'text',
    default: 'latest',
    spellings: spellings({ earliest: 'earliest smallest beginning', latest: 'latest largest end', error: 'error' }),
    about:
      'Where to start when the group has no usable offset. With latest, records that are already in the topic are skipped.',
  },
  {
    key: 'isolation.level',
    side: 'consumer',
    type: 'text',
    default: 'read_committed',
    spellings: spellings({ read_committed: 'read_committed', read_uncommitted: 'read_uncommitted' }),
    about: 'Whether records of open and aborted transactions are hidden from this consumer.',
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
    key: 'session.timeout.ms',
    side: 'consumer',
    type: 'number',
    default: 45_000,
    about: 'How long the group waits for a silent member before it hands that member’s partitions to others.',
  },
  {
    key: 'enable.idempotence',
    side: 'producer',
    type: 'boolean',
    default: false,
    about:
      'Lets the broker discard the client’s own retries, so that they neither duplicate nor reorder. A transactional id turns it on.',
  },
  {
    key: 'acks',
    aliases: ['request.required.acks'],
    side: 'producer',
    type: 'text',
    default: 'all',
    spellings: spellings({ all: 'all -1', 0: '0', 1: '1' }),
    about: 'Who must have a record before it counts as sent: nobody (0), the leader (1), or all replicas in sync.',
  },
  {
    key: 'retries',
    aliases: ['message.send.max.retries'],
    side: 'producer',
    type: 'number',
    default: 2_147_483_647,
    about: 'How often a failed send is tried again. Without idempotence, a retry can write the record twice.',
  },
  {
    key: 'max.in.flight.requests.per.connection',
    aliases: ['max.in.flight'],
    side: 'producer',
    type: 'number',
    default: 1_000_000,
    about: 'How many requests may be unanswered at once. Idempotence allows at most 5.',
  },
  {
    key: 'delivery.timeout.ms',
    aliases: ['message.timeout.ms'],
    side: 'producer',
    type: 'number',
    default: 300_000,
    about: 'How long a record is retried before its send fails. 0 means no limit.',
  },
  {
    key: 'linger.ms',
    aliases: ['queue.buffering.max.ms'],
    side: 'producer',
    type: 'number',
    default: 5,
    about: 'How long a record waits in the local queue for others to share its request.',
  },
  {
    key: 'transactional.id',
    side: 'producer',
    type: 'text',
    default: null,
    about: 'Enables transactions. A producer that starts with this id fences the one that had it before.',
  },
  {
    key: 'transaction.timeout.ms',
    side: 'producer',
    type: 'number',
    default: 60_000,
    about: 'How long a transaction may stay open before the broker aborts it.',
  },
];

/** The stored and the invalid offset: a start from either resumes from the group's commit. */
export const resumingOffsets = [-1000, -1001];

export const librdkafka = {
  settings,
  deciding: ['enable.auto.commit', 'enable.auto.offset.store'],
  mechanics: (setting) => ({
    autoCommit: setting('enable.auto.commit') ? 'timer' : 'off',
    storesOnHandOver: setting('enable.auto.offset.store') === true,
    storeThrows: setting('enable.auto.offset.store') === true,
  }),
  pollSkipsBadRecord: true,
} satisfies Partial<ClientProfile>;

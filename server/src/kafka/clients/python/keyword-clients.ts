import type { Primitive } from '../../../ir/ir';
import { anyOf } from '../../../engine/library/table';
import { librdkafka } from '../librdkafka';
import type { CallSpec, ClientProfile, Mechanics, Phrases, SettingSpec } from '../profile';
import { everyFailure, inert, usualCalls } from '../tables';
import { python } from './common';
import { iterateConsumer } from './keyword-calls';

/** aiokafka grew out of kafka-python, and the two still share their keywords and most of their calls. */

const defaults: Record<string, Primitive> = {
  'group.id': null,
  'enable.auto.commit': true,
  'auto.commit.interval.ms': 5000,
  'auto.offset.reset': 'latest',
  'isolation.level': 'read_uncommitted',
  'max.poll.interval.ms': 300_000,
  'enable.idempotence': false,
  acks: '1',
  'linger.ms': 0,
  'transactional.id': null,
};

const group: Partial<SettingSpec> = {
  about:
    'Names the group under which offsets are committed. Without one, which is the default, nothing is committed at all.',
};
const reset: Partial<SettingSpec> = {
  spellings: { earliest: 'earliest', smallest: 'earliest', latest: 'latest', largest: 'latest', none: 'none' },
};

/** Each of Kafka's keys that the client has is a keyword, with underscores for its dots. */
export function keywordSettings(own: Record<string, Partial<SettingSpec>>): SettingSpec[] {
  const changes: Record<string, Partial<SettingSpec>> = { 'group.id': group, 'auto.offset.reset': reset, ...own };
  return librdkafka.settings
    .filter(({ key }) => key in defaults || key in changes)
    .map((spec) => ({
      ...spec,
      aliases: [],
      property: spec.key.replaceAll('.', '_'),
      default: spec.key in defaults ? (defaults[spec.key] ?? null) : spec.default,
      ...changes[spec.key],
    }));
}

export const committingBy =
  (how: Mechanics['autoCommit']): ClientProfile['mechanics'] =>
  (setting) => ({
    autoCommit: setting('enable.auto.commit') && setting('group.id') ? how : 'off',
    storesOnHandOver: true,
    storeThrows: false,
    isGroupless: !setting('group.id'),
  });

export const consumerCalls: Record<string, CallSpec> = {
  commit: {
    role: 'commit',
    bare: 'position',
    about:
      'With no argument, commits all that has been handed over: one record at a time in a loop over the consumer, but the whole of a polled batch. Offsets are taken as given, so add 1.',
  },
  subscribe: usualCalls.subscribe,
  assign: {
    role: 'assign',
    about: 'Takes partitions without joining the group. Offsets are still committed if there is a group_id.',
  },
  seek: { role: 'seek', about: 'Changes which record is read next, and so what the next commit sends.' },
  seek_to_beginning: { role: 'seek' },
  seek_to_end: { role: 'seek' },
  position: usualCalls.position,
  __next__: { role: 'poll' },
  __exit__: { role: 'close' },
  ...inert(
    '__enter__ __iter__ __aiter__ unsubscribe subscription assignment pause resume paused committed topics partitions_for_topic highwater last_stable_offset beginning_offsets end_offsets offsets_for_times metrics bootstrap_connected group_metadata',
  ),
};

export function phrasesOf(module: string, prefix: '' | 'await ', close: string): Phrases {
  const commit = (consumer: string) => `${prefix}${consumer}.commit()`;
  return {
    commit,
    commitBatch: commit,
    commitEach: commit,
    commitCoversPoll: true,
    seek: (consumer, record) => [
      `from ${module} import TopicPartition`,
      `${consumer}.seek(TopicPartition(${record}.topic, ${record}.partition), ${record}.offset)`,
    ],
    close: (consumer) => `${prefix}${consumer}.${close}()`,
    next: (offset) => `${offset} + 1`,
    resume: '',
  };
}

export const keywordClient = {
  ...python,
  deciding: ['enable.auto.commit', 'group.id'],
  offsets: { named: {}, resuming: [] },
  failures: [
    { type: anyOf('KafkaError'), catches: everyFailure },
    {
      type: anyOf('ProducerFenced(Error)? OutOfOrderSequenceNumber(Error)? TransactionalIdAuthorizationFailed(Error)?'),
      catches: ['fatal'],
    },
    { type: anyOf('KafkaTimeoutError MessageSizeTooLargeError'), catches: ['send'] },
    { type: anyOf('CommitFailedError IllegalStateError RebalanceInProgressError'), catches: ['offset'] },
    {
      type: anyOf(
        'NoBrokersAvailable KafkaConnectionError ConsumerStoppedError OffsetOutOfRangeError GroupCoordinatorNotAvailableError UnknownTopicOrPartitionError',
      ),
      catches: [],
    },
  ],
  iterate: iterateConsumer,
} satisfies Partial<ClientProfile>;

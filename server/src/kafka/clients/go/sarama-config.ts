import type { Client } from '../../model/client';
import { allocate } from '../../../engine/evaluate/construction';
import type { Evaluator } from '../../../engine/evaluate/evaluator';
import type { Intent } from '../../../report/intent';
import type { Primitive } from '../../../ir/ir';
import { Obj } from '../../../engine/values';
import type { Span } from '../../../report/span';
import { getOrInsert } from '../../../support/memo';
import type { ClientChecks, Conflict } from '../checks/checks';
import { amount, IN_FLIGHT, isTransactional, isWeak } from '../checks/conflicts';
import type { SettingSpec } from '../profile';
import {
  acksSetting,
  enumOf,
  groupSetting,
  isolationSetting,
  partitionerSetting,
  resetSetting,
  transactionalIdSetting,
} from './settings';

/** sarama's one config, whose settings are fields of nested structs. */

export const GROUP = 'the group id';
/** Set beside the config's own fields where a `SyncProducer` is made from it. */
export const IS_SYNC = 'is for a SyncProducer';
const PARTITIONER = 'Producer.Partitioner';
const RETURNS_ERRORS = 'producer.return.errors';
const RETURNS_SUCCESSES = 'producer.return.successes';

export const settings: readonly SettingSpec[] = [
  groupSetting(GROUP),
  {
    key: 'enable.auto.commit',
    property: 'Consumer.Offsets.AutoCommit.Enable',
    side: 'consumer',
    type: 'boolean',
    default: true,
    about: 'Lets a timer commit the offsets that the code has marked. Reading marks nothing.',
  },
  {
    ...resetSetting('Consumer.Offsets.Initial', 'latest'),
    enum: enumOf('sarama', ['OffsetOldest', -2, 'earliest'], ['OffsetNewest', -1, 'latest']),
  },
  {
    ...isolationSetting('Consumer.IsolationLevel'),
    enum: enumOf('sarama', ['ReadUncommitted', 0, 'read_uncommitted'], ['ReadCommitted', 1, 'read_committed']),
  },
  {
    ...acksSetting('Producer.RequiredAcks', '1'),
    enum: enumOf('sarama', ['NoResponse', 0, '0'], ['WaitForLocal', 1, '1'], ['WaitForAll', -1, 'all']),
  },
  {
    key: 'retries',
    property: 'Producer.Retry.Max',
    side: 'producer',
    type: 'number',
    default: 3,
    about: 'How often a failed send is tried again. Without idempotence, a retry can write the record twice.',
  },
  {
    key: 'enable.idempotence',
    property: 'Producer.Idempotent',
    side: 'producer',
    type: 'boolean',
    default: false,
    about: 'Lets the broker discard the client’s own retries. It needs WaitForAll, and Net.MaxOpenRequests of 1.',
  },
  {
    key: IN_FLIGHT,
    property: 'Net.MaxOpenRequests',
    side: 'producer',
    type: 'number',
    default: 5,
    about: 'How many requests may be unanswered at once. Idempotence allows only 1.',
  },
  {
    key: RETURNS_SUCCESSES,
    property: 'Producer.Return.Successes',
    isOwn: true,
    side: 'producer',
    type: 'boolean',
    default: false,
    about:
      'Reports each delivery. A SyncProducer cannot be made without it; on an AsyncProducer, Successes() must then be read.',
  },
  {
    key: RETURNS_ERRORS,
    property: 'Producer.Return.Errors',
    isOwn: true,
    side: 'producer',
    type: 'boolean',
    default: true,
    about: 'Reports each failed delivery. On an AsyncProducer, Errors() must then be read, or the producer blocks.',
  },
  partitionerSetting(PARTITIONER),
  transactionalIdSetting('Producer.Transaction.ID'),
];

const paths = settings.flatMap(({ property }) => property ?? []);

/** Each nested struct shares its fields' cells with the config, which holds them under their whole paths. */
export function newConfig(ev: Evaluator, at: Span, from: string | undefined): Obj {
  const config = allocate(ev, { name: 'Config', args: [], from }, undefined, at);
  const sections = new Map([['', config]]);
  for (const path of paths.filter((each) => each.includes('.'))) {
    const names = path.split('.');
    let section = config;
    for (let depth = 1; depth < names.length; depth++)
      section = getOrInsert(sections, names.slice(0, depth).join('.'), () => new Obj({ at, isService: true }));
    section.fields.set(names.at(-1) ?? '', ev.cellOf(config, path));
  }
  for (const [prefix, section] of sections)
    section.native = { member: (name) => sections.get(prefix ? `${prefix}.${name}` : name) };
  // `audit := *config`
  const copy = (_: Evaluator, copiedAt: Span) => {
    const other = newConfig(ev, copiedAt, from);
    return (ev.copyFields(config, other), other);
  };
  config.native = { ...config.native, copy };
  return config;
}

/** The config that each client was given, by the name that its caller has for it. */
export const configNames = new WeakMap<Client, { readonly name: string; readonly at: Span }>();

export function changeSetting(client: Client, key: string, value: string | number | boolean): Intent[] | undefined {
  const [setting, given] = [client.settings.get(key), configNames.get(client)];
  if (!setting || setting.written || !given) return undefined;
  const member = setting.spec.enum?.members.find((each) => each[2] === value)?.[0];
  const text = member ? `sarama.${member}` : JSON.stringify(value);
  return [{ to: 'insertBefore', at: given.at, lines: [`${given.name}.${setting.spec.property ?? key} = ${text}`] }];
}

/** Nothing is adjusted for the user, so a default conflicts as much as a value that is written out. */
const needed = (
  key: string,
  must: string,
  instead: Conflict['instead'],
  isRefused: (value: Primitive | undefined) => boolean,
): Conflict => ({
  side: 'producer',
  key,
  must,
  instead,
  idempotence: 'refused',
  against: ['enable.idempotence'],
  holds: (given) => given.value('enable.idempotence') === true && isRefused(given.value(key)),
});

export const checks: ClientChecks = {
  conflicts: [
    {
      side: 'producer',
      key: RETURNS_SUCCESSES,
      against: [],
      must: 'be true for a SyncProducer',
      instead: true,
      holds: (given) => given.explicit(IS_SYNC) === true && given.value(RETURNS_SUCCESSES) === false,
    },
    needed('acks', 'be WaitForAll', 'all', isWeak),
    needed('retries', 'be at least 1', 3, (retries) => retries === 0),
    needed(IN_FLIGHT, 'be 1', 1, (limit) => amount(limit) > 1),
    {
      side: 'producer',
      key: 'enable.idempotence',
      must: 'be on',
      instead: true,
      idempotence: 'refused',
      against: ['transactional.id'],
      holds: (given) => isTransactional(given) && given.value('enable.idempotence') === false,
    },
  ],
  partitioners: [
    {
      settings: [PARTITIONER],
      ignoresKey: /^New(?:Random|RoundRobin)Partitioner$/,
      hashing: (client = 'sarama') => `${client}.NewHashPartitioner`,
    },
  ],
  session: { call: 'Consume', hooks: ['Setup', 'Cleanup'], onceOnly: ['close', 'Done'] },
  reportChannels: [
    {
      call: 'Successes',
      key: RETURNS_SUCCESSES,
      drain: (producer) => ['go func() {', `\tfor range ${producer}.Successes() {`, '\t}', '}()'],
    },
    {
      call: 'Errors',
      key: RETURNS_ERRORS,
      drain: (producer) => [
        'go func() {',
        `\tfor failure := range ${producer}.Errors() {`,
        '\t\tlog.Printf("not delivered: %v", failure)',
        '\t}',
        '}()',
      ],
    },
  ],
  forbidsAbort: () => ['fatal'],
  fatalSigns: /fatal|fenc|Abortable/i,
  fencesByGroup: ({ name }) => name.endsWith('WithGroupMetadata'),
};

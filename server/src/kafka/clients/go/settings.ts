import type { SettingSpec } from '../profile';

/** The settings that several Go clients have, each under a name of its own. */

export const enumOf = (type: string, ...members: NonNullable<SettingSpec['enum']>['members']): SettingSpec['enum'] => ({
  type,
  members,
});

export const groupSetting = (property: string): SettingSpec => ({
  key: 'group.id',
  property,
  side: 'consumer',
  type: 'text',
  default: null,
  about: 'Names the group under which offsets are committed. Without one, nothing is ever committed.',
});

export const resetSetting = (property: string, byDefault: string): SettingSpec => ({
  key: 'auto.offset.reset',
  property,
  side: 'consumer',
  type: 'text',
  default: byDefault,
  about: 'Where a group with no offset starts. From the newest, records that are already in the topic are skipped.',
});

export const isolationSetting = (property: string, caveat = ''): SettingSpec => ({
  key: 'isolation.level',
  property,
  side: 'consumer',
  type: 'text',
  default: 'read_uncommitted',
  about: `Whether records of open and aborted transactions are hidden from this consumer. ${caveat}`.trimEnd(),
});

export const acksSetting = (property: string, byDefault: string): SettingSpec => ({
  key: 'acks',
  property,
  side: 'producer',
  type: 'text',
  default: byDefault,
  about: 'Who must have a record before it counts as sent: nobody, the leader, or all replicas in sync.',
});

export const transactionalIdSetting = (property: string): SettingSpec => ({
  key: 'transactional.id',
  property,
  side: 'producer',
  type: 'text',
  default: null,
  about: 'Enables transactions. A producer that starts with this id fences the one that had it before.',
});

export const partitionerSetting = (property: string): SettingSpec => ({
  key: 'partitioner',
  property,
  isOwn: true,
  side: 'producer',
  type: 'text',
  default: null,
  about: 'Picks the partition of each record. Only one that hashes the key keeps the records of a key in order.',
});

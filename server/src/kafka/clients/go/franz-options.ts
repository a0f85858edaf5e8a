import type { Client } from '../../model/client';
import { topicsIn } from '../../model/consumer-calls';
import type { Region } from '../../../engine/cells';
import { allocate } from '../../../engine/evaluate/construction';
import type { Evaluator } from '../../../engine/evaluate/evaluator';
import type { Call } from '../../../engine/extension';
import type { Intent } from '../../../report/intent';
import type { Primitive } from '../../../ir/ir';
import { lineageOf, literal, nothing, Obj, objectsOf, type Value } from '../../../engine/values';
import type { ClientChecks, Conflict } from '../checks/checks';
import { isTransactional, isWeak } from '../checks/conflicts';
import type { SettingSpec } from '../profile';
import { rowOf } from '../../../support/rows';
import type { PackageFunction } from './package';
import {
  acksSetting,
  groupSetting,
  isolationSetting,
  partitionerSetting,
  resetSetting,
  transactionalIdSetting,
} from './settings';

/** franz-go's settings, each of which is a call among the arguments of a constructor. */

export const COMMIT = 'enable.auto.commit';
export const GREEDY = 'enable.auto.offset.store';
export const MARKS = 'auto.commit.marks';
export const PARTITIONER = 'RecordPartitioner';
const waysToCommit = [COMMIT, GREEDY, MARKS];

const AUTO_COMMIT = 'auto commit';

export const settings: readonly SettingSpec[] = [
  groupSetting('ConsumerGroup'),
  {
    key: COMMIT,
    property: AUTO_COMMIT,
    side: 'consumer',
    type: 'boolean',
    default: true,
    about: 'Unless it is disabled, a timer commits what the poll before the last one returned.',
  },
  {
    key: GREEDY,
    property: 'GreedyAutoCommit',
    side: 'consumer',
    type: 'boolean',
    default: false,
    about: 'Makes the timer commit all that has been polled, finished or not.',
  },
  {
    key: MARKS,
    property: 'AutoCommitMarks',
    side: 'consumer',
    type: 'boolean',
    default: false,
    about: 'Makes the timer commit only what the code has marked. Without it, marking does nothing.',
  },
  resetSetting('ConsumeResetOffset', 'earliest'),
  isolationSetting('FetchIsolationLevel'),
  acksSetting('RequiredAcks', 'all'),
  {
    key: 'enable.idempotence',
    property: 'idempotent writing',
    side: 'producer',
    type: 'boolean',
    default: true,
    about: 'Unless it is disabled, the broker discards the client’s own retries.',
  },
  partitionerSetting(PARTITIONER),
  transactionalIdSetting('TransactionalID'),
];

/** Options without an argument: the key, and the value that they give it. */
const switches: Readonly<Record<string, readonly [string, boolean]>> = {
  DisableAutoCommit: [COMMIT, false],
  GreedyAutoCommit: [GREEDY, true],
  AutoCommitMarks: [MARKS, true],
  DisableIdempotentWrite: ['enable.idempotence', false],
};

/** Calls that only name a value. */
const values: Readonly<Record<string, Primitive>> = {
  ReadCommitted: 'read_committed',
  ReadUncommitted: 'read_uncommitted',
  AllISRAcks: 'all',
  LeaderAck: '1',
  NoAck: '0',
};

export const valueFunctions: Record<string, PackageFunction> = {
  ...Object.fromEntries(
    Object.entries(values).map(([name, value]): [string, PackageFunction] => [name, (_, { at }) => literal(value, at)]),
  ),
  NewOffset: (_, { at }) => {
    const start = ({ name, at: place }: Call) =>
      name === 'AtStart' ? literal('earliest', place) : name === 'AtEnd' ? literal('latest', place) : undefined;
    return new Obj({ at, native: { call: start } });
  },
};

/** Each option, with the code that must run for it to be given. */
const options = new WeakMap<Obj, { readonly call: Call; readonly region: Region }>();

export function noteOption(ev: Evaluator, call: Call, option: Value): void {
  if (option.kind === 'object') options.set(option, { call, region: ev.region });
}

interface Options {
  readonly config: Obj;
  /** The options that are no settings, by name. */
  readonly calls: ReadonlyMap<string, Call>;
  readonly topics: readonly string[];
}

export function optionsOf(ev: Evaluator, { args, at }: Call): Options {
  const config = allocate(ev, undefined, undefined, at);
  const calls = new Map<string, Call>();
  const add = (value: Value, list?: Obj): void => {
    for (const object of new Set(objectsOf(value))) {
      const option = options.get(object);
      if (object.home && object.collection) object.collection.added.forEach((each) => void add(each, object));
      else if (!option && !lineageOf(object).some(({ module }) => module?.includes('franz-go')))
        config.unseen ??= object.unseen ?? ev.quote(at);
      if (!option) continue;
      const { call, region } = option;
      const [key, switched] = rowOf(switches, call.name) ?? [];
      const name = settings.find(
        (spec) => spec.key === key || spec.property === call.name.replace('ConsumeStart', 'ConsumeReset'),
      )?.property;
      const isSure = region.effective.state === 'open' || list?.home?.isWithin(region.effective) === true;
      const given = switched === undefined ? (call.args[0] ?? nothing) : literal(switched, call.at);
      const place = { at: call.at, keyAt: call.at, valueAt: call.syntax[0]?.value.at };
      if (name)
        ev.cellOf(config, name).define({ ...place, site: call.at, value: given, region: isSure ? ev.region : region });
      calls.set(call.name, call);
    }
  };
  for (const arg of args) add(arg);
  if (config.fields.get('TransactionalID')?.reaching().isSure)
    ev.cellOf(config, AUTO_COMMIT).define({ site: config, value: literal(false), region: ev.region });
  return { config, calls, topics: calls.get('ConsumeTopics')?.args.flatMap((arg) => topicsIn(arg)) ?? [] };
}

function optionFor(key: string, value: Primitive): string | undefined {
  const [switched] = Object.entries(switches).find(([, each]) => each[0] === key && each[1] === value) ?? [];
  const [named] = Object.entries(values).find(([, each]) => each === value) ?? [];
  const spec = settings.find((each) => each.key === key);
  if (key === 'auto.offset.reset')
    return `kgo.ConsumeResetOffset(kgo.NewOffset().${value === 'earliest' ? 'AtStart' : 'AtEnd'}())`;
  if (spec?.type === 'boolean') return switched && `kgo.${switched}()`;
  return `kgo.${spec?.property ?? key}(${named ? `kgo.${named}()` : JSON.stringify(value)})`;
}

/** The three ways of committing exclude each other, so a new one takes the place of the old. */
export function changeSetting(
  { settings: given, origin }: Client,
  key: string,
  value: Primitive,
): Intent[] | undefined {
  const rivals = waysToCommit.includes(key) ? waysToCommit : [key];
  const [old] = rivals.flatMap((each) => given.get(each)?.written?.definition.at ?? []);
  // Stored offsets are committed only where they are marks.
  const needsMarks = key === GREEDY || (key === COMMIT && value === true);
  const text = needsMarks ? optionFor(MARKS, true) : optionFor(key, value);
  if (old) return [text === undefined ? { to: 'remove', at: old } : { to: 'replace', at: old, text }];
  return text === undefined ? [] : [{ to: 'addEntry', at: origin.at, name: '', value: text, isKey: false }];
}

const exclusive = (key: string, rival: string, rivalValue: boolean): Conflict => ({
  side: 'consumer',
  key,
  against: [rival],
  must: 'be left out',
  holds: (given) => given.explicit(key) === true && given.explicit(rival) === rivalValue,
});

export const conflicts: ClientChecks['conflicts'] = [
  {
    side: 'producer',
    key: 'acks',
    against: [],
    instead: 'all',
    idempotence: 'refused',
    must: 'be AllISRAcks, unless idempotent writing is disabled',
    holds: (given) => isWeak(given.explicit('acks')) && given.value('enable.idempotence') === true,
  },
  {
    side: 'producer',
    key: 'enable.idempotence',
    against: ['transactional.id'],
    must: 'stay on',
    idempotence: 'refused',
    holds: (given) => isTransactional(given) && given.explicit('enable.idempotence') === false,
  },
  exclusive(GREEDY, COMMIT, false),
  exclusive(MARKS, COMMIT, false),
  exclusive(GREEDY, MARKS, true),
];

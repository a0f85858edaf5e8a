import { sectionFor } from '../../../frontends/java/print-settings';
import { isYaml, type Property } from '../../../frontends/java/settings-files';
import { originOf } from '../../../models/jvm/spring/binding';
import type { Environment } from '../../../models/jvm/spring/environment';
import type { Evaluator } from '../../../engine/evaluate/evaluator';
import type { Intent } from '../../../report/intent';
import { newList } from '../../../engine/library/collections';
import { literal, nothing, textOf, type Obj, type Value } from '../../../engine/values';
import type { Span } from '../../../report/span';
import type { Side } from '../profile';

/** What Spring Boot makes of the keys under `spring.kafka`. */

export const PREFIX = 'spring.kafka';
export const ISOLATION = 'isolation.level';

/** For each key of the client that has one, Boot's own name for it. */
export const typedKeys: Record<Side, Record<string, string | undefined>> = {
  consumer: {
    'group.id': 'group-id',
    'enable.auto.commit': 'enable-auto-commit',
    'auto.commit.interval.ms': 'auto-commit-interval',
    'auto.offset.reset': 'auto-offset-reset',
    [ISOLATION]: 'isolation-level',
    'max.poll.interval.ms': 'max-poll-interval',
    'max.poll.records': 'max-poll-records',
    'key.deserializer': 'key-deserializer',
    'value.deserializer': 'value-deserializer',
  },
  producer: {
    acks: 'acks',
    retries: 'retries',
    'transactional.id': 'transaction-id-prefix',
    'value.serializer': 'value-serializer',
  },
};

export const pathOf = (side: Side, key: string): string =>
  `${PREFIX}.${side}.${typedKeys[side][key] ?? `properties.${key}`}`;

/** The configs that come from the settings files alone, with the file that takes new keys. */
const homes = new WeakMap<Obj, string | undefined>();

export const addingKey = (file: string | undefined, name: string, value: string): Intent[] | undefined =>
  file === undefined ? undefined : [{ to: 'addEntry', at: { file, start: 0, end: 0 }, name, value, isKey: true }];

export const addingTo = (config: Obj | undefined, side: Side, key: string, value: string): Intent[] | undefined =>
  addingKey(config && homes.get(config), pathOf(side, key), value);

export function inheritHome(from: Obj, to: Obj): void {
  if (homes.has(from)) homes.set(to, homes.get(from));
}

/** A side's section, or the nearest one around it, where findings about what it lacks go. */
export function sectionAt({ index }: Evaluator, environment: Environment, side: Side): Span | undefined {
  const [first] = environment.under(`${PREFIX}.${side}`);
  const file = first?.property.keyAt.file ?? environment.baseFile;
  if (file === undefined) return undefined;
  if (first && !isYaml(file)) return first.property.keyAt;
  return sectionFor(file, index.modules.text(file), `${PREFIX}.${side}.*`);
}

const units: Record<string, number | undefined> = { ms: 1, s: 1e3, m: 6e4, h: 36e5, d: 864e5 };

/** Boot takes `30m` and `PT30M` for a number of milliseconds. */
function asSetting(key: string, value: Value): Value {
  const [, amount, unit = ''] = /^(?:pt)?(\d+)(ms|[smhd])$/.exec(textOf(value)?.toLowerCase() ?? '') ?? [];
  const length = key.endsWith('.ms') ? units[unit] : undefined;
  return length && value.kind === 'literal' ? literal(Number(amount) * length, value.at) : value;
}

/** From low to high: the shared properties, the typed keys, the side's own properties. */
export function bootConfig(ev: Evaluator, environment: Environment, side: Side, at: Span, isForBoot = false): Obj {
  const config = newList(ev, at, { isKeyed: true });
  const write = (key: string, property: Property | undefined) =>
    property &&
    void ev.writeMember(config, key, asSetting(key, environment.valueOf(property.name) ?? nothing), originOf(property));
  // The typed isolation level has a default, which always overwrites the shared one.
  for (const { rest, property } of environment.under(`${PREFIX}.properties`))
    if (rest !== ISOLATION) write(rest, property);
  // Boot gives the prefix to its own factory, and leaves it out of the properties that it builds for others.
  const keys = Object.keys(typedKeys[side]).filter((key) => isForBoot || key !== 'transactional.id');
  for (const key of keys) write(key, environment.find(pathOf(side, key))[0]);
  for (const { rest, property } of environment.under(`${PREFIX}.${side}.properties`)) write(rest, property);
  homes.set(config, environment.baseFile);
  return Object.assign(config, { at: undefined, unseen: environment.hidden });
}

/** What `buildStreamsProperties` gives. */
export function bootStreamsConfig(ev: Evaluator, environment: Environment, at: Span): Obj {
  const config = newList(ev, at, { isKeyed: true });
  const ids = environment
    .find(`${PREFIX}.streams.application-id`)
    .map((property) => ({ rest: 'application.id', property }));
  for (const { rest, property } of [
    ...environment.under(`${PREFIX}.properties`),
    ...ids,
    ...environment.under(`${PREFIX}.streams.properties`),
  ])
    ev.writeMember(config, rest, environment.valueOf(property.name) ?? nothing, originOf(property));
  return Object.assign(config, { at: undefined, unseen: environment.hidden });
}

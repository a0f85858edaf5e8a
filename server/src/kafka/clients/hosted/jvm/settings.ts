import { literal, Obj, textOf } from '../../../../engine/values';
import type { Version } from '../../../../frontends/java/build-files';
import { relaxed } from '../../../../frontends/java/settings-files';
import type { Span } from '../../../../report/span';
import type { Project } from '../../../model/hosted/description';
import { Layer, type Given } from '../../../model/hosted/layers';
import { kafkaClients } from '../../kafka-clients/profile';
import type { ClientProfile, SettingSpec, Side } from '../../profile';

/** What the descriptions of the JVM's frameworks share in reading settings. */

export const clientKeys = (side: Side): string[] =>
  kafkaClients.settings.flatMap((spec) => (spec.side === side ? spec.key : []));

/** The layer's settings under any spelling that Spring and Micronaut take: `ackMode`, `ack-mode` or `ACK_MODE`. */
export function relaxedOnly(layer: Layer, names: Readonly<Record<string, string>>): Layer {
  const spelt = (name: string) => [...layer.entries.keys()].find((each) => relaxed(each) === relaxed(name)) ?? name;
  return layer.only(Object.fromEntries(Object.entries(names).map(([name, key]) => [spelt(name), key])));
}

/** The first of these keys that the settings files have. */
export function givenAt(project: Project, ...keys: string[]): Given | undefined {
  const givens = keys.map((key) => {
    const dot = key.lastIndexOf('.');
    const entries = [...project.under(key.slice(0, dot)).entries];
    return entries.find(([name]) => relaxed(name) === relaxed(key.slice(dot + 1)))?.[1];
  });
  return givens.find(Boolean);
}

export const textAt = (project: Project, ...keys: string[]): string | undefined =>
  textOf(givenAt(project, ...keys)?.value);

/** A setting as the last layer that has it gives it. */
export function givenIn(layers: readonly Layer[], key: string): Given | undefined {
  const givens = layers.flatMap((layer) =>
    Object.entries(layer.traits.names ?? {}).flatMap(([name, each]) => (each === key ? (layer.get(name) ?? []) : [])),
  );
  return givens.at(-1);
}

/** What the framework gives the client where the user does not. */
export const byFramework = (key: string, value: string): Layer =>
  Layer.of({ [key]: { value: literal(value) } }).only([key]);

export const groupForOneRun = (at: Span): Layer =>
  Layer.of({ 'group.id': { value: new Obj({ at, randomAt: at }), at } }).only(['group.id']);

/** Of the first of these artifacts or variables that has one. */
export const firstVersion = (project: Project, ...names: string[]): Version | undefined =>
  names.map((name) => project.version(name)).find(Boolean);

export const bootVersion = (project: Project): Version | undefined =>
  firstVersion(
    project,
    'spring-boot-starter-parent',
    'spring-boot-dependencies',
    'org.springframework.boot',
    'spring-boot.version',
  );

export const ownSetting = (
  key: string,
  side: Side,
  fallback: boolean | number | string | null,
  about: string,
): SettingSpec => ({
  key,
  side,
  type: typeof fallback === 'boolean' ? 'boolean' : typeof fallback === 'number' ? 'number' : 'text',
  default: fallback,
  about,
});

/** The framework always names a group, commits by itself, and keeps its producers out of the code's reach. */
export const runByFramework: Pick<ClientProfile, 'calls' | 'deciding' | 'mechanics'> = {
  calls: { consumer: kafkaClients.calls.consumer, producer: {} },
  deciding: [],
  mechanics: () => ({ autoCommit: 'off', storesOnHandOver: true, storeThrows: false }),
};

/** More attempts than this never run out. */
export const ENDLESS_ATTEMPTS = 1_000_000;

import { posix } from 'node:path';
import type { ClientProfile, SettingSpec } from '../clients/profile';
import type { Definition } from '../../engine/cells';
import type { Primitive } from '../../ir/ir';
import { objectsOf, optionsOf, ready, type Obj, type Value } from '../../engine/values';
import type { Span } from '../../report/span';
import { isDevelopmentOnly } from '../../settings/development';

/** One assignment to a config object, whatever its key. */
export interface WrittenSetting {
  /** The key or property, as written. */
  readonly name: string;
  /** Absent for a key that is no delivery setting of this client. */
  readonly spec?: SettingSpec;
  /** `ignored` is a key that a binder drops, since no property has its name. */
  readonly style: 'property' | 'key' | 'ignored';
  readonly definition: Definition;
}

/** A delivery setting in an object from which the client does not read it. */
export interface MisplacedSetting extends WrittenSetting {
  readonly spec: SettingSpec;
  /** Completes "it belongs …"; absent where this client has no place for it. */
  readonly where?: string;
  readonly isRefused: boolean;
}

export interface Setting {
  readonly spec: SettingSpec;
  readonly source: 'default' | 'set' | 'assumed' | 'unseen';
  /** The values that it can have; undefined where any is possible. */
  readonly candidates?: readonly Primitive[];
  /** Its one value, where that is known. */
  readonly value?: Primitive;
  readonly written?: WrittenSetting;
  /** Where the value itself stands, which may be a constant or a settings file far from the assignment. */
  readonly at?: Span;
  /** Names what hides the value. */
  readonly unseen?: string;
}

export type Assumed = Readonly<Record<string, Primitive>>;

function specOfKey(profile: ClientProfile, key: string): SettingSpec | undefined {
  return profile.settings.find((spec) => spec.key === key || spec.aliases?.includes(key));
}

function classify(
  profile: ClientProfile,
  name: string,
  definition: Definition,
): Pick<WrittenSetting, 'spec' | 'style'> {
  const { isBound } = definition;
  const byProperty = profile.settings.find(({ property }) =>
    isBound ? property?.toLowerCase() === name.toLowerCase() : property === name,
  );
  if (byProperty) return { spec: byProperty, style: 'property' };
  return {
    spec: specOfKey(profile, name),
    style: !name.includes('.') && !specOfKey(profile, name) ? 'property' : isBound ? 'ignored' : 'key',
  };
}

/** Every assignment that can be in force, oldest first. */
export function writtenSettings(profile: ClientProfile, config: Obj): WrittenSetting[] {
  const written = [...ready(config).fields].flatMap(([name, cell]) =>
    cell.reaching().definitions.map((definition) => ({ name, definition, ...classify(profile, name, definition) })),
  );
  return written.sort((a, b) => a.definition.order - b.definition.order);
}

/** The value that the client understands, or undefined if it would refuse it. */
export function meaningOf(
  spec: SettingSpec,
  style: WrittenSetting['style'],
  value: string | number | boolean,
): Primitive | undefined {
  const text = String(value).trim().toLowerCase();
  if (spec.type === 'boolean')
    return ['true', 't', '1'].includes(text) ? true : ['false', 'f', '0'].includes(text) ? false : undefined;
  if (spec.type === 'number') return text === '' || Number.isNaN(Number(text)) ? undefined : Number(text);
  if (spec.enum && style === 'property') {
    return spec.enum.members.find(([name, code]) => name.toLowerCase() === text || String(code) === text)?.[2];
  }
  return spec.spellings ? spec.spellings[text] : String(value);
}

function readFrom(
  spec: SettingSpec,
  config: Obj,
  assignments: readonly WrittenSetting[],
  isDeciding: boolean,
): Setting {
  const all = assignments.filter((each) => each.spec === spec && each.style !== 'ignored');
  const written = all.at(-1);
  const isSure = written !== undefined && config.fields.get(written.name)?.reaching().isSure === true;
  const inForce = isSure ? all.filter((each) => each.name === written.name) : all;
  const options = inForce.flatMap(({ style, definition }) =>
    optionsOf(definition.value).map((value) => ({ style, value })),
  );

  const [local] = options.flatMap(({ value }) =>
    value.kind === 'literal' && value.at && isDevelopmentOnly(value.at) ? value.at : [],
  );
  if (local && isDeciding)
    return {
      spec,
      source: 'unseen',
      written,
      unseen: `production’s settings (only ${posix.basename(local.file)} has it)`,
    };

  const meanings = options.map(({ style, value }) => {
    if (value.kind !== 'literal') return undefined;
    return value.value === null ? spec.default : meaningOf(spec, style, value.value);
  });
  if (!isSure) meanings.push(config.unseen === undefined ? spec.default : undefined);
  const hidden = options.flatMap(({ value }) => objectsOf(value)).find((object) => object.unseen)?.unseen;
  const candidates = meanings.includes(undefined) ? undefined : [...new Set(meanings as Primitive[])];
  if (candidates?.length !== 1)
    return { spec, source: 'unseen', candidates, written, unseen: hidden ?? (isSure ? undefined : config.unseen) };

  const given = options.map(({ value }) => value).find((value) => value.kind === 'literal' && value.value !== null);
  const at = (given?.kind === 'literal' ? given.at : undefined) ?? written?.definition.valueAt;
  return { spec, source: given ? 'set' : 'default', candidates, value: candidates[0], written, at: given && at };
}

/** A client's settings as they stand when it is built. */
export class Settings {
  readonly written: readonly WrittenSetting[];
  misplaced: readonly MisplacedSetting[] = [];
  /** The object that holds them, where there is just one. */
  readonly config?: Obj;
  private readonly byKey = new Map<string, Setting>();

  constructor(
    readonly profile: ClientProfile,
    given: Value | undefined,
    /** Names what hides them, if `given` does. */
    hidden: string,
  ) {
    const configs = objectsOf(given).map(ready);
    this.config = configs.length === 1 ? configs[0] : undefined;
    const assignments = configs.map((config) => writtenSettings(profile, config));
    this.written = assignments.flat();
    for (const config of configs) if (!config.home) config.unseen ??= hidden;
    for (const spec of profile.settings) {
      const [first, ...others] = configs.map((config, index) =>
        readFrom(spec, config, assignments[index] ?? [], profile.deciding.includes(spec.key)),
      );
      const isAgreed = first && others.every((other) => other.value === first.value);
      this.byKey.set(spec.key, isAgreed ? first : { spec, source: 'unseen', unseen: hidden });
    }
  }

  /** Undefined where this client has no such setting. */
  get(key: string): Setting | undefined {
    return this.byKey.get(key);
  }

  /** A development profile alone has the entry, while production's settings are in sight and lack it. */
  isOnlyForDevelopment({ written }: Setting): boolean {
    return (
      isDevelopmentOnly(written?.definition.at) &&
      this.config?.unseen === undefined &&
      this.written.some(({ definition }) => !isDevelopmentOnly(definition.at))
    );
  }

  /** A framework gives the client this value, whatever the user has set. */
  impose(key: string, value: Primitive): void {
    const spec = this.get(key)?.spec;
    if (spec) this.byKey.set(key, { spec, source: 'default', candidates: [value], value });
  }

  /** What the user says of the deployment fills in, and overrides, all but a constant in the code. */
  assume(assumed: Assumed, isConstant: (at: Span) => boolean): void {
    for (const [name, given] of Object.entries(assumed)) {
      const spec = specOfKey(this.profile, name) ?? this.profile.settings.find((each) => each.property === name);
      const known = spec && this.get(spec.key);
      const value =
        known && given !== null
          ? (meaningOf(known.spec, 'key', given) ?? meaningOf(known.spec, 'property', given))
          : undefined;
      if (!known || value === undefined || (known.at && isConstant(known.at))) continue;
      this.byKey.set(known.spec.key, { spec: known.spec, source: 'assumed', candidates: [value], value });
    }
  }
}

/** The setting's name as this client's users write it. */
export const nameOf = ({ spec, written }: Setting): string =>
  written?.style === 'key' ? written.name : (spec.property ?? spec.key);

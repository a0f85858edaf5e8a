import { objectsOf, optionsOf, textOf, type Value } from '../../../engine/values';
import type { Intent } from '../../../report/intent';
import type { Span } from '../../../report/span';
import type { SettingSpec } from '../../clients/profile';
import { collectionIn } from '../../../engine/contents';

/** A framework takes one consumer's settings from several places: files, annotations, options and builder calls. */

export type SettingValue = string | number | boolean;

/** A value, with the places where it and its name are written. */
export interface Given {
  readonly value: Value;
  readonly at?: Span;
  readonly keyAt?: Span;
}

/** The edits that give an entry a value. `given` is the entry as it stands, if it is there. */
export type Writer = (name: string, spec: SettingSpec, value: SettingValue, given?: Given) => Intent[] | undefined;

interface LayerTraits {
  /** Names what hides some of its entries. */
  readonly hidden?: string;
  /** Where a finding about a setting that it lacks goes. */
  readonly at?: Span;
  readonly write?: Writer;
  /** The entries that are settings, each with that setting's key or property. By default all are, under their own names. */
  readonly names?: Readonly<Record<string, string>>;
}

/** One of those places. */
export class Layer {
  constructor(
    readonly entries: ReadonlyMap<string, Given> = new Map(),
    readonly traits: LayerTraits = {},
  ) {}

  /** Entries that the framework works out, or takes from the arguments of calls. */
  static of(entries: Readonly<Record<string, Given | undefined>>, traits?: LayerTraits): Layer {
    const present = Object.entries(entries).flatMap(([name, given]) => (given ? [[name, given] as const] : []));
    return new Layer(new Map(present), traits);
  }

  /** The first of these entries that it has. */
  get(...names: string[]): Given | undefined {
    return names.map((name) => this.entries.get(name)).find(Boolean);
  }

  text(...names: string[]): string | undefined {
    return constantOf(this.get(...names)?.value);
  }

  /** The same place, of which only these entries are settings. */
  only(names: readonly string[] | Readonly<Record<string, string>>): Layer {
    const isList = (given: typeof names): given is readonly string[] => Array.isArray(given);
    const table = isList(names) ? Object.fromEntries(names.map((name) => [name, name])) : names;
    return new Layer(this.entries, { ...this.traits, names: table });
  }

  /** The same place, where a fix may not write. */
  get readOnly(): Layer {
    return new Layer(this.entries, { ...this.traits, write: undefined });
  }
}

/** A text, or the last name of an outside constant such as `Transport.KAFKA`. */
export function constantOf(value: Value | undefined): string | undefined {
  const [object, other] = objectsOf(value);
  const isConstant = object && !other && !object.inputs && (object.path ?? object.module) !== undefined;
  return textOf(value) ?? (isConstant && /^[A-Z]/.test(object.name ?? '') ? object.name : undefined);
}

/** The texts that a value is, or lists. */
export const textsOf = (value: Value | undefined): string[] =>
  value ? optionsOf(collectionIn(value)?.collection.element ?? value).flatMap((each) => textOf(each) ?? []) : [];

/** A value as source code. */
export function spelling({ enum: type }: SettingSpec, value: SettingValue, quote = '"'): string {
  const member = type?.members.find((each) => each[2] === value)?.[0];
  if (type && member) return type.type === 'boolean' ? member : `${type.type}.${member}`;
  return typeof value === 'string' ? `${quote}${value}${quote}` : String(value);
}

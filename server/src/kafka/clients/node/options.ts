import type { Client } from '../../model/client';
import { Settings, type MisplacedSetting } from '../../model/settings';
import type { Definition } from '../../../engine/cells';
import type { Evaluator } from '../../../engine/evaluate/evaluator';
import type { Call } from '../../../engine/extension';
import type { Intent } from '../../../report/intent';
import { isNull, nothing, Obj, objectsOf, optionsOf, ready, type Value } from '../../../engine/values';
import { contains, spanKey, type Span } from '../../../report/span';
import { getOrInsert, memoizeWeak } from '../../../support/memo';
import type { ClientProfile, SettingSpec, Side } from '../profile';
import { oneOf } from '../../../engine/choices';

/** A Node client takes its settings from several objects, each of which knows only some of them. */

export interface Place {
  /** Completes "it belongs …". */
  readonly where: string;
  takes(name: string): boolean;
  /** A delivery setting that it does not take is an error, not ignored. */
  readonly refuses?: boolean;
  /** It holds what all clients share, so one that cannot be seen is taken to say nothing about delivery. */
  readonly isCommon?: boolean;
}

/** An object that the code gives to a place. */
export interface Given {
  readonly value: Value;
  /** The expression that gives it. */
  readonly at?: Span;
  /** Where the code leaves the argument out: the point at which to add it, and what must come before it there. */
  readonly gap?: { readonly at: Span; readonly lead: string };
}

export function argumentOf({ args, syntax, at }: Call, position: number): Given {
  const end = syntax.at(-1)?.value.at.end ?? at.end - 1;
  const gap = { at: { ...at, start: end, end }, lead: position > 0 ? ', ' : '' };
  return {
    value: args[position] ?? nothing,
    at: syntax[position]?.value.at,
    gap: args.length === position ? gap : undefined,
  };
}

export function definitionIn(holder: Value | undefined, name: string): Definition | undefined {
  return objectsOf(holder).flatMap((object) => ready(object).fields.get(name)?.reaching().definitions ?? [])[0];
}

export function memberOf(ev: Evaluator, { value, at }: Given, name: string): Given {
  const place = at ?? objectsOf(value)[0]?.at;
  const isAbsent = objectsOf(value).every((object) => isWhole(object) && !object.fields.has(name));
  return {
    value: place && !isAbsent ? ev.readMember(value, name, place) : nothing,
    at: definitionIn(value, name)?.valueAt,
  };
}

const isWhole = ({ home, unseen, decl }: Obj): boolean => home !== undefined && !unseen && decl?.kind !== 'class';

const namesOf = ({ property, key, aliases = [] }: SettingSpec): string[] => [property ?? key, key, ...aliases];

function spelling(spec: SettingSpec, name: string, value: string | number | boolean): string {
  if (spec.key === 'acks') return value === 'all' ? '-1' : String(value);
  const member = name === spec.property ? spec.enum?.members.find((each) => each[2] === value)?.[0] : undefined;
  return member ?? (typeof value === 'string' ? `'${value}'` : String(value));
}

/** For each object literal, the arguments through which clients are given it. */
const usesIn = memoizeWeak((_: Evaluator) => new Map<string, Set<string>>());
const byClient = new WeakMap<Client, Options>();

export class Options {
  private readonly given = new Map<Place, Given>();

  /** Of two places that give one setting, the later wins. */
  constructor(
    private readonly ev: Evaluator,
    private readonly profile: ClientProfile,
    private readonly side: Side,
    private readonly places: readonly Place[],
  ) {}

  static of(client: Client): Options | undefined {
    return byClient.get(client);
  }

  give(place: Place, given: Given): this {
    this.given.set(place, given);
    for (const { at } of objectsOf(given.value))
      if (at && given.at) getOrInsert(usesIn(this.ev), spanKey(at), () => new Set()).add(spanKey(given.at));
    return this;
  }

  copy(): Options {
    const copy = new Options(this.ev, this.profile, this.side, this.places);
    for (const [place, given] of this.given) copy.give(place, given);
    return copy;
  }

  applyTo(client: Client): void {
    byClient.set(client, this);
    client.settings = this.settings();
  }

  settings(): Settings {
    const merged = new Obj({ home: this.ev.root });
    const misplaced = this.places.flatMap((place) => this.merge(merged, place));
    return Object.assign(new Settings(this.profile, merged, 'its options'), { misplaced });
  }

  /** The edit that gives a setting a value, in the object that the client reads it from. */
  change(key: string, value: string | number | boolean): Intent[] | undefined {
    const spec = this.profile.settings.find((each) => each.key === key);
    const homes = [...this.given]
      .filter(([place, { at, gap }]) => !place.isCommon && (at ?? gap))
      .flatMap(([place, given]) =>
        (spec ? namesOf(spec) : []).flatMap((name) => (place.takes(name) ? { name, given } : [])),
      );
    const home = homes.findLast(({ given, name }) => definitionIn(given.value, name)) ?? homes[0];
    if (!spec || !home) return undefined;
    const { name, given } = home;
    const text = spelling(spec, name, value);
    const entry = `${name.includes('.') ? `'${name}'` : name}: ${text}`;
    if (!given.at) return given.gap && [{ to: 'replace', at: given.gap.at, text: `${given.gap.lead}{ ${entry} }` }];

    const [holder, ...others] = objectsOf(given.value);
    const isOwn = holder?.at && others.length === 0 && usesIn(this.ev).get(spanKey(holder.at))?.size === 1;
    const valueAt = definitionIn(given.value, name)?.valueAt;
    if (isOwn && holder.at && holder.home && !holder.decl) {
      const isInPlace = valueAt !== undefined && contains(holder.at, valueAt);
      return [
        isInPlace
          ? { to: 'replace', at: valueAt, text }
          : { to: 'addEntry', at: holder.at, name, value: text, isKey: false },
      ];
    }
    const source = this.ev.index.source(given.at);
    return [{ to: 'replace', at: given.at, text: holder ? `{ ...${source}, ${entry} }` : `{ ${entry} }` }];
  }

  private merge(merged: Obj, place: Place): MisplacedSetting[] {
    const [ev, given] = [this.ev, this.given.get(place)];
    const holders = objectsOf(given?.value).map(ready);
    const specs = this.profile.settings.filter(({ side }) => side === this.side);
    const define = (name: string, definition: Omit<Definition, 'order' | 'region'>) =>
      void ev.cellOf(merged, name).define({ ...definition, region: ev.root });
    const hidden = place.isCommon ? undefined : holders.find((holder) => !isWhole(holder));
    for (const name of hidden ? specs.flatMap((spec) => namesOf(spec).find((each) => place.takes(each)) ?? []) : []) {
      define(name, { site: place, value: new Obj({ unseen: hidden?.unseen ?? (given?.at && ev.quote(given.at)) }) });
    }

    return [...new Set(holders.flatMap((holder) => [...holder.fields.keys()]))].flatMap((name) => {
      const definition = definitionIn(given?.value, name);
      const read = holders
        .map((holder) => holder.fields.get(name))
        .flatMap((cell) => [cell?.read() ?? nothing, ...(cell?.reaching().isSure ? [] : [nothing])]);
      if (!definition || read.flatMap(optionsOf).every(isNull)) return [];
      if (place.takes(name)) return (define(name, { ...definition, value: oneOf(read) }), []);
      const spec = specs.find((each) => namesOf(each).includes(name));
      const home =
        spec && this.places.findLast((each) => !each.isCommon && namesOf(spec).some((own) => each.takes(own)));
      return spec
        ? { name, spec, style: 'property', definition, where: home?.where, isRefused: place.refuses === true }
        : [];
    });
  }
}

export const changeSetting: ClientProfile['changeSetting'] = (client, key, value) =>
  Options.of(client)?.change(key, value);

import type { Evaluator } from '../../../engine/evaluate/evaluator';
import { literal, Obj } from '../../../engine/values';
import type { Intent } from '../../../report/intent';
import { isDevelopmentOnly } from '../../../settings/development';
import type { ClientProfile, SettingSpec } from '../../clients/profile';
import type { Client } from '../client';
import { nameOf, Settings } from '../settings';
import type { SettingOf } from './description';
import { constantOf, type Given, type Layer, type SettingValue } from './layers';

/** Reads a client's settings from its layers, and writes fixes back to them. */

const layersOf = new WeakMap<Settings, readonly Layer[]>();

const isNameOf = ({ key, property, aliases }: SettingSpec, name: string): boolean =>
  name === key || name === property || aliases?.includes(name) === true;

/** Each entry that is or may be a setting: its name in the layer, and its name to the client. */
const namesIn = ({ entries, traits: { names } }: Layer): (readonly [string, string])[] =>
  names ? Object.entries(names) : [...entries.keys()].map((name) => [name, name]);

export function settingsFrom(ev: Evaluator, profile: ClientProfile, layers: readonly Layer[]): Settings {
  const merged = new Obj({ home: ev.root });
  const define = (name: string, { value, at, keyAt }: Given) => {
    const isEnum = profile.settings.some((spec) => spec.enum && isNameOf(spec, name));
    const member = isEnum && value.kind === 'object' ? constantOf(value) : undefined;
    const definition = { value: member ? literal(member, at) : value, at: keyAt ?? at, valueAt: at, keyAt };
    ev.cellOf(merged, name).define({ ...definition, site: merged, region: ev.root });
  };
  for (const layer of layers) {
    const { hidden, names } = layer.traits;
    if (!names) merged.unseen ??= hidden;
    for (const [written, name] of namesIn(layer)) {
      const given = layer.get(written) ?? (hidden === undefined ? undefined : { value: new Obj({ unseen: hidden }) });
      if (given) define(name, given);
    }
  }
  const settings = new Settings(profile, merged, 'its settings');
  layersOf.set(settings, layers);
  return settings;
}

/** Changes a setting in the layer that decides it, or else adds it to the last that can take it. */
export function changeLayeredSetting({ settings }: Client, key: string, value: SettingValue): Intent[] | undefined {
  const spec = settings.get(key)?.spec;
  if (!spec) return undefined;
  const homes = (layersOf.get(settings) ?? []).flatMap((layer) => {
    const [name] = namesIn(layer).find(([, each]) => isNameOf(spec, each)) ?? (layer.traits.names ? [] : [key]);
    return name === undefined ? [] : { name, given: layer.get(name), write: layer.traits.write };
  });
  const home = homes.findLast(({ given }) => given) ?? homes.findLast(({ write }) => write);
  return home?.write?.(home.name, spec, value, home.given);
}

/** Runs a part of a description, and names the first setting that it asks for and that the code does not show. */
export function decide<Result>(settings: Settings, ask: (setting: SettingOf) => Result): [Result, string | undefined] {
  let unseen: string | undefined;
  const result = ask((key) => {
    const setting = settings.get(key);
    if (setting?.source === 'unseen')
      unseen ??= `${nameOf(setting)}${setting.unseen ? `, from ${setting.unseen}` : ''}`;
    else if (setting?.at && isDevelopmentOnly(setting.at))
      unseen ??= `${nameOf(setting)}, which only a development profile sets`;
    return setting?.value ?? setting?.spec.default ?? null;
  });
  return [result, unseen];
}

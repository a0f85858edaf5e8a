import type { Client } from '../../kafka/model/client';
import type { Setting } from '../../kafka/model/settings';
import type { Intent } from '../../report/intent';
import { functionsOf, nodesIn } from '../../ir/walk';
import { contains, spanKey, type Span } from '../../report/span';
import type { ApplicationFacts } from '../facts';

export type SettingValue = string | number | boolean;

/** The value as it is written under a typed property, under a string key, or in a settings file. */
export function spell({ spec }: Setting, value: SettingValue, where: 'property' | 'key' | 'file'): string {
  const member = spec.enum?.members.find((each) => each[2] === value)?.[0];
  if (where === 'key') return JSON.stringify(String(value));
  return where === 'property' && member ? `${spec.enum?.type}.${member}` : JSON.stringify(member ?? value);
}

/** The other clients on the same side whose settings the same edit would change. */
function sharers({ application }: ApplicationFacts, client: Client, edited: Intent): Client[] {
  const placesOf = ({ settings }: Client) => [
    settings.config?.at,
    settings.config?.boundTo,
    ...settings.written.map((each) => each.definition.valueAt),
    ...client.profile.settings.map((spec) => settings.get(spec.key)?.at),
  ];
  const usersOf = (each: Client) =>
    (application.eventsOf.get(each) ?? []).flatMap((event) =>
      event.kind === 'poll' || event.kind === 'send' ? spanKey(event.at) : [],
    );
  return [...application.eventsOf.keys()].filter(
    (other) =>
      other.origin.side === client.origin.side &&
      usersOf(other).some((user) => !usersOf(client).includes(user)) &&
      placesOf(other).some((at) => at && spanKey(at) === spanKey(edited.at)),
  );
}

/** A call, a fallback or a parameter lets someone else choose the value, which a constant in its place would end. */
export function isConfigurable(application: ApplicationFacts['application'], valueAt: Span): boolean {
  const module = application.index.modules.module(valueAt.file);
  const fn = module && functionsOf(module).findLast(({ at }) => contains(at, valueAt));
  const text = application.text(valueAt);
  const node = nodesIn(fn?.body?.()).find(({ at }) => spanKey(at) === spanKey(valueAt));
  const isComputed = node?.kind === 'call' || node?.kind === 'binary' || node?.kind === 'conditional';
  return isComputed || (fn?.params.some(({ name }) => name === text) ?? false);
}

function inPlace(
  { application }: ApplicationFacts,
  client: Client,
  setting: Setting,
  value: SettingValue,
): Intent | undefined {
  const { config } = client.settings;
  const { spec, written, at } = setting;
  const valueAt = written?.definition.valueAt;
  const isInFile = at !== undefined && valueAt !== undefined && at.file.endsWith('.json');
  if (isInFile) return { to: 'replace', at, text: spell(setting, value, written?.style === 'key' ? 'key' : 'file') };
  if (valueAt) {
    const text = spell(setting, value, written.style === 'key' ? 'key' : 'property');
    if (!isConfigurable(application, valueAt)) return { to: 'replace', at: valueAt, text };
    // In `getenv("AUTO_COMMIT", "true")` only the default changes, and stays a string if it is one.
    const old = at && contains(valueAt, at) ? application.text(at) : undefined;
    const quote = /^["']/.exec(old ?? '')?.[0];
    return at && old !== undefined
      ? { to: 'replace', at, text: quote ? `${quote}${value}${quote}` : text, isVerbatim: quote !== undefined }
      : undefined;
  }

  const isKey = config?.collection !== undefined;
  const name = isKey ? spec.key : (spec.property ?? spec.key);
  const isBoundByKey = client.settings.written.some(
    (each) =>
      each.style === 'key' && each.definition.at && config?.boundTo && contains(config.boundTo, each.definition.at),
  );
  if (config?.boundTo)
    return {
      to: 'addEntry',
      at: config.boundTo,
      name: isBoundByKey ? spec.key : name,
      value: spell(setting, value, isKey || isBoundByKey ? 'key' : 'file'),
      isKey,
    };
  return config?.at && config.home
    ? { to: 'addEntry', at: config.at, name, value: spell(setting, value, isKey ? 'key' : 'property'), isKey }
    : undefined;
}

/**
 * Gives a client's setting a value where that setting is decided. If that would change another client too, this one
 * gets its own copy of the config instead, unless the change `isHarmless` to any client.
 */
export function setSetting(
  facts: ApplicationFacts,
  client: Client,
  key: string,
  value: SettingValue,
  isHarmless = false,
): Intent[] | undefined {
  const setting = client.settings.get(key);
  if (!setting || setting.source === 'assumed') return undefined;
  if (setting.source === 'set' && client.settings.isOnlyForDevelopment(setting)) {
    // An edit of the development profile would leave production as it is.
    const edits = client.profile.changeSetting?.(client, key, value);
    return edits?.every(({ to }) => to === 'addEntry') ? edits : undefined;
  }
  if (setting.source === 'set' && setting.value === value) return [];
  const special = client.profile.changeSetting?.(client, key, value);
  const replacesChoice = (edit: Intent) =>
    edit.to === 'replace' &&
    edit.at === setting.written?.definition.valueAt &&
    isConfigurable(facts.application, edit.at);
  if (special && !special.some(replacesChoice)) return special;
  const edit = inPlace(facts, client, setting, value);
  // A copy of the config with a constant in it would end that choice too.
  if (!edit && setting.written?.definition.valueAt) return undefined;
  const others = edit ? sharers(facts, client, edit) : [];
  if (edit && facts.print([edit]) && (others.length === 0 || isHarmless)) return [edit];

  const { configAt, side, at } = client.origin;
  const isOwnBuilder = others.every((other) => spanKey(other.origin.at) !== spanKey(at));
  if (!configAt || !isOwnBuilder || !client.profile.phrases.override) return undefined;
  const text = client.profile.phrases.override(
    facts.application.text(configAt),
    side,
    setting.spec.property ?? key,
    spell(setting, value, 'property'),
  );
  return [{ to: 'replace', at: configAt, text }];
}

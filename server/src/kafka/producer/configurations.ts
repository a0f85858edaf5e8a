import type { ClientChecks, Given } from '../clients/checks/checks';
import type { Side } from '../clients/profile';
import type { Primitive } from '../../ir/ir';
import { objectsOf, optionsOf, primitiveOf, textOf, type Value } from '../../engine/values';
import { spanKey, type Span } from '../../report/span';
import type { Evaluated } from '../application';
import { ofKind } from '../model/events';
import type { Client } from '../model/client';
import { nameOf, Settings, type WrittenSetting } from '../model/settings';

/** Stands for a transactional id that is sure to be there, although its text is made at run time. */
const COMPUTED_ID = 'computed';

function isNonEmptyText(value: Value): boolean {
  if (value.kind !== 'object') return Boolean(textOf(value));
  return value.randomAt !== undefined || (!value.name && (value.inputs ?? []).some(isNonEmptyText));
}

/** The value of a setting that the profile does not describe. An enum member counts by its name. */
function plainValueOf(value: Value): Primitive | undefined {
  const given = primitiveOf(value) ?? (value.kind === 'object' ? value.path?.split('.').at(-1) : undefined);
  if (typeof given !== 'string') return given;
  const text = given.toLowerCase();
  return text === 'true' || text === 'false' ? text === 'true' : Number.isNaN(Number(text)) ? text : Number(text);
}

/** The settings of one client, or of a config object that no client is seen to use. */
export class Configuration implements Given {
  readonly checks: ClientChecks;

  constructor(
    readonly settings: Settings,
    readonly side: Side,
    /** Where the config is given to the client, or else made. */
    readonly at: Span,
    readonly client?: Client,
  ) {
    this.checks = settings.profile.checks;
  }

  /** The assignment that is in force. */
  written(key: string): WrittenSetting | undefined {
    const isFor = ({ name, style }: WrittenSetting) =>
      style !== 'ignored' && (name === key || this.checks.properties?.[name] === key);
    return this.settings.get(key)?.written ?? this.settings.written.findLast(isFor);
  }

  value(key: string): Primitive | undefined {
    return this.settings.get(key)?.value ?? (this.settings.get(key)?.source === 'default' ? null : this.explicit(key));
  }

  explicit(key: string): Primitive | undefined {
    const [setting, written] = [this.settings.get(key), this.written(key)];
    if (setting && setting.source !== 'unseen') return setting.source === 'default' ? undefined : setting.value;
    const cell = written && this.settings.config?.fields.get(written.name)?.reaching();
    if (!written || !cell?.isSure || cell.definitions.length > 1) return undefined;
    const { value } = written.definition;
    if (!setting) return plainValueOf(value);
    return key === 'transactional.id' && optionsOf(value).every(isNonEmptyText) ? COMPUTED_ID : undefined;
  }

  /** Nothing sets it, and no deployment can: the code writes out the whole config. */
  lacks(key: string, application: Evaluated): boolean {
    const { config } = this.settings;
    if (this.settings.get(key)?.source !== 'default' || this.written(key) || !config?.home || config.boundTo)
      return false;
    return !this.isHandedOut(application);
  }

  /** A client gets it as it stands; or it is a fragment, beside which nothing shows what else becomes of it. */
  isFinal(application: Evaluated): boolean {
    if (this.client) return true;
    const buildsOthers = [...application.eventsOf.keys()].some(
      ({ origin }) => origin.isBuilt && origin.side === this.side,
    );
    return !buildsOthers && !this.isHandedOut(application);
  }

  private isHandedOut({ events }: Evaluated): boolean {
    const isThis = (value: Value | undefined) =>
      objectsOf(value).some((object) => object.fields === this.settings.config?.fields);
    return ofKind(events, 'call').some(({ call }) => [call.receiver, ...call.args].some(isThis));
  }

  nameOf(key: string): string {
    const setting = this.settings.get(key);
    return setting ? nameOf(setting) : (this.written(key)?.name ?? key);
  }

  /** Where a finding about a setting goes. */
  placeOf(key: string): Span {
    const written = this.written(key);
    return (written && extentOf(written)) ?? this.at;
  }

  /** Where the setting's value is drawn at random. */
  randomAt(key: string): Span | undefined {
    const value = this.written(key)?.definition.value;
    return value?.kind === 'choice' ? undefined : objectsOf(value)[0]?.randomAt;
  }
}

/** The whole entry, with its key. */
export function extentOf({ definition: { at, keyAt } }: WrittenSetting): Span | undefined {
  return at && keyAt?.file === at.file && keyAt.start < at.start ? { ...at, start: keyAt.start } : at;
}

export function configurationOf(client: Client): Configuration {
  const { side, configAt, at } = client.origin;
  return new Configuration(client.settings, side, configAt ?? at, client);
}

export function configurationsOf({ eventsOf, configs }: Evaluated): Configuration[] {
  const used = [...eventsOf.keys()].filter((client) => client.origin.isBuilt).map(configurationOf);
  const entries = new Set(used.flatMap(({ settings }) => settings.written.map((each) => each.definition.site)));
  const places = new Set(used.flatMap(({ settings: { config } }) => (config?.at ? spanKey(config.at) : [])));
  const unused = configs.flatMap(({ profile, config }) => {
    const side = profile.types.configs[config.type?.name ?? ''];
    if (!config.home || !config.at || !side || side === 'either' || places.has(spanKey(config.at))) return [];
    const settings = new Settings(profile, config, '');
    const isCopied = settings.written.some((each) => entries.has(each.definition.site));
    return isCopied ? [] : new Configuration(settings, side, config.at);
  });
  return [...used, ...unused];
}

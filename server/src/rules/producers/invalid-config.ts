import { distance } from 'fastest-levenshtein';
import type { SettingSpec } from '../../kafka/clients/profile';
import { ofKind } from '../../kafka/model/events';
import { meaningOf, type WrittenSetting } from '../../kafka/model/settings';
import { configurationsOf, extentOf, type Configuration } from '../../kafka/producer/configurations';
import { contains, type Span } from '../../report/span';
import { safeFix, type ApplicationFacts } from '../facts';
import type { Draft, Rule } from '../rule';
import { conflictDraft, conflictsIn, pollsOf, refusesIgnoredKey, removing, renaming } from './config-findings';
import { misplacedIn } from './misplaced-settings';

type Refusal = Pick<Draft, 'message' | 'fixes'> & { readonly at?: Span };

const squashed = (word: string) => word.toLowerCase().replaceAll(/[._-]/g, '');

/** The known word that a misspelt one stands for. */
function meantBy(word: string, known: readonly string[]): string | undefined {
  const gap = (each: string) => distance(squashed(word), squashed(each));
  return known.filter((each) => gap(each) <= Math.min(2, each.length / 4)).sort((a, b) => gap(a) - gap(b))[0];
}

const isQuoted = ({ application }: ApplicationFacts, at: Span | undefined, text: string): at is Span =>
  at !== undefined && application.text(at).slice(1, -1) === text;

function refusedKey(facts: ApplicationFacts, config: Configuration, written: WrittenSetting): Refusal | undefined {
  const { foreignKeys, ignoredKeys = [] } = config.checks;
  const { name, style, definition } = written;
  // Code that reads a settings file may rewrite its keys on the way.
  const isInFile = facts.application.index.application.settingsFiles.includes(definition.keyAt?.file ?? '');
  const isKey = style === 'key' || (!definition.isBound && !isInFile && isQuoted(facts, definition.keyAt, name));
  const keys = config.settings.profile.settings.flatMap((spec) => [spec.key, ...(spec.aliases ?? [])]);
  if (isKey && refusesIgnoredKey(facts, config, name))
    return {
      message: `This version of the client has no key ${name}, so the ${config.side} fails to start; remove it.`,
      fixes: safeFix(facts, `Remove ${name}`, removing(written)),
    };
  if (!foreignKeys || !isKey || keys.includes(name) || ignoredKeys.some(({ key }) => key === name)) return undefined;
  if (foreignKeys.includes(name)) {
    return {
      message: `${name} belongs to another Kafka client, and this ${config.side} fails to start with it; remove it.`,
      fixes: safeFix(facts, `Remove ${name}`, removing(written)),
    };
  }
  const meant = written.spec?.key ?? meantBy(name, keys);
  if (!meant) return undefined;
  return {
    message: `There is no key ${name}, so the ${config.side} fails to start; write ${meant}.`,
    fixes: safeFix(facts, `Change the key to ${meant}`, renaming(facts, written, meant)),
  };
}

function acceptedBy(spec: SettingSpec, { style }: WrittenSetting): string[] {
  if (spec.type === 'boolean') return ['true', 'false'];
  if (spec.enum && style === 'property') return spec.enum.members.map(([name]) => name);
  return [...new Set(Object.values(spec.spellings ?? {}))];
}

/** A framework may convert what a settings file says, so only a choice between words that none resembles is refused. */
function isWordOfSettingsFile({ application }: ApplicationFacts, spec: SettingSpec, at: Span, text: string): boolean {
  const words = Object.keys(spec.spellings ?? {}).map(squashed);
  const isBare = application.index.application.settingsFiles.includes(at.file) && application.text(at) === text;
  return isBare && words.length > 0 && !words.includes(squashed(text));
}

function refusedValue(facts: ApplicationFacts, config: Configuration, written: WrittenSetting): Refusal | undefined {
  const { refusesBadValues, alsoAccepted, synonyms, caseSensitive } = config.checks;
  const { spec, style, name, definition } = written;
  const { value } = definition;
  const isTakenAsWritten = style === 'key' || (style === 'property' && definition.isBound);
  if (!refusesBadValues || !spec || !isTakenAsWritten || value.kind !== 'literal') return undefined;
  const { value: text, at } = value;
  // Anything but a plain word may be a placeholder that the deployment fills in.
  if (typeof text !== 'string' || !/^[A-Za-z\d][\w-]*$/.test(text)) return undefined;
  if (!at || !(isQuoted(facts, at, text) || isWordOfSettingsFile(facts, spec, at, text))) return undefined;
  const isInWrongCase =
    caseSensitive?.includes(spec.key) === true &&
    text !== text.toLowerCase() &&
    !facts.application.index.application.settingsFiles.includes(at.file);
  if ((meaningOf(spec, style, text) !== undefined && !isInWrongCase) || alsoAccepted?.[spec.key]?.test(text))
    return undefined;

  const accepted = acceptedBy(spec, written);
  const meaning = meaningOf(spec, 'property', text) ?? meaningOf(spec, 'key', synonyms?.[text.toLowerCase()] ?? text);
  const meant = accepted.find((each) => meaningOf(spec, style, each) === meaning) ?? meantBy(text, accepted);
  const choices = accepted.length > 0 ? `one of ${accepted.join(', ')}` : 'a number';
  return {
    at,
    message: `This value of ${name} is refused, so the ${config.side} fails to start; write ${meant ?? choices}.`,
    fixes: safeFix(
      facts,
      `Change the value to ${meant}`,
      meant === undefined ? undefined : { to: 'replace', at, text: facts.application.text(at).replace(text, meant) },
    ),
  };
}

/** Only a config that is written out beside its client is sure to get nothing more. */
function missingKeys({ application }: ApplicationFacts, config: Configuration): Refusal[] {
  const { client, settings, checks, side } = config;
  const [opening] = ofKind((client && application.eventsOf.get(client)) ?? [], 'open');
  const [fn, madeAt] = [opening?.callContext.fn, settings.config?.at];
  if (!fn || !madeAt || !contains(fn.at, madeAt)) return [];
  return (checks.required?.[side] ?? [])
    .filter((key) => config.lacks(key, application))
    .map((key) => ({ message: `This ${side} fails to start without ${config.nameOf(key)}; set it.` }));
}

export const invalidConfig: Rule<ApplicationFacts> = {
  id: 'invalid-config',
  severity: 'error',
  summary: 'The client refuses a delivery setting, a value of one, or another client’s key.',
  remedy: 'Use this client’s own spelling, or remove the setting.',
  *check(facts) {
    for (const config of configurationsOf(facts.application)) {
      if (!config.isFinal(facts.application)) continue;
      yield* misplacedIn(facts, config, true);
      const entries = config.settings.written.flatMap((written) => {
        const refusal = refusedKey(facts, config, written) ?? refusedValue(facts, config, written);
        return refusal ? { at: extentOf(written), ...refusal } : [];
      });
      for (const refusal of [...entries, ...missingKeys(facts, config)]) {
        yield {
          ...refusal,
          at: refusal.at ?? config.at,
          consumers: pollsOf(facts, config),
          trace: refusal.at ? [{ at: config.at, note: 'the settings are used here' }] : [],
          timeline: [`The settings are checked as the ${config.side} is made.`, 'They are refused, before any record.'],
        };
      }
      for (const conflict of conflictsIn(config, config))
        if (!conflict.idempotence) yield conflictDraft(facts, config, conflict);
    }
  },
};

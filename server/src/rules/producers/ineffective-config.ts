import { meaningOf, type Setting, type WrittenSetting } from '../../kafka/model/settings';
import { configurationsOf, extentOf, type Configuration } from '../../kafka/producer/configurations';
import type { Intent } from '../../report/intent';
import { primitiveOf, type Value } from '../../engine/values';
import { spanKey } from '../../report/span';
import { fix, type ApplicationFacts } from '../facts';
import { spell } from '../fixes/set-setting';
import type { Rule } from '../rule';
import { pollsOf, refusesIgnoredKey, removing, renaming } from './config-findings';
import { misplacedIn } from './misplaced-settings';

function intended({ spec }: Setting, value: Value) {
  const given = primitiveOf(value) ?? undefined;
  return given === undefined ? undefined : (meaningOf(spec, 'key', given) ?? undefined);
}

/** Under its property's name, an enumeration is spelt by member. */
function respelling({ style, definition }: WrittenSetting, working: Setting): Intent[] | undefined {
  if (style !== 'ignored' || !working.spec.enum) return [];
  const [value, at] = [intended(working, definition.value), definition.valueAt];
  return value === undefined || !at ? undefined : [{ to: 'replace', at, text: spell(working, value, 'file') }];
}

/** Undefined for an entry that works. `working` is the setting that it seems to be. */
function ignored(config: Configuration, { name, spec, style }: WrittenSetting): { working?: Setting } | undefined {
  if (style === 'ignored') return spec?.side === config.side ? { working: config.settings.get(spec.key) } : undefined;
  const row = config.checks.ignoredKeys?.find(({ key, side }) => key === name && side === config.side);
  return row && { working: config.settings.get(row.instead ?? '') };
}

export const ineffectiveConfig: Rule<ApplicationFacts> = {
  id: 'ineffective-config',
  severity: 'warning',
  summary: 'A delivery setting is accepted and then ignored.',
  remedy: 'Use the key that works.',
  *check(facts) {
    const configs = configurationsOf(facts.application);
    const keyOf = ({ definition: { keyAt } }: WrittenSetting) => keyAt && spanKey(keyAt);
    const readAsKeys = new Set(
      configs.flatMap(({ settings }) => settings.written.filter(({ style }) => style === 'key').map(keyOf)),
    );
    for (const config of configs) {
      yield* misplacedIn(facts, config, false);
      for (const written of config.settings.written) {
        const found = ignored(config, written);
        if (!found || (written.style === 'ignored' && readAsKeys.has(keyOf(written)))) continue;
        const isRefused = written.style === 'ignored' ? false : refusesIgnoredKey(facts, config, written.name);
        if (isRefused) continue;
        const { working } = found;
        const isSetToo = working !== undefined && working.source !== 'default';
        if (isSetToo && (working.source === 'unseen' || working.value === intended(working, written.definition.value)))
          continue;
        const right = written.style === 'ignored' ? working?.spec.property : working?.spec.key;
        yield {
          at: extentOf(written) ?? config.at,
          message: `${written.name} ${isRefused === undefined ? 'has no effect here, and older versions of the client fail to start with it' : 'is accepted here but has no effect'}; ${right ? `write ${right}` : 'remove it'}.`,
          consumers: pollsOf(facts, config),
          trace: [{ at: config.at, note: 'the settings are used here' }],
          timeline: [`The ${config.side} starts without an error.`, `It runs as if ${written.name} were not there.`],
          fixes:
            working && right && !isSetToo
              ? fix(facts, `Change the key to ${right}`, renaming(facts, written, right), respelling(written, working))
              : fix(facts, `Remove ${written.name}`, removing(written)),
        };
      }
    }
  },
};

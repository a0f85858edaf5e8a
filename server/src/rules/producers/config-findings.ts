import type { Conflict, Given } from '../../kafka/clients/checks/checks';
import { isInstalledBefore } from '../../kafka/clients/package-versions';
import { isWeak } from '../../kafka/clients/checks/conflicts';
import type { WrittenSetting } from '../../kafka/model/settings';
import type { Configuration } from '../../kafka/producer/configurations';
import type { Intent } from '../../report/intent';
import type { Span } from '../../report/span';
import { fix, forJudgement, safeFix, type ApplicationFacts } from '../facts';
import { setSetting, type SettingValue } from '../fixes/set-setting';
import type { Draft } from '../rule';

/** What the rules about settings share. */

/** Weak acks with no retries is how a producer is made at-most-once on purpose. */
export const isLossyByChoice = (given: Given): boolean => isWeak(given.value('acks')) && given.value('retries') === 0;

export const conflictsIn = ({ checks, side }: Configuration, given: Given): Conflict[] =>
  (checks.conflicts ?? []).filter((conflict) => conflict.side === side && conflict.holds(given));

/** Whether the application's version of the client refuses a key that later ones ignore. Undefined where no file pins it. */
export function refusesIgnoredKey(
  { application }: ApplicationFacts,
  { checks }: Configuration,
  name: string,
): boolean | undefined {
  const { acceptedFrom } = checks.ignoredKeys?.find(({ key }) => key === name) ?? {};
  if (!acceptedFrom) return false;
  return Object.entries(acceptedFrom).flatMap(
    ([library, first]) => isInstalledBefore(application.index, library, first) ?? [],
  )[0];
}

export const pollsOf = ({ consumers }: ApplicationFacts, { client }: Configuration): Span[] =>
  consumers.flatMap((consumer) => (consumer.client === client ? consumer.poll.at : []));

export const removing = (written: WrittenSetting | undefined): Intent | undefined =>
  written?.definition.at && { to: 'remove', at: written.definition.at };

/** Gives an entry another key, where its key is written out. */
export function renaming({ application }: ApplicationFacts, written: WrittenSetting, name: string): Intent | undefined {
  const { keyAt } = written.definition;
  const text = keyAt && application.text(keyAt);
  return keyAt && text?.includes(written.name)
    ? { to: 'replace', at: keyAt, text: text.replace(written.name, name) }
    : undefined;
}

export const configuring = (
  facts: ApplicationFacts,
  { client }: Configuration,
  key: string,
  value: SettingValue | undefined,
): Intent[] | undefined => (client && value !== undefined ? setSetting(facts, client, key, value) : undefined);

export function conflictDraft(facts: ApplicationFacts, config: Configuration, conflict: Conflict): Draft {
  const { key, must, instead } = conflict;
  const rival = conflict.against.find((each) => each !== key && config.explicit(each) !== undefined);
  const [name, rivalName] = [config.nameOf(key), rival && config.nameOf(rival)];
  const isSilent = conflict.idempotence === 'silent';
  // A client that starts today would get slower, against a setting that its author chose.
  const mending: typeof fix = isSilent ? (...given) => forJudgement(true, fix(...given)) : safeFix;
  const atFault = config.written(key) || !rival ? key : rival;
  return {
    at: config.placeOf(atFault),
    severity: isSilent ? 'warning' : 'error',
    message: isSilent
      ? `${name} turns idempotence off without an error, so retries can duplicate records; it must ${must}.`
      : `The ${config.side} fails to start: ${rivalName ? `with this ${rivalName}, ` : ''}${name} must ${must}.`,
    consumers: pollsOf(facts, config),
    trace: rival && rival !== atFault ? [{ at: config.placeOf(rival), note: `${rivalName} is set here` }] : [],
    timeline: isSilent
      ? [
          'The producer starts, without idempotence.',
          'An acknowledgement is lost.',
          'The retry writes the record again.',
        ]
      : [`The client checks its settings as the ${config.side} is made.`, `It refuses ${name}, before any record.`],
    fixes: [
      ...mending(facts, `Remove ${config.nameOf(atFault)}`, removing(config.written(atFault))),
      ...mending(facts, `Set ${name} to ${String(instead)}`, configuring(facts, config, key, instead)),
    ],
  };
}

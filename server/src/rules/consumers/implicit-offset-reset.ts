import { headOf } from '../../kafka/consumer/verdict';
import type { Intent } from '../../report/intent';
import type { Span } from '../../report/span';
import { readSettingsFile } from '../../settings/formats';
import { leavesOf } from '../../settings/tree';
import { acceptance, fix, forJudgement, type ConsumerFacts } from '../facts';
import { setSetting } from '../fixes/set-setting';
import type { Rule } from '../rule';
import { lossSeverity, settingName, step } from '../wording';

const RESET = 'auto.offset.reset';

const lettersOf = (key: string) => key.toLowerCase().replaceAll(/[^a-z]/g, '');

/** An entry such as `kafka.config.auto_offset_reset=earliest`, under a key that the client is not given. */
function idleEntryIn({ application: { index } }: ConsumerFacts, edit: Intent | undefined): Span | undefined {
  if (edit?.to !== 'addEntry') return undefined;
  const [{ file }, [framework = '']] = [edit.at, edit.name.split('.')];
  if (!index.application.settingsFiles.includes(file)) return undefined;
  const entries = readSettingsFile(file, index.modules.text(file))
    .documents.flatMap((root) => leavesOf(root))
    .filter(([path]) => lettersOf(path.join()).endsWith(lettersOf(RESET)));
  // One under the framework's own prefix does have an effect, on another channel or profile.
  const isIdle = entries.every(([path]) => !path.join('.').split('.').includes(framework));
  const [entry, other] = entries.map(([, node]) => node);
  return isIdle && !other && entry?.text?.toLowerCase() === 'earliest' ? entry.keyAt : undefined;
}

export const implicitOffsetReset: Rule<ConsumerFacts> = {
  id: 'implicit-offset-reset',
  severity: 'warning',
  summary: 'The reset policy is unset, so a new group skips all that the topic already holds.',
  remedy: 'Set it to earliest, or write latest out if that is what you mean.',
  *check(facts) {
    const { consumer } = facts;
    const { client } = consumer;
    if (consumer.always((run) => run.mechanics.isGroupless === true)) return;
    const reset = client.settings.get(RESET);
    const isLocal = reset?.spec.default === 'latest' && client.settings.isOnlyForDevelopment(reset);
    const isDefault = reset?.source === 'default' && reset.value === 'latest';
    if (!(isDefault || isLocal) || consumer.setsOwnStart) return;
    const name = settingName(client, RESET);
    const [edit] = client.profile.changeSetting?.(client, RESET, 'earliest') ?? [];
    // An entry for a settings file names only the file, where the client's own place is the section.
    const entriesAt = edit?.to === 'addEntry' && edit.at.end > 0 ? edit.at : undefined;
    const configAt = entriesAt ?? client.origin.configAt ?? client.settings.config?.at ?? client.origin.at;
    const askedAt = idleEntryIn(facts, edit);
    const unset = isLocal ? `${name} is set only for development` : `${name} is not set`;
    const cause = askedAt ? `${name} is set only under a key that this client is not given` : unset;
    yield {
      at: headOf(facts.application, configAt),
      // A group for each run is how every instance gets what arrives from now on.
      severity: consumer.randomGroupAt ? 'info' : lossSeverity(consumer),
      message: `${cause}, so a group with no offset starts at the end and skips what the topic already holds; choose earliest or latest.`,
      trace: [
        step(consumer.poll, 'this reads only what arrives after the first start'),
        ...(askedAt ? [{ at: askedAt, note: 'this asks for earliest, and has no effect' }] : []),
      ],
      timeline: [
        'The topic holds records 1 to 41.',
        'The group starts for the first time, or its offsets have expired.',
        'It begins at 42.',
      ],
      fixes: [
        // A group that is new on every start would read the whole topic each time.
        ...(consumer.randomGroupAt
          ? []
          : forJudgement(
              // Only the owner knows whether old records may be worked on.
              !askedAt && !consumer.run.logsAreWork,
              fix(
                facts,
                'Start a new group at the earliest record, so that it reads what the topic holds',
                setSetting(facts, client, RESET, 'earliest'),
              ),
            )),
        ...acceptance(
          facts,
          'State that a new group starts at the end',
          setSetting(facts, client, RESET, 'latest', true),
        ),
      ],
    };
  },
};

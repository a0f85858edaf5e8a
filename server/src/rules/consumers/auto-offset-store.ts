import { stepName } from '../../kafka/consumer/verdict';
import { mainWork } from '../../kafka/consumer/work-names';
import type { Fix } from '../../report/finding';
import { fix, safeFix, type ConsumerFacts } from '../facts';
import { moveAfterWork } from '../fixes/after-work';
import { setSetting } from '../fixes/set-setting';
import type { Rule } from '../rule';
import { AUTO_COMMIT, AUTO_STORE, lossSeverity, restartsAfter, settingName, settingSteps, step } from '../wording';

/** With `isWaitedFor`, as they would be once the loop waits for what it starts. */
export function takingOverOffsets(facts: ConsumerFacts, isWaitedFor = false): Fix[] {
  const { client, moves } = facts.consumer;
  const off = (key: string) => setSetting(facts, client, key, false);
  const [commit, store] = [settingName(client, AUTO_COMMIT), settingName(client, AUTO_STORE)];
  if (moves.some((move) => move.how === 'commit' && !move.isInRebalance))
    return safeFix(facts, `Turn ${commit} off, so that only your commits count`, off(AUTO_COMMIT));
  return [
    ...safeFix(
      facts,
      `Turn ${store} off and store the offset after the work`,
      off(AUTO_STORE),
      moveAfterWork(facts, 'store', isWaitedFor),
    ),
    ...fix(
      facts,
      `Turn ${commit} off and commit after the work`,
      off(AUTO_COMMIT),
      moveAfterWork(facts, 'commit', isWaitedFor),
    ),
  ];
}

export const autoOffsetStore: Rule<ConsumerFacts> = {
  id: 'auto-offset-store',
  severity: 'warning',
  summary: 'Offsets are stored on hand-over and committed by a timer, whether or not the work has finished.',
  remedy: 'Turn automatic storing off and store after the work, or turn automatic commits off and commit after it.',
  *check(facts) {
    const { consumer } = facts;
    if (!consumer.always((run) => run.commitsOnHandOver) || consumer.alwaysStartsAtFixedOffset) return;
    const { client, poll } = consumer;
    const work = mainWork(facts, consumer.work);
    const handler = work?.name ?? 'the work';
    const culprit = consumer.moves.length > 0 || !client.settings.get(AUTO_STORE) ? AUTO_COMMIT : AUTO_STORE;
    yield {
      at: poll.at,
      severity: lossSeverity(consumer),
      message:
        `${stepName(poll)} stores the offset before ${handler} runs and a timer commits it, so a crash loses the record; ` +
        `turn ${settingName(client, culprit)} off and move the offset after the work.`,
      trace: [
        ...settingSteps(client, AUTO_COMMIT, AUTO_STORE),
        ...(work ? [step(work, 'the timer can commit while this runs')] : []),
      ],
      timeline: [
        `${stepName(poll)} hands over record 41 and stores offset 42.`,
        `The timer commits 42 while ${handler} is running.`,
        'The process stops.',
        restartsAfter,
      ],
      fixes: takingOverOffsets(facts),
    };
  },
};

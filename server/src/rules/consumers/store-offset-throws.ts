import { stepName } from '../../kafka/consumer/verdict';
import { safeFix, type ConsumerFacts } from '../facts';
import { setSetting } from '../fixes/set-setting';
import type { Rule } from '../rule';
import { AUTO_STORE, handsOver, settingName, settingSteps } from '../wording';

export const storeOffsetThrows: Rule<ConsumerFacts> = {
  id: 'store-offset-throws',
  severity: 'error',
  summary: 'The code stores an offset while automatic storing is on, which the client refuses.',
  remedy: 'Turn automatic storing off.',
  *check(facts) {
    const { consumer } = facts;
    if (!consumer.always((run) => run.mechanics.storeThrows)) return;
    const name = settingName(consumer.client, AUTO_STORE);
    for (const store of consumer.moves.filter((move) => move.how === 'store')) {
      yield {
        at: store.at,
        message: `${stepName(store)} throws while ${name} is on; set it to false.`,
        trace: settingSteps(consumer.client, AUTO_STORE),
        timeline: [
          handsOver(consumer),
          'The client stores offset 42 by itself, before any work.',
          `${stepName(store)} is refused, on this record and on every other.`,
        ],
        fixes: safeFix(facts, `Turn ${name} off`, setSetting(facts, consumer.client, AUTO_STORE, false)),
      };
    }
  },
};

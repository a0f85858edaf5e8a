import { ofKind } from '../../kafka/model/events';
import type { Intent } from '../../report/intent';
import { fix, type ApplicationFacts } from '../facts';
import { ineffectiveConfig } from '../producers/ineffective-config';
import type { Rule } from '../rule';

/** A value that has run into the next entry may hold a password, which a report's fix would repeat. */
const copiesRunOnValue = (intent: Intent): boolean => intent.to === 'addEntry' && /[\s=;]/.test(intent.value);

/** A key that the framework drops before any client sees it. */
export const unboundSetting: Rule<ApplicationFacts> = {
  ...ineffectiveConfig,
  *check(facts) {
    for (const { at, name, remedy, remedies } of ofKind(facts.application.events, 'unboundSetting')) {
      yield {
        at,
        message: `${name} is accepted here but has no effect; ${remedy}.`,
        timeline: ['The application starts without an error.', `It runs as if ${name} were not there.`],
        fixes: remedies.flatMap(({ title, intents = [] }) =>
          intents.some(copiesRunOnValue) ? [] : fix(facts, title, intents),
        ),
      };
    }
  },
};

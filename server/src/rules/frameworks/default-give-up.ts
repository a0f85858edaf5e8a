import { headOf } from '../../kafka/consumer/verdict';
import { ofKind } from '../../kafka/model/events';
import { retriesExhaustedSkip } from '../consumers/retries-exhausted-skip';
import { fix, forJudgement, type ApplicationFacts } from '../facts';
import { BY_ERROR_HANDLER } from '../fixes/dead-letter';
import type { Rule } from '../rule';
import { step } from '../wording';
import { adviceFor } from './advice';

/** A framework's policy is one choice for the whole application, so it gets one note. */
export const defaultGiveUp: Rule<ApplicationFacts> = {
  ...retriesExhaustedSkip,
  *check(facts) {
    const { consumers, application } = facts;
    const dropping = consumers.flatMap((consumer) => {
      const [giveUp] = ofKind([...consumer.run.seen.reached], 'giveUp');
      return giveUp && (consumer.mode === 'at-least-once' || consumer.mode === 'effectively-once')
        ? { consumer, giveUp }
        : [];
    });
    const [first] = dropping;
    if (!first) return;
    const { at, attempts } = first.giveUp;
    const tries = attempts === undefined ? 'its retries' : attempts === 1 ? 'one failure' : `${attempts} failures`;
    const { client, poll } = first.consumer;
    const advice = poll.behaviour?.advice?.[retriesExhaustedSkip.id];
    yield {
      at: headOf(application, at),
      severity: 'info',
      message: `After ${tries} the error handler logs a record and commits past it; give it a dead-letter topic.`,
      consumers: dropping.map(({ consumer }) => consumer.poll.at),
      trace: dropping.map(({ consumer }) => step(consumer.poll, 'a record that keeps failing here is dropped')),
      timeline: [
        'The handler gets record 41, and throws.',
        `After ${tries}, the record is logged.`,
        'The offset moves to 42, and nothing keeps a copy.',
      ],
      // No code is at fault, and a new policy for all listeners needs topics that only the owner can create.
      fixes: forJudgement(true, fix(facts, BY_ERROR_HANDLER, first.giveUp.keeping?.())),
      ...(advice && adviceFor(facts, client, { ...advice, isChosen: true })),
    };
  },
};

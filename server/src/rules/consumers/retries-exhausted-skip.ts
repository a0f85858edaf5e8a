import { passingName, stepName } from '../../delivery/consumer/verdict';
import type { ConsumerFacts } from '../facts';
import type { Rule } from '../rule';
import { handsOver, lossSeverity, step } from '../wording';

export const retriesExhaustedSkip: Rule<ConsumerFacts> = {
  id: 'retries-exhausted-skip',
  severity: 'warning',
  summary: 'A record is dropped after its retries, with no dead letter.',
  remedy:
    'After the last attempt, write it to a dead-letter topic or stop; the kafka-retry-dead-letter snippet shows how.',
  *check({ consumer }) {
    const { seen } = consumer.run;
    if (consumer.run.mode === 'untracked') return;
    for (const { setback, passing } of seen.skips.filter((skip) => seen.giveUpOf(skip.setback) === 'retries')) {
      const work = stepName(setback.source);
      const handler = setback.firstCaughtBy?.isOfValue ? setback.swallowedBy : setback.firstCaughtBy;
      // A recovery that only logs, in a loop that a framework runs, does what that framework does by default.
      const { isImplicit, isOfValue } = setback.swallowedBy ?? {};
      const isLikeDefault = consumer.poll.call.isImplicit && isImplicit && !isOfValue;
      yield {
        at: handler?.headAt ?? setback.source.at,
        severity: isLikeDefault ? 'info' : lossSeverity(consumer),
        message: `When ${work} has failed on every attempt, the record is dropped; write it to a dead-letter topic, as the kafka-retry-dead-letter snippet does, or stop.`,
        trace: [step(setback.source, 'this is retried'), step(passing, 'the offset passes the record here')],
        timeline: [
          handsOver(consumer),
          `${work} fails on every attempt.`,
          `${passingName(passing)} moves the offset past it, and nothing keeps a copy.`,
        ],
      };
    }
  },
};

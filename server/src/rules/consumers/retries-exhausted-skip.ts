import { passingName } from '../../kafka/consumer/verdict';
import { failingWork } from '../../kafka/consumer/work-names';
import type { ConsumerFacts } from '../facts';
import { deadLetterAfterRetries } from '../fixes/dead-letter';
import type { Rule } from '../rule';
import { handsOver, lossSeverity, step } from '../wording';

export const retriesExhaustedSkip: Rule<ConsumerFacts> = {
  id: 'retries-exhausted-skip',
  severity: 'warning',
  summary: 'A record is dropped after its retries, with no dead letter.',
  remedy: 'After the last attempt, write it to a dead-letter topic, or stop.',
  *check(facts) {
    const { consumer } = facts;
    const { seen } = consumer.run;
    if (consumer.run.mode === 'untracked') return;
    for (const { pendingFailure, passing } of seen.skips.filter(
      (skip) => seen.giveUpOf(skip.pendingFailure) === 'retries',
    )) {
      const main = failingWork(facts, pendingFailure.source, pendingFailure.firstCaughtBy);
      const work = main.name;
      const handler = pendingFailure.firstCaughtBy?.isOfValue
        ? pendingFailure.swallowedBy
        : pendingFailure.firstCaughtBy;
      // A recovery that only logs, in a loop that a framework runs, does what that framework does by default.
      const { isImplicit, isOfValue } = pendingFailure.swallowedBy ?? {};
      const isLikeDefault = consumer.poll.call.isImplicit && isImplicit && !isOfValue;
      yield {
        at: handler?.headAt ?? pendingFailure.source.at,
        severity: isLikeDefault ? 'info' : lossSeverity(consumer),
        message: `When ${work} has failed on every attempt, the record is dropped; write it to a dead-letter topic, or stop.`,
        trace: [step(main, 'this is retried'), step(passing, 'the offset passes the record here')],
        timeline: [
          handsOver(consumer),
          `${work} fails on every attempt.`,
          `${passingName(passing)} moves the offset past it, and nothing keeps a copy.`,
        ],
        fixes: deadLetterAfterRetries(facts, pendingFailure),
      };
    }
  },
};

import { stepName } from '../../kafka/consumer/verdict';
import { transactionsOf } from '../../kafka/producer/transactions';
import type { ApplicationFacts } from '../facts';
import type { Rule } from '../rule';
import { step } from '../wording';
import { distinctAt, pollsFeeding } from './places';

export const commitNotRetried: Rule<ApplicationFacts> = {
  id: 'commit-not-retried',
  severity: 'info',
  summary: 'A commit that times out is neither tried again nor allowed to stop the producer.',
  remedy: 'Commit again until the outcome is known, or commit without a timeout.',
  *check(facts) {
    for (const { producer, log } of transactionsOf(facts.application)) {
      const timeouts = log.leftOpen.filter(
        ({ class: failure, source }) => failure === 'retriable' && !log.retriedCommits.has(source),
      );
      for (const { handler, source } of distinctAt(timeouts, (trouble) => trouble.handler)) {
        // A clause that swallows other calls' failures too has a larger fault, which this note must not hide.
        if (log.leftOpen.some((other) => other.handler === handler && !('step' in other.source))) continue;
        yield {
          at: handler.headAt,
          message: `When ${stepName(source)} times out, this carries on although the outcome is unknown; call it again, or drop its timeout.`,
          consumers: pollsFeeding(facts, producer),
          trace: [step(source, 'this can time out')],
          timeline: [
            `${stepName(source)} times out, and the broker may or may not have committed.`,
            'The failure is caught, and the commit is not made again.',
            'The producer refuses everything else until it is.',
          ],
        };
      }
    }
  },
};

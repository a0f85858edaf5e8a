import { stepName } from '../../kafka/consumer/verdict';
import { silentDeathOf } from '../../kafka/liveness/deaths';
import { fix, forJudgement, type ConsumerFacts } from '../facts';
import type { Rule } from '../rule';
import { step } from '../wording';

export const consumerDiesSilently: Rule<ConsumerFacts> = {
  id: 'consumer-dies-silently',
  severity: 'warning',
  summary: 'A catch outside the loop only logs, on a background thread that nothing restarts or watches.',
  remedy: 'Start the consumer again after a failure, or stop the process.',
  *check(facts) {
    const { consumer, application } = facts;
    const death = application.index.application.isOfTests ? undefined : silentDeathOf(consumer, application);
    if (!death) return;
    const { handler, cause, thread, stopsHost } = death;
    const name = stepName(cause);
    yield {
      at: handler.headAt,
      message: `A failure of ${name} ends the loop and is at most logged here, so the process runs on with no consumer; start it again, or stop the process.`,
      trace: [
        ...(thread ? [step(thread, 'the consumer runs in the background from here')] : []),
        step(cause, 'a failure here leaves the loop'),
      ],
      timeline: [
        `${name} fails, and the failure leaves the loop.`,
        'This clause ends without telling anyone, and so does the thread.',
        'The process looks healthy, while its records wait for a restart.',
      ],
      fixes: forJudgement(
        true,
        fix(facts, 'Rethrow, which stops the host', stopsHost ? { to: 'rethrow', at: handler.at } : undefined),
      ),
    };
  },
};

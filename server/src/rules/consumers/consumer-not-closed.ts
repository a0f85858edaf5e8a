import { headOf } from '../../kafka/consumer/verdict';
import { ofKind } from '../../kafka/model/events';
import { safeFix, type ConsumerFacts } from '../facts';
import type { Rule } from '../rule';

export const consumerNotClosed: Rule<ConsumerFacts> = {
  id: 'consumer-not-closed',
  severity: 'hint',
  summary: 'A consumer that commits by timer is disposed without being closed.',
  remedy: 'Close it in a finally block.',
  *check(facts) {
    const { consumer, application } = facts;
    const { client, head, poll } = consumer;
    const ends = ofKind(consumer.calls, 'close');
    const isTimed = consumer.always((run) => run.mechanics.autoCommit === 'timer');
    const [dispose] = ends;
    if (!dispose || !isTimed || consumer.mode === 'untracked' || ends.some((end) => end.commits)) return;
    const { receiverAt } = poll.call;
    // Under store-on-hand-over, closing would commit the record that failed.
    const isSafe = consumer.always((run) => !run.commitsOnHandOver);
    const isBesideLoop = head?.callContext === dispose.callContext && poll.callContext === dispose.callContext;
    const canClose = isSafe && isBesideLoop && receiverAt && dispose.call.receiverAt;
    const lines = canClose ? [client.profile.phrases.close(application.text(receiverAt))] : undefined;
    yield {
      at: headOf(application, dispose.at),
      message:
        'This consumer is disposed but never closed, so a shutdown skips the last commit and its partitions stay blocked; close it first.',
      timeline: [
        'Offsets up to 42 are stored, and the timer last committed 37.',
        'The consumer is disposed, with no commit and no goodbye to the group.',
        'After the session timeout, 37 to 41 are handled again.',
      ],
      fixes: safeFix(
        facts,
        'Close the consumer in a finally block',
        lines && head && { to: 'finally', at: head.at, lines },
      ),
    };
  },
};

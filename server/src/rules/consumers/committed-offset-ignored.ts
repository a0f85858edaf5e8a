import { stepName } from '../../kafka/consumer/verdict';
import { contains } from '../../report/span';
import { fix, type ConsumerFacts } from '../facts';
import type { Rule } from '../rule';
import { step } from '../wording';

export const committedOffsetIgnored: Rule<ConsumerFacts> = {
  id: 'committed-offset-ignored',
  severity: 'warning',
  summary: 'The consumer commits, yet always starts from a fixed offset.',
  remedy: 'Drop the start offset, so that it resumes from its commit.',
  *check(facts) {
    const { consumer } = facts;
    // A start that a framework is told of stands beside the commits that the framework makes.
    const isDeclared = consumer.starts.some(
      ({ event, from }) => from === 'fixed' && event.kind === 'assign' && event.call.isImplicit,
    );
    const move = consumer.moves.find(({ call }) => !call.isImplicit || isDeclared);
    if (!move || consumer.run.mode === 'untracked' || !consumer.alwaysStartsAtFixedOffset) return;
    for (const { event, at } of consumer.starts.filter((start) => start.from === 'fixed')) {
      const text = consumer.client.profile.phrases.resume;
      const edit =
        event.kind === 'seek'
          ? ({ to: 'remove', at: event.at } as const)
          : at && event.callContext.fn && contains(event.callContext.fn.at, at)
            ? ({ to: 'replace', at, text } as const)
            : undefined;
      yield {
        at: event.at,
        message: `${stepName(event)} always starts from a fixed offset, so what ${stepName(move)} commits is never used; drop the start offset.`,
        trace: [step(move, 'this offset is never read back')],
        timeline: [
          `${stepName(move)} commits offset 42.`,
          'The consumer starts again.',
          `${stepName(event)} sends it to the fixed offset instead of 42.`,
        ],
        fixes: fix(facts, 'Resume from the committed offset', edit),
      };
    }
  },
};

import { spanKey } from '../../report/span';
import { isGuarantee, isLosing, type Mode } from '../../report/verdict';
import { distinctBy } from '../../support/groups';
import type { ConsumerSummary } from '../../topics/summary';
import { decidesMode } from '../precedence';
import type { Rule } from '../rule';
import { step } from '../wording';
import { counterpartsOf } from './counterparts';
import type { HistoryFacts } from './facts';

/** An unknown mode, or offsets that the code keeps itself, may be as strong as before. */
function isWeaker({ mode, keepsOffsetsElsewhere }: ConsumerSummary, was: Mode): boolean {
  if (was === 'effectively-once' && mode === 'at-least-once') return true;
  return isGuarantee(was) && (isLosing(mode) || (mode === 'untracked' && !keepsOffsetsElsewhere));
}

export const guaranteeWeakened: Rule<HistoryFacts> = {
  id: 'guarantee-weakened',
  severity: 'error',
  summary: 'A consumer that was at-least-once or effectively-once at the git baseline now has a weaker mode.',
  remedy: 'Mend the cause, or declare the new mode if you mean it.',
  *check(facts) {
    for (const [consumer, old] of counterpartsOf(facts).pairs) {
      if (consumer.declared || !isWeaker(consumer, old.mode) || !facts.isShown(consumer)) continue;
      const { at, label, reason, declaration } = consumer;
      const causes = facts.findings.filter(
        (finding) => decidesMode(finding) && finding.consumers.some((poll) => spanKey(poll) === spanKey(at)),
      );
      const [cause] = causes;
      yield {
        at,
        // A consumer that only logs has nothing to lose.
        ...(cause && causes.every(({ severity }) => severity === 'info') && { severity: 'info' }),
        message: `This consumer was ${old.mode} on ${facts.against} and is now "${label}"; restore the guarantee, or declare the new mode.`,
        consumers: [at],
        trace: cause ? causes.map((each) => step(each, each.message)) : [{ at, note: reason }],
        timeline: cause?.timeline ?? [],
        fixes: distinctBy([...(cause?.fixes ?? []), ...declaration], ({ title }) => title),
      };
    }
  },
};

import type { Finding } from '../../report/finding';
import { spanKey } from '../../report/span';
import { implicitOffsetReset } from '../../rules/consumers/implicit-offset-reset';
import type { ApplicationSummary, ConsumerSummary } from '../../topics/summary';
import { GitError } from '../../workspace/git/run-git';
import { baselineOfApplication, formerSummary, type Past } from './former-summary';

/** A group that the git baseline already has is taken to have offsets, so its unset reset policy is only a note. */

const isAtStake = ({ rule, severity }: Finding): boolean => rule === implicitOffsetReset.id && severity === 'warning';

/** Where the code does not show the id, the group is known by its consumer's name. */
const isSameGroup = (now: ConsumerSummary, old: ConsumerSummary): boolean =>
  now.group || old.group ? now.group?.id === old.group?.id : now.name === old.name;

export async function quietForKnownGroups(
  findings: readonly Finding[],
  summaries: readonly ApplicationSummary[],
  past: Past,
): Promise<Finding[]> {
  const asked = new Set(findings.filter(isAtStake).flatMap(({ consumers }) => consumers.map(spanKey)));
  const [known, fresh] = [new Set<string>(), new Set<string>()];
  for (const now of summaries.filter(({ consumers }) => consumers.some(({ at }) => asked.has(spanKey(at))))) {
    try {
      const before = await formerSummary(now, await baselineOfApplication(now, past), past);
      for (const consumer of now.consumers)
        (before?.consumers.some((old) => isSameGroup(consumer, old)) ? known : fresh).add(spanKey(consumer.at));
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
    }
  }
  const isKnown = (key: string) => known.has(key) && !fresh.has(key);
  return findings.map((finding) =>
    isAtStake(finding) && finding.consumers.map(spanKey).every(isKnown) ? { ...finding, severity: 'info' } : finding,
  );
}

import type { Finding } from '../../report/finding';
import { forJudgement } from '../facts';
import { jointFixes } from '../one-cause';

const waitingRules = ['unawaited-handler', 'output-not-confirmed'];

/**
 * A consumer that waits for one of its calls and not for another is slower, and loses records as before. So the first
 * fix of each waits for all. Where one of them cannot be waited for, a bulk run leaves the others too.
 */
export function waitingTogether(findings: readonly Finding[]): Finding[] {
  const [first, ...others] = findings.filter(({ rule }) => waitingRules.includes(rule));
  if (!first || others.length === 0) return [...findings];
  const [joint] = jointFixes([first, ...others]);
  const places = others.length === 1 ? 'one other place' : `${others.length} other places`;
  const forAll = joint ? [{ ...joint, title: `${joint.title}; also wait in ${places}` }] : [];
  return findings.map((finding) =>
    waitingRules.includes(finding.rule)
      ? { ...finding, fixes: [...forAll, ...forJudgement(true, [...finding.fixes])] }
      : finding,
  );
}

import { spanKey } from '../report/span';
import { labelWithPast, modes, type Verdict } from '../report/verdict';
import { groupBy } from '../support/groups';

/** One consumer's verdicts, worst first. */
export type Instances = readonly [Verdict, ...Verdict[]];

export const worstFirst = (a: Verdict, b: Verdict): number =>
  modes.indexOf(a.mode) - modes.indexOf(b.mode) || b.drops.length - a.drops.length;

/** Groups the verdicts of each consumer, which has several where callers configure it differently. */
export function groupInstances(verdicts: readonly Verdict[]): Instances[] {
  const groups = groupBy(verdicts, ({ at }) => spanKey(at));
  return [...groups.values()].map((group) => group.sort(worstFirst));
}

/** The worst instance's label, then the instances that differ from it. */
export function summaryOf([worst, ...rest]: Instances): string {
  const others = rest.filter((verdict) => labelWithPast(verdict) !== labelWithPast(worst));
  if (others.length === 0) return labelWithPast(worst);
  const named = (verdict: Verdict): string =>
    labelWithPast(verdict) + (verdict.instance ? ` (${verdict.instance})` : '');
  return [worst, ...others].map(named).join(' | ');
}

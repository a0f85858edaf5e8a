import type { Consumer } from '../kafka/consumer/consumer';
import { callsTo } from '../kafka/consumer/work-names';
import type { CallContext } from '../flow/flow';
import { overlap } from '../report/edits';
import type { Finding, Fix } from '../report/finding';
import { contains, spanKey } from '../report/span';
import { distinctBy, groupBy } from '../support/groups';

/** One cause is one finding, however many lines show it, and its trace leads there from the loop. */

const editsKey = ({ edits }: Fix): string => edits.map((edit) => `${spanKey(edit)} ${edit.newText}`).join();

/** Findings that one and the same edit would end have one cause, whatever their rule says. */
function causeOf({ rule, cause, at, fixes: [first] }: Finding): string {
  return `${rule} ${cause ?? (first && first.kind !== 'acceptance' ? editsKey(first) : spanKey(at))}`;
}

/** The fixes that every one of the findings has, each with the edits of all. */
export function jointFixes([first, ...others]: readonly [Finding, ...Finding[]]): Fix[] {
  return first.fixes.flatMap((fix, index) => {
    const parts = [fix, ...others.map(({ fixes }) => fixes[index])];
    const edits = distinctBy(
      parts.flatMap((part) => part?.edits ?? []),
      (edit) => `${spanKey(edit)} ${edit.newText}`,
    );
    const clashes = edits.some((a) => edits.some((b) => a !== b && overlap(a, b)));
    return clashes || parts.some((part) => !part || part.kind !== fix.kind) ? [] : { ...fix, edits };
  });
}

/** It may spell out a place, which would not move with an edit. */
const withoutCause = (finding: Finding): Finding => ({ ...finding, cause: undefined });

export function oneForEachCause(findings: readonly Finding[]): Finding[] {
  return [...groupBy(findings, causeOf).values()].map((same) => {
    const [first, ...others] = distinctBy(same, ({ at }) => spanKey(at));
    if (!first || others.length === 0) return withoutCause(same[0]);
    const trace = [...first.trace, ...others.map(({ at }) => ({ at, note: 'the same cause shows here' }))];
    return { ...withoutCause(first), trace, fixes: jointFixes([first, ...others]) };
  });
}

/** Adds the calls by which the loop gets to a finding in a helper, and how many they are. */
export function withCallsFromLoop(consumer: Consumer, finding: Finding): Finding {
  let shortest: CallContext[] | undefined;
  for (const step of consumer.loop.around.keys()) {
    const callContext =
      'callContext' in step
        ? step.callContext.chain.findLast(({ fn }) => fn && contains(fn.at, finding.at))
        : undefined;
    const calls = callContext && callsTo(consumer, { callContext });
    if (calls && (!shortest || calls.length < shortest.length)) shortest = calls;
  }
  const steps = (shortest ?? []).flatMap(({ fn, at }, index) =>
    fn && at ? { at, note: `${index === 0 ? 'the consumer' : 'that'} calls ${fn.name} here` } : [],
  );
  return { ...finding, depth: steps.length, trace: [...steps, ...finding.trace] };
}

import type { ConsumerChange } from '../../report/consumer-change';
import type { Finding } from '../../report/finding';
import { spanKey } from '../../report/span';
import type { Verdict } from '../../report/verdict';
import { dependsOnPast, historyRules } from '../../rules/history';
import { counterpartsOf } from '../../rules/history/counterparts';
import type { Comparison } from '../../rules/history/facts';
import { runRules } from '../../rules/rule';
import { distinctBy, groupBy } from '../../support/groups';
import { withoutSpeculation, type ApplicationSummary, type ConsumerSummary } from '../../topics/summary';
import { GitError } from '../../workspace/git/run-git';
import type { CodeReport } from '../code/code-report';
import { describes, serviceOf } from '../services';
import { baselineOfApplication, formerSummary, type Past } from './former-summary';

export interface SinceBaseline {
  /** Those of the report, each with the mode that it had if that was another. */
  readonly verdicts: readonly Verdict[];
  /** On the changes that break a guarantee or a contract. */
  readonly findings: readonly Finding[];
  readonly changes: readonly ConsumerChange[];
}

/** Nothing for an application that has not changed, or has no baseline. */
async function historyOf(now: ApplicationSummary, past: Past): Promise<Comparison[]> {
  try {
    const baseline = await baselineOfApplication(now, past);
    const before = (await formerSummary(now, baseline, past)) ?? { consumers: [], contracts: [] };
    return before === now ? [] : [{ now, before, against: baseline.at.label }];
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    return [];
  }
}

/** A class may be written and read in several places; each removed property is a finding of its own. */
function joined(findings: readonly Finding[]): Finding[] {
  const alike = groupBy(findings, ({ rule, at, message }) => `${rule} ${spanKey(at)} ${message.split(', so ')[0]}`);
  return [...alike.values()].map((same) => ({
    ...same[0],
    consumers: distinctBy(
      same.flatMap(({ consumers }) => consumers),
      spanKey,
    ),
    trace: distinctBy(
      same.flatMap(({ trace }) => trace),
      ({ at, note }) => `${spanKey(at)} ${note}`,
    ),
  }));
}

function changesIn(facts: Comparison, isShown: (consumer: ConsumerSummary) => boolean): ConsumerChange[] {
  const { pairs, added, removed } = counterpartsOf(facts);
  const about = ({ at, name, topics }: ConsumerSummary) => ({ at, name, topics, service: serviceOf(facts.now, at) });
  const changes = [
    ...[...pairs]
      .filter(([after, before]) => isShown(after) && (after.mode !== before.mode || after.canLose !== before.canLose))
      .map(([after, before]) => ({ ...about(after), before, after })),
    ...added.filter(isShown).map((after) => ({ ...about(after), before: undefined, after })),
    ...removed.map((before) => ({ ...about(before), before, after: undefined })),
  ];
  // Several callers may run one loop in the same way.
  return distinctBy(changes, ({ at, topics, before, after }) =>
    JSON.stringify([spanKey(at), topics, before?.label, after?.label]),
  );
}

/** Compares each application that has changed with its past. Only `listsRemoved` looks for consumers where none is left. */
export async function sinceBaseline(code: CodeReport, past: Past, listsRemoved = false): Promise<SinceBaseline> {
  const histories: Comparison[] = [];
  for (const now of code.summaries)
    if (listsRemoved || dependsOnPast(now)) histories.push(...(await historyOf(now, past)));
  if (histories.length === 0) return { verdicts: code.verdicts, findings: [], changes: [] };

  // A summary has every consumer of its application, and a library's has guesses that its users' verdicts replace.
  const real = new Set(withoutSpeculation(code.summaries.flatMap(({ consumers }) => consumers)));
  const isShown = (consumer: ConsumerSummary) =>
    real.has(consumer) && code.verdicts.some((verdict) => describes(verdict, consumer));
  const moved = histories.flatMap((facts) =>
    [...counterpartsOf(facts).pairs]
      .filter(([consumer, old]) => consumer.mode !== old.mode && isShown(consumer))
      .map(([consumer, { mode }]) => ({ consumer, was: { mode, against: facts.against } })),
  );
  return {
    verdicts: code.verdicts.map((verdict) => {
      const was = moved.find(({ consumer }) => describes(verdict, consumer))?.was;
      return was ? { ...verdict, was } : verdict;
    }),
    findings: joined(
      histories.flatMap((facts) => runRules(historyRules, { ...facts, findings: code.findings, isShown })),
    ),
    changes: histories.flatMap((facts) => changesIn(facts, isShown)),
  };
}

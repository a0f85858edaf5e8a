import { sourceKindOf } from '../../frontends/catalog';
import type { Finding } from '../../report/finding';
import { spanKey } from '../../report/span';
import { dependsOnPast, historyRules } from '../../rules/history';
import { runRules } from '../../rules/rule';
import type { ApplicationSummary } from '../../topics/summary';
import type { Baseline } from '../../workspace/git/baseline';
import type { BaselineLookup } from '../../workspace/git/baselines';
import { GitError } from '../../workspace/git/run-git';
import { isWithin } from '../../workspace/paths';
import type { Sources } from '../../workspace/sources';

/** Analyses some files of the project as it was. */
export type PastSummaries = (past: Sources, files: readonly string[]) => Promise<readonly ApplicationSummary[]>;

/** The application as it was. Undefined if it is new, or if none of its files has changed. */
export async function formerSummary(
  now: ApplicationSummary,
  sources: Sources,
  baseline: Baseline,
  summariesOf: PastSummaries,
) {
  if (await baseline.holds(now.files, sources)) return undefined;
  const [past, renames] = await Promise.all([baseline.sources(sources), baseline.renames()]);
  const former = new Set(now.files.map((file) => renames.get(file) ?? file));
  const code = past.files().filter((file) => former.has(file) && sourceKindOf(file));
  // A library's files would lead to all the other applications that use it.
  const own = code.filter((file) => isWithin(now.folder, file));
  const likeness = ({ files, folder }: ApplicationSummary) =>
    files.filter((file) => former.has(file)).length + Number(folder === now.folder) / 2;
  return (await summariesOf(past, own.length > 0 ? own : code)).toSorted((a, b) => likeness(b) - likeness(a))[0];
}

/** What has changed since the git baseline in a way that breaks a contract. Without a baseline, nothing has. */
export async function findingsSinceBaseline(
  summaries: readonly ApplicationSummary[],
  sources: Sources,
  baselineOf: BaselineLookup,
  summariesOf: PastSummaries,
): Promise<Finding[]> {
  const findings = new Map<string, Finding>();
  for (const now of summaries.filter(dependsOnPast)) {
    try {
      const baseline = await baselineOf(now.files[0] ?? now.folder);
      const before = await formerSummary(now, sources, baseline, summariesOf);
      for (const finding of before ? runRules(historyRules, { now, before, against: baseline.at.label }) : []) {
        // A class may be written and read in several places; each removed property is a finding of its own.
        const key = `${finding.rule} ${spanKey(finding.at)} ${finding.message.split(', so ')[0]}`;
        const known = findings.get(key);
        findings.set(
          key,
          known
            ? {
                ...known,
                consumers: [...known.consumers, ...finding.consumers],
                trace: [...known.trace, ...finding.trace],
              }
            : finding,
        );
      }
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
    }
  }
  return [...findings.values()];
}

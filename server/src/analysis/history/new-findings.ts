import type { Finding } from '../../report/finding';
import { wholeFileError, type Problem } from '../../report/problem';
import { groupBy } from '../../support/groups';
import { getOrInsert } from '../../support/memo';
import type { Baseline } from '../../workspace/git/baseline';
import type { BaselineLookup } from '../../workspace/git/baselines';
import { GitError } from '../../workspace/git/run-git';
import type { Sources } from '../../workspace/sources';

interface FindingsIn {
  readonly findings: readonly Finding[];
  readonly sources: Sources;
}

/** Keeps the findings that the baseline did not have. `check` runs the same analysis on the files as they were. */
export async function keepNew(
  now: FindingsIn & { readonly checked: readonly string[] },
  baselineOf: BaselineLookup,
  check: (sources: Sources, files: readonly string[]) => Promise<readonly Finding[]>,
): Promise<{ findings: Finding[]; problems: Problem[] }> {
  const findings: Finding[] = [];
  const problems = new Map<string, Problem>();
  // A scan can reach into submodules, and each configuration can name its own ref.
  const groups = new Map<Baseline, Finding[]>();
  for (const finding of now.findings) {
    try {
      const baseline = await baselineOf(finding.at.file);
      getOrInsert(groups, baseline, () => []).push(finding);
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
      const message = `Every finding counts as new: ${error.message}.`;
      problems.set(message, { ...wholeFileError(finding.at.file, message), severity: 'warning' });
      findings.push(finding);
    }
  }
  for (const [baseline, group] of groups) {
    const [sources, renames] = await Promise.all([baseline.sources(now.sources), baseline.renames()]);
    const formerPath = (file: string) => renames.get(file) ?? file;
    const checked = new Set(now.checked.map(formerPath));
    const before = await check(
      sources,
      sources.files().filter((file) => checked.has(file)),
    );
    findings.push(...unmatched({ ...now, findings: group }, { findings: before, sources }, formerPath));
  }
  return { findings, problems: [...problems.values()] };
}

/**
 * The findings of `now` that `before` did not have. Lines move, so a finding is known by its rule, its file and the code
 * under it, or failing that its message. Each old finding excuses one new one.
 */
function unmatched(now: FindingsIn, before: FindingsIn, formerPath: (file: string) => string): Finding[] {
  type Likeness = (finding: Finding, side: FindingsIn) => string | undefined;
  const code: Likeness = ({ at }, { sources }) => sources.read(at.file)?.slice(at.start, at.end).replace(/\s+/g, '');
  const message: Likeness = (finding) => finding.message;
  const both: Likeness = (finding, side) => `${code(finding, side)} ${finding.message}`;

  const [fresh, spare] = [new Set(now.findings), new Set(before.findings)];
  for (const likeness of [both, code, message]) {
    const excuses = groupBy(spare, (old) => JSON.stringify([old.rule, old.at.file, likeness(old, before)]));
    for (const finding of fresh) {
      const old = excuses
        .get(JSON.stringify([finding.rule, formerPath(finding.at.file), likeness(finding, now)]))
        ?.shift();
      if (!old) continue;
      fresh.delete(finding);
      spare.delete(old);
    }
  }
  return [...fresh];
}

import { writeFileSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import type { CodeReport } from '../../server/src/analysis/code/code-report';
import { csharpSubjects, type Subject } from '../crash/csharp';
import { expectShown, expectSoundTrials, expectVerdictHolds, resultRow, symptoms } from '../crash/expectations';
import { crashTrials } from '../crash/experiment';
import { expectMarksHold } from '../crash/marks';
import { Stage } from '../crash/stage';
import { judge, rulesIn } from '../lesson/judge';
import { csharp } from '../lesson/languages';
import type { Files } from '../support/analyse';
import { afterFixesOf } from './fixes';
import { compileToRun, mockCluster, runner, watched } from './harness';
import { resultsTable } from './paths';

/** A subject as written, or after one quick-fix. The report and the assembly come from the same `files`. */
interface Version extends Subject {
  readonly files: Files;
  readonly report: CodeReport;
  /** The best fix must cure the harm. Another may accept it, as declaring at-most-once does. */
  readonly state: 'as written' | 'best fix' | 'other fix';
}

async function versionsOf(subject: Subject): Promise<Version[]> {
  const files = watched(subject.body);
  const report = await judge(csharp, files);
  const fixed = afterFixesOf(subject.rule, files, report).map(async (fix, index): Promise<Version> => ({
    ...subject,
    name: `${subject.name}, after “${fix.title}”`,
    files: fix.files,
    report: await judge(csharp, fix.files),
    state: index === 0 ? 'best fix' : 'other fix',
  }));
  const asWritten: Version[] = subject.cannotRun ? [] : [{ ...subject, files, report, state: 'as written' }];
  return [...asWritten, ...(await Promise.all(fixed))];
}

const versions = await compileToRun((await Promise.all(csharpSubjects.map(versionsOf))).flat());
const rows = new Map<string, string>();

test.concurrent.for(versions)('$name crashes as predicted', async (version) => {
  const { name, report, rule, symptom, state } = version;
  const isFaulty = state === 'as written';
  expect(version.errors).toEqual([]);
  if (rule) expect(rulesIn(report).includes(rule), `${rule} is reported`).toBe(isFaulty);
  const [verdict, ...others] = report.verdicts;
  if (!verdict || others.length > 0) throw new Error(`Expected one verdict, but got ${report.verdicts.length}.`);

  await using stage = new Stage(mockCluster);
  const trials = await crashTrials(stage, runner, version.assembly);
  rows.set(name, resultRow(name, verdict, trials));

  expectSoundTrials(trials);
  if (symptom && state !== 'other fix') expectShown(symptoms[symptom](trials), isFaulty, symptom);
  // A verdict speaks of the records that a consumer reads, and one that starts at the end reads none.
  if (symptom === 'skips the backlog' && state !== 'best fix') return;
  expectVerdictHolds(verdict, trials, version.deduplicates);
  const marksTested = await expectMarksHold(version.files, csharp.given, trials);
  if (verdict.mode !== 'untracked') expect(marksTested).toBeGreaterThan(0);
});

test('every fault has a quick-fix to run, where one exists', () => {
  const withoutFix = ['`unstable-group-id`', '`in-memory-dedup`', 'commit-in-finally.cs'];
  const unfixed = csharpSubjects
    .filter(({ name, rule }) => rule && !withoutFix.includes(name))
    .filter(({ body }) => !versions.some((version) => version.body === body && version.state === 'best fix'));
  expect(unfixed.map(({ name }) => name)).toEqual([]);
});

afterAll(() => writeFileSync(resultsTable, versions.map(({ name }) => rows.get(name) ?? `| ${name} |`).join('\n')));

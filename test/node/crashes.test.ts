import { transformSync } from 'esbuild';
import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, expect, inject, test } from 'vitest';
import { expectShown, expectSoundTrials, expectVerdictHolds, resultRow, symptoms } from '../crash/expectations';
import { crashTrials } from '../crash/experiment';
import { kafkajsSubjects } from '../crash/kafkajs';
import { nestSubjects } from '../crash/nestjs';
import { Stage } from '../crash/stage';
import { afterFixesOf } from '../dotnet/fixes';
import { mockCluster } from '../dotnet/harness';
import { judge, rulesIn } from '../lesson/judge';
import { artifacts, nestFolderOf, runnerScript } from './build';
import { javascript } from './program';

const subjects = [
  ...kafkajsSubjects.map((subject) => ({ ...subject, files: javascript.wrap(subject.body), args: [] })),
  ...nestSubjects.map((subject) => ({ ...subject, args: [nestFolderOf(subject.version)] })),
];

const withBestFixes = subjects.map(async (subject) => {
  const { files } = subject;
  const [best] = afterFixesOf(subject.rule, files, await judge(javascript, files));
  const fixed = best && {
    ...subject,
    name: `${subject.name}, after “${best.title}”`,
    files: best.files,
    isFaulty: false,
  };
  return [{ ...subject, files, isFaulty: true }, fixed ?? []].flat();
});
const versions = (await Promise.all(withBestFixes)).flat();
const rows = new Map<string, string>();

test.concurrent.for(versions)('$name crashes as predicted', async ({ name, files, args, rule, symptom, isFaulty }) => {
  const report = await judge(javascript, files);
  if (rule) expect(rulesIn(report).includes(rule), `${rule} is reported`).toBe(isFaulty);
  const [verdict, ...others] = report.verdicts;
  if (!verdict || others.length > 0) throw new Error(`Expected one verdict, but got ${report.verdicts.length}.`);
  const program = path.join(inject('programFolder'), `${randomUUID()}.cjs`);
  const tsconfigRaw = { compilerOptions: { experimentalDecorators: true } };
  writeFileSync(program, transformSync(files['example.ts'] ?? '', { loader: 'ts', format: 'cjs', tsconfigRaw }).code);

  await using stage = new Stage(mockCluster);
  const trials = await crashTrials(stage, [process.execPath, runnerScript, ...args], program);
  rows.set(name, resultRow(name, verdict, trials));

  expectSoundTrials(trials);
  if (symptom) expectShown(symptoms[symptom](trials), isFaulty, symptom);
  // Whether a send that nothing waits for beats the commit, and so repeats, is a race that no plan decides.
  if (isFaulty && rule === 'output-not-confirmed') expect(verdict.mode).toBe('at-most-once');
  else expectVerdictHolds(verdict, trials);
});

test('every fault in KafkaJS code has a quick-fix to run', () => {
  expect(versions.filter(({ isFaulty, args }) => !isFaulty && args.length === 0)).toHaveLength(
    kafkajsSubjects.filter(({ rule }) => rule).length,
  );
});

afterAll(() => {
  const table = versions.map(({ name }) => rows.get(name) ?? `| ${name} |`);
  writeFileSync(path.join(artifacts, 'crash-results.md'), table.join('\n'));
});

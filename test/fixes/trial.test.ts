import { expect, test } from 'vitest';
import type { Fix } from '../../server/src/report/finding';
import { losingWorker, unawaitedCall } from '../cli/samples';
import { analyse, applyFix, pathOf, type Files } from '../support/analyse';
import { casesOf } from '../support/cases';
import { reportOn, trialOn } from '../support/judge-case';

const waits = [`_ = ${unawaitedCall};`, `await ${unawaitedCall};`] as const;

/** What the trial says of an edit for the worker's unawaited call. */
async function objectionTo(files: Files, ...changes: (readonly [string, string])[]): Promise<string | undefined> {
  const report = await reportOn(files);
  const edits = changes.map(([old, newText]) => {
    const [name = '', text = ''] = Object.entries(files).find(([, each]) => each.includes(old)) ?? [];
    return { file: pathOf(name), start: text.indexOf(old), end: text.indexOf(old) + old.length, newText };
  });
  const [finding] = report.findings;
  if (!finding) throw new Error('There is nothing to fix.');
  for await (const { objection } of trialOn(files, report).of(finding, [{ title: '', edits }])) return objection;
}

test.each([
  [undefined, [waits]],
  ['the result does not parse', [[waits[0], `await (${unawaitedCall};`]]],
  ['it makes dead code', [[waits[0], `continue; ${waits[1]}`]]],
  ['some of the work no longer runs', [[waits[0], '']]],
  ['the finding remains', [[waits[0], `${unawaitedCall};`]]],
  ['it brings store-offset-throws', [waits, ['Store = false', 'Store = true']]],
  ['the consumers are not the same ones', [waits, ['consumer.Consume(token)', 'Next()']]],
] as const)('the objection is: %s', async (objection, changes) => {
  expect(await objectionTo({ 'Worker.cs': losingWorker }, ...changes)).toBe(objection);
});

test('a fix may not leave another consumer without commits, though it was losing records before', async () => {
  const other = `using Confluent.Kafka;
var settings = new ConsumerConfig { GroupId = "audit", AutoOffsetReset = AutoOffsetReset.Earliest };
using var reader = new ConsumerBuilder<string, string>(settings).Build();
reader.Subscribe("orders");
while (true) Archive.Save(reader.Consume().Message);`;
  const turnsOff = ['GroupId = "audit"', 'EnableAutoCommit = false, GroupId = "audit"'] as const;
  expect(await objectionTo({ 'A.cs': losingWorker, 'B.cs': other }, waits, turnsOff)).toBe(
    'a consumer no longer commits',
  );
});

test('a fix may not make another consumer worse, or repeat a key', async () => {
  const other = losingWorker.replace('class Worker', 'class Other').replace(waits[0], 'Save(record);');
  const files = { 'A.cs': losingWorker, 'B.cs': other, 'application.yml': 'listener:\n' };
  const early = ['Save(record);', 'consumer.StoreOffset(record); Save(record);'] as const;
  expect(await objectionTo(files, waits, early)).toMatch(/^a consumer becomes At-most-once/);
  expect(await objectionTo(files, waits, ['listener:\n', 'listener:\nlistener:\n'])).toBe('the result does not parse');
});

test.each([
  ['java', 'swallowed-under-auto-commit.java'],
  ['python', 'swallowed-under-auto-commit.py'],
])('"Make at-least-once" ends at that verdict in %s, where closing would commit', async (folder, name) => {
  const { files = {} } = casesOf(folder).find((each) => each.name === name) ?? {};
  const fixes = (await analyse(files)).verdicts.flatMap(({ refactorings }) => refactorings ?? []);
  const modesAfter = async (fix: Fix) => (await reportOn(applyFix(files, fix))).verdicts.map(({ mode }) => mode);
  expect(await Promise.all(fixes.filter(({ promises }) => promises).map(modesAfter))).toEqual([['at-least-once']]);
});

import { expect, test } from 'vitest';
import { repository } from '../workspace/scratch';
import { checkAsJson, oncewise } from './run';
import { losingWorker, retryingWorker, safeWorker, workLine } from './samples';

const unseenSetting = safeWorker
  .replace('EnableAutoOffsetStore = false', 'EnableAutoCommit = Flags.Commits')
  .replace('StoreOffset', 'Commit');

test.each([
  [losingWorker, { losesOn: ['crash', 'failure'], doubts: [], trusted: [] }],
  [
    safeWorker,
    {
      losesOn: [],
      doubts: [],
      trusted: [{ file: 'Worker.cs', line: workLine, note: 'SaveAsync finishes its work, or throws.' }],
    },
  ],
  [
    retryingWorker,
    {
      losesOn: [],
      doubts: [{ file: 'Worker.cs', line: 14, note: 'Cannot see when RunAsync runs its callback.' }],
      trusted: [],
    },
  ],
  [
    unseenSetting,
    { mode: 'unknown', doubts: [{ line: 7, note: expect.stringContaining('EnableAutoCommit') as string }] },
  ],
])('the report says what verdict %# rests on', async (code, expected) => {
  expect((await checkAsJson(repository({ 'Worker.cs': code }))).consumers).toMatchObject([expected]);
});

test('check shows each doubt at its place', async () => {
  expect((await oncewise(repository({ 'Worker.cs': retryingWorker }), 'check')).stdout).toMatch(
    /Unknown · .*\n +Worker\.cs:14:\d+ Cannot see when RunAsync/,
  );
});

test('a wrong entry of calls is reported at its place, and the others apply', async () => {
  const calls = [
    { match: '*', does: 'observes' },
    { match: 'A.B', does: 'runs' },
    { match: 'Retry.RunAsync', does: 'runs-callback' },
  ];
  const { consumers, problems } = await checkAsJson(
    repository({ 'Worker.cs': retryingWorker, '.oncewise.json': JSON.stringify({ calls }) }),
  );
  expect(consumers).toMatchObject([{ mode: 'at-least-once' }]);
  expect(problems.map(({ message }) => message)).toEqual([
    expect.stringContaining('a qualified name'),
    expect.stringContaining('"runs-callback"'),
  ]);
});

import { expect, test } from 'vitest';
import { repository } from '../workspace/scratch';
import { oncewise, spawnOncewise } from './run';
import { losingWorker, workLine } from './samples';

test('explain walks through the consumer at a line', async () => {
  const { status, stdout } = await oncewise(
    repository({ 'Worker.cs': losingWorker }),
    'explain',
    `Worker.cs:${workLine}`,
  );
  expect(status).toBe(0);
  expect(stdout).toMatch(/^Worker\.cs:12:\d+ At-most-once at best/);
  expect(stdout).toMatch(/14 \| consumer\.StoreOffset\(record\);\n +\| +▲ crash here: this record can be lost\n/);
});

test.each([
  ['Plain.cs:1', /no consumer at Plain\.cs:1\. The file has none/],
  ['Gone.cs:1', /no file or folder "Gone\.cs"/],
])('explain %s fails plainly', async (place, message) => {
  const { status, stderr } = await oncewise(repository({ 'Plain.cs': 'class Plain {}' }), 'explain', place);
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
});

test('map draws a loop that loses records, and does not fail for it', async () => {
  const { status, stdout } = await oncewise(repository({ 'Worker.cs': losingWorker }), 'map');
  expect(status).toBe(0);
  expect(stdout).toMatch(/flowchart LR\n.*payments.*\n.*Worker.*can lose records"\]:::loses\n +n0 --> n1\n/);
});

test("explain shows the examples in the project's language, and says which is which", async () => {
  const { stdout } = await oncewise(repository({ 'src/worker.py': '' }), 'explain', 'commit-before-handler');
  expect(stdout.match(/^. \*\*.*|^```\w+/gm)).toEqual([
    '✕ **Wrong**, in Python:',
    '```python',
    '✓ **Right**, in Python:',
    '```python',
  ]);
});

test('explain exactly-once teaches the mode that it stands for', async () => {
  const { status, stdout } = await oncewise(repository({ 'go.mod': '' }), 'explain', 'exactly-once');
  expect(status).toBe(0);
  expect(stdout).toMatch(/Oncewise calls effectively-once[^]*Kafka's edge[^]*SendOffsetsToTransaction\(ctx/);
});

test('map prints a picture that needs nothing else, and in which a name stays text', () => {
  const worker = losingWorker.replace('"payments"', `"<script>&'\u0001"`);
  const { status, stdout } = spawnOncewise(repository({ 'Worker.cs': worker }), 'map', '--format', 'svg');
  expect(status).toBe(0);
  expect(stdout).toMatch(/^<svg xmlns[^]*&#60;script&#62;&#38;&#39;\uFFFD[^]*✕ At-most-once at best[^]*<\/svg>\n$/);
  expect(stdout).not.toMatch(/<script|href/);
});

test('map says so where there is nothing to draw', async () => {
  expect((await oncewise(repository(), 'map', '--format', 'svg')).stdout).toContain(
    'No Kafka producer or consumer was found',
  );
});

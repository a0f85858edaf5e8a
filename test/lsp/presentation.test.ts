import { expect, test } from 'vitest';
import { merge, type Analysis } from '../../server/src/analysis/results';
import { Lesson } from '../../server/src/lesson/lesson';
import { codeActionsAt } from '../../server/src/lsp/code-actions';
import { hoverAt } from '../../server/src/lsp/hovers';
import { lensesIn } from '../../server/src/lsp/lenses';
import { LessonLinks } from '../../server/src/lsp/lesson-links';
import { Snapshot } from '../../server/src/lsp/snapshot';
import { pathOfUri } from '../../server/src/lsp/uris';
import type { Fix } from '../../server/src/report/finding';
import type { Verdict } from '../../server/src/report/verdict';
import { Lines } from '../../server/src/workspace/lines';
import { scratch } from '../workspace/scratch';

const file = '/shop/Worker.cs';
const at = { file, start: 0, end: 5 };
const links = new LessonLinks(new Lesson('/no/lesson'), {});

const snapshotOf = (part: Partial<Analysis>): Snapshot =>
  new Snapshot(merge([part]), new Lines({ read: () => 'while (true) {}' }), new Map());

const verdict = (changes: Partial<Verdict>): Verdict => ({
  ...{ at, lensAt: at, loop: at, client: 'confluent-dotnet', mode: 'at-least-once', label: 'At-least-once' },
  ...{ canLose: false, canRepeat: true, drops: [], reason: '', topics: [], group: null, instance: null },
  ...{ settings: [], doubts: [], losesOn: [], trusted: [], ...changes },
});

test('a lens shows the worst instance first, names the others, and says what is not analysed', () => {
  const snapshot = snapshotOf({
    verdicts: [
      verdict({ instance: 'Orders' }),
      verdict({ mode: 'no-guarantee', label: 'No guarantee', instance: 'Audit' }),
    ],
    unanalysed: [{ at, framework: 'KafkaFlow' }],
  });
  expect(lensesIn(file, snapshot, links).map((lens) => lens.command?.title)).toEqual([
    'No guarantee (Audit) | At-least-once (Orders)',
    'KafkaFlow consumer · not analysed',
  ]);
});

test('a refactoring that two instances share is offered once, and only inside the loop', async () => {
  const refactorings: Fix[] = [{ title: 'Declare', edits: [{ ...at, newText: '' }], kind: 'acceptance' }];
  const snapshot = snapshotOf({ verdicts: ['a', 'b'].map((instance) => verdict({ instance, refactorings })) });
  const prover = { proven: () => Promise.resolve([]), fixAll: () => Promise.resolve([]) };
  const actionsAt = (selection: typeof at, only?: string[]) =>
    codeActionsAt(selection, snapshot, { only, links, prover });
  expect(await actionsAt(at, ['refactor'])).toMatchObject([{ title: 'Declare' }]);
  expect(await actionsAt(at, ['quickfix'])).toEqual([]);
  expect(await actionsAt({ file, start: 9, end: 9 })).toEqual([]);
});

test("names from the user's code stay text in a hover", () => {
  const snapshot = snapshotOf({ verdicts: [verdict({ reason: '[a](command:b)\n\n# <img src=c>' })] });
  expect(hoverAt(at, snapshot, links)?.contents).toHaveProperty(
    'value',
    expect.stringContaining(String.raw`\[a\]\(command\:b\) \# \<img src\=c\>`),
  );
});

test('both spellings of a Windows URI are one file', () => {
  expect([pathOfUri('file:///C:/My%20Shop/A.cs'), pathOfUri('file:///c%3A/My%20Shop/A.cs')]).toEqual([
    'c:/My Shop/A.cs',
    'c:/My Shop/A.cs',
  ]);
});

test('a lesson section runs from its marked heading to the next of its rank', () => {
  const page = [
    ...['# Offsets', '## When `Commit` comes first', '', '<!-- rule: early -->', '<!-- mode: at-most-once -->', ''],
    ...['See [the modes](modes.md)', 'first.', '', '```python', '# a comment', '```', '### Exercise', '## Next'],
  ];
  const lesson = new Lesson(scratch({ 'offsets.md': page.join('\r\n') }));
  expect(lesson.forRule('early')).toMatchObject({
    page: 'offsets.md',
    anchor: 'when-commit-comes-first',
    opening: 'See the modes first.',
  });
  expect(lesson.forMode('at-most-once')?.body).toMatch(/# a comment\n```\n### Exercise$/);
});

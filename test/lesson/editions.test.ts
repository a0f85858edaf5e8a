import { expect, test } from 'vitest';
import { editionOf, isLessonLanguage, lessonLanguages, unfolded } from '../../server/src/lesson/editions';
import { examplesIn, pages } from './examples';

const languages = Object.keys(lessonLanguages).filter(isLessonLanguage);
const headingsOf = (text: string) => text.match(/^#+ .*/gm);
const fenced = (language: string, marks: string, code: string) => `\`\`\`${language}${marks}\n${code}\n\`\`\`\n`;

test.each(languages)('the %s edition keeps every heading and example, and shows no marks', (language) => {
  for (const { text } of pages) {
    const edition = editionOf(text, language);
    expect(headingsOf(edition)).toEqual(headingsOf(text));
    expect(edition).not.toMatch(/^```\w+ /m);
    expect(edition.match(/<details>/g)?.length).toBe(edition.match(/<\/details>/g)?.length);
  }
  const whole = pages.map(({ text }) => editionOf(text, language)).join();
  expect(languages.flatMap(examplesIn).filter(({ body }) => !whole.includes(body))).toEqual([]);
});

test('a reader gets the examples in their own language first, each with a label, and a terminal only those', () => {
  const fold = (name: string, language: string) =>
    `<details><summary>In ${name}: wrong, then right</summary>\n\n${fenced(language, ' wrong=r', 'bad')}\n${fenced(language, ' right=r', 'good')}\n</details>\n\n`;
  const page = `## Title\n\nOpening.\n\n${fenced('csharp', ' wrong=r', 'Bad();')}\nMore.\n\n${fold('Java', 'java')}${fold('Go, with sarama', 'go')}`;
  expect(unfolded(editionOf(page, 'go')).trim()).toBe(
    `## Title\n\nOpening.\n\nIn Go, with sarama:\n\n✕ **Wrong**, in Go:\n\n${fenced('go', '', 'bad')}\n✓ **Right**, in Go:\n\n${fenced('go', '', 'good')}\nThe notes that follow were written for the C# examples.\n\nMore.`,
  );
  expect(unfolded(editionOf(page, 'csharp')).trim()).toBe(
    `## Title\n\nOpening.\n\n✕ **Wrong**, in C#:\n\n${fenced('csharp', '', 'Bad();')}\nMore.`,
  );
});

const everyClientsFaults = [
  'unawaited-handler',
  'commit-before-handler',
  'commit-off-by-one',
  'batch-committed-early',
  'failure-skips-record',
  'retries-exhausted-skip',
  'offsets-outside-transaction',
  'abort-without-rewind',
];

test.each(languages)('%s has a wrong example of each fault that every client can make', (language) => {
  const shown = examplesIn(language).flatMap(({ wrong }) => wrong);
  expect(everyClientsFaults.filter((rule) => !shown.includes(rule))).toEqual([]);
});

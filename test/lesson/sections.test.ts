import GithubSlugger from 'github-slugger';
import { expect, test } from 'vitest';
import { Lesson, type Section } from '../../server/src/lesson/lesson';
import { modes } from '../../server/src/report/verdict';
import { codeRules } from '../../server/src/rules/code-rules';
import { historyRules } from '../../server/src/rules/history';
import { examplesIn, lessonFolder, pages } from './examples';
import { lessonLanguages } from './languages';

const lesson = new Lesson(lessonFolder);

function expectQuotable(section: Section | undefined): void {
  expect(section?.opening).toMatch(/^[A-Z].{80,450}[.”"]$/);
}

test.each([...codeRules, ...historyRules])('$id has a section whose opening fits a hover', ({ id }) =>
  expectQuotable(lesson.forRule(id)),
);

test.each(modes)('%s has a section whose opening fits a hover', (mode) => expectQuotable(lesson.forMode(mode)));

test.each(['wrong', 'right'] as const)('every rule has a %s example', (mark) => {
  const covered = lessonLanguages.flatMap(({ id }) => examplesIn(id)).flatMap((example) => example[mark]);
  const uncovered = codeRules.map(({ id }) => id).filter((id) => !covered.includes(id));
  expect(uncovered).toEqual([]);
});

test('no rule or mode is claimed by two sections', () => {
  const marks = pages.flatMap(({ text }) => text.match(/<!-- (rule|mode): \S+ -->/g) ?? []);
  expect(marks.filter((mark, index) => marks.indexOf(mark) !== index)).toEqual([]);
});

test('every link between pages leads to a heading', () => {
  const targets = pages.flatMap(({ name, text }) => {
    const slugger = new GithubSlugger();
    return [name, ...(text.match(/(?<=^#+ ).+/gm) ?? []).map((title) => `${name}#${slugger.slug(title)}`)];
  });
  const links = pages.flatMap(({ name, text }) =>
    (text.match(/(?<=\]\()[\w#][\w#.-]*(?=\))/g) ?? []).map((link) => (link.startsWith('#') ? name + link : link)),
  );
  expect(links.filter((link) => !targets.includes(link))).toEqual([]);
});

test('the index lists every page', () => {
  const index = pages.find(({ name }) => name === 'README.md');
  const unlisted = pages.filter((page) => page !== index && !index?.text.includes(`(${page.name})`));
  expect(unlisted.map(({ name }) => name)).toEqual([]);
});

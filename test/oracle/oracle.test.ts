import path from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { repositoryRoot } from '../cli/build';
import { generate } from './generate';
import { isWrong, Judge, type Judgement } from './judge';
import { writeFiles } from './language';
import { languages } from './languages';
import { hasFlaw, summaryOf } from './parts';
import { figuresOf, pageOf, shortestFirst } from './report';
import { shrink } from './shrink';

const { ORACLE_SEED = 1, ORACLE_COUNT = 100, ORACLE_SHRINK = 40, ORACLE_ONLY = '', ORACLE_PRINT } = process.env;
const results = path.join(repositoryRoot, 'test-results', 'oracle');

describe.each(languages)('$name', (language) => {
  let judgements: Judgement[] = [];
  let wrong: Judgement[] = [];
  const shareOf = (matches: (judgement: Judgement) => boolean) => judgements.filter(matches).length / judgements.length;

  beforeAll(() => {
    const judge = new Judge(language);
    const programs = generate(Number(ORACLE_SEED), Number(ORACLE_COUNT), language.print);
    judgements = judge.judge(programs.filter((program) => new RegExp(ORACLE_ONLY).test(summaryOf(program))));
    const { running, analysing } = judge.seconds;

    const found = shortestFirst(judgements.filter(isWrong));
    wrong = [...shrink(judge, found.slice(0, Number(ORACLE_SHRINK))), ...found.slice(Number(ORACLE_SHRINK))];

    const page = pageOf(language.name, judgements, wrong);
    writeFiles(results, { [`${language.name}.md`]: page });
    const headings = page.split('\n').filter((line) => /^##? /.test(line));
    console.log(
      `${ORACLE_PRINT ? page : headings.join('\n')}\nRan in ${running.toFixed(1)} s, analysed in ` +
        `${analysing.toFixed(1)} s. The programs are in ${path.join(results, `${language.name}.md`)}`,
    );
  });

  test('no verdict is falsely safe or falsely lossy', () => {
    expect(wrong.length, figuresOf(judgements)).toBe(0);
  });

  test('at least 85% get a verdict', () => {
    expect(shareOf(({ outcome }) => outcome !== 'undecided' && outcome !== 'not found')).toBeGreaterThanOrEqual(0.85);
  });

  test.skipIf(ORACLE_ONLY)('at least a third lose records, and a third do not', () => {
    expect(shareOf(({ loss }) => loss !== null)).toBeGreaterThanOrEqual(1 / 3);
    expect(shareOf(({ loss }) => loss === null)).toBeGreaterThanOrEqual(1 / 3);
  });

  test('the harness finds no loss in a program of sound parts', () => {
    const accused = judgements.filter(({ program, loss }) => loss && !hasFlaw(program));
    expect(accused.map(({ program, loss }) => `${summaryOf(program)}: ${loss}`)).toEqual([]);
  });
});

import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { examplesIn } from '../lesson/examples';
import { snippetsOf } from '../snippets/snippets';
import { applyFix } from '../support/analyse';
import { casesOf } from '../support/cases';
import { reportOn } from '../support/judge-case';
import { go } from './program';

const formatted = (text: string): string => execFileSync('gofmt', { input: text, encoding: 'utf8' });

test.each(snippetsOf('go'))('gofmt leaves snippet %# ($prefix) as it is', ({ body }) => {
  const [text = ''] = Object.values(go.wrap(body));
  expect(text).toBe(formatted(text));
});

test.each(examplesIn('go'))('gofmt leaves the example at $name as it is', ({ body }) => {
  const text = `package example\n\nfunc run() {\n${body.replace(/^(?=.)/gm, '\t')}}\n`;
  expect(text).toBe(formatted(text));
});

describe('fixed code', () => {
  const faulty = casesOf('go').filter(({ wanted }) => wanted.fixed);

  test.each(faulty)('gofmt leaves every fix of $name as it is', async ({ files }) => {
    const sources = Object.entries(files).map(
      ([name, text]) => [name, name.endsWith('.go') ? formatted(text) : text] as const,
    );
    const before = Object.fromEntries(sources);
    const fixes = (await reportOn(before)).findings.flatMap((finding) => finding.fixes);
    expect(fixes).not.toEqual([]);
    for (const fix of fixes) {
      const changed = Object.entries(applyFix(before, fix)).filter(([name, text]) => text !== before[name]);
      for (const [, text] of changed) expect(text, fix.title).toBe(formatted(text));
    }
  });
});

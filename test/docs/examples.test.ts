import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { reportOn } from '../support/judge-case';

test.each([
  ['csharp.md', 'Program.cs'],
  ['java.md', 'Billing.java'],
  ['kotlin.md', 'Billing.kt'],
  ['javascript.md', 'billing.js'],
  ['python.md', 'billing.py'],
  ['go.md', 'billing.go'],
])('the example in %s gets the finding and the verdict that the page names', async (page, file) => {
  const text = readFileSync(path.join(import.meta.dirname, '..', '..', 'docs', page), 'utf8');
  const [, rule, code = '', said] = /^```\w+ wrong=(\S+)\n([^]*?)^```\s+[^"]*"([^"]*)"/m.exec(text) ?? [];
  const { findings, verdicts } = await reportOn({ [file]: code });
  expect(findings.map((finding) => finding.rule)).toContain(rule);
  expect(verdicts.map(({ label }) => label)).toEqual([said]);
});

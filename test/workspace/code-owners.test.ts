import { expect, test } from 'vitest';
import { findCodeOwners, parseCodeOwners } from '../../server/src/workspace/code-owners';
import { repository } from './scratch';

test.each([
  ['*', 'a/.b/C.cs', true],
  ['*.cs', 'a/C.cs', true],
  ['billing', 'src/billing/C.cs', true],
  ['billing/', 'src/billing/deep/C.cs', true],
  ['/billing/', 'src/billing/C.cs', false],
  ['src/billing', 'old/src/billing/C.cs', false],
  ['src/*', 'src/C.cs', true],
  ['src/*', 'src/billing/C.cs', false],
  ['**/jobs', 'a/jobs/C.cs', true],
  ['/Billing', 'billing/C.cs', false],
  ['/my\\ app/', 'my app/C.cs', true],
  ['/app/(shop)/[id]/', 'app/(shop)/[id]/a.ts', true],
])('%s against %s: %s', (pattern, path, isOwned) => {
  expect(parseCodeOwners(`${pattern} @team`)(path)).toEqual(isOwned ? ['@team'] : []);
});

test('the last line that matches wins, and may have no owner', () => {
  const ownersOf = parseCodeOwners('# Owners\r\n*\t@all\r\n/a/ @one two@example.com # not @three\r\n/a/free\r\n');
  expect(['B.cs', 'a/B.cs', 'a/free/B.cs'].map(ownersOf)).toEqual([['@all'], ['@one', 'two@example.com'], []]);
});

test("each of GitLab's sections adds its owners", () => {
  const ownersOf = parseCodeOwners('* @all\n^[Money matters][2] @finance\n/billing/\n!/billing/old/\n/tax/ @tax');
  expect(['billing/A.cs', 'billing/old/A.cs', 'tax/A.cs'].map(ownersOf)).toEqual([
    ['@all', '@finance'],
    ['@all'],
    ['@all', '@tax'],
  ]);
});

test('.github goes ahead of the root, and a file further down does not count', () => {
  const root = repository({
    '.github/CODEOWNERS': '\uFEFF* @first',
    CODEOWNERS: '* @second',
    'a/CODEOWNERS': '* @third',
  });
  expect(findCodeOwners()(`${root}/a/B.cs`)).toEqual(['@first']);
});

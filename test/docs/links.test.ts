import path from 'node:path';
import { expect, test } from 'vitest';
import { brokenLinksIn, linksIn, pagesIn, targetOf } from './links';

const root = path.join(import.meta.dirname, '..', '..');
const docs = path.join(root, 'docs');

test('every link of the manual leads to a file and a heading', () => {
  const others = ['README.md', 'CHANGELOG.md', 'examples/README.md', 'test/crash/README.md'];
  expect([...others.map((name) => path.join(root, name)), ...pagesIn(docs)].flatMap(brokenLinksIn)).toEqual([]);
});

test('every page of the manual can be reached from the one that the extension opens', () => {
  const reached = new Set([path.join(docs, 'editor.md')]);
  for (const page of reached) {
    for (const { file } of linksIn(page).map((link) => targetOf(page, link)))
      if (file.startsWith(docs) && file.endsWith('.md')) reached.add(file);
  }
  expect(pagesIn(docs).filter((page) => path.dirname(page) === docs && !reached.has(page))).toEqual([]);
});

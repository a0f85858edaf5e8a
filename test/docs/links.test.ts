import GithubSlugger from 'github-slugger';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';

const root = path.join(import.meta.dirname, '..', '..');
const manual = readdirSync(path.join(root, 'docs'), { recursive: true, encoding: 'utf8' })
  .filter((name) => name.endsWith('.md'))
  .map((name) => path.join('docs', name));

const proseOf = (file: string): string => readFileSync(file, 'utf8').replace(/^```[^]*?^```/gm, '');

function leadsSomewhere(from: string, link: string): boolean {
  const [name, anchor] = link.split('#');
  const file = name ? path.join(path.dirname(from), name) : from;
  if (!existsSync(file)) return false;
  const slugger = new GithubSlugger();
  return !anchor || (proseOf(file).match(/(?<=^#+ ).+/gm) ?? []).some((title) => slugger.slug(title) === anchor);
}

test('every link of the manual leads to a file and a heading', () => {
  const broken = ['README.md', 'CHANGELOG.md', 'examples/README.md', ...manual].flatMap((page) => {
    const file = path.join(root, page);
    const links = proseOf(file).match(/(?<=\]\()[^\s:)]+(?=\))/g) ?? [];
    return links.filter((link) => !leadsSomewhere(file, link)).map((link) => `${page}: ${link}`);
  });
  expect(broken).toEqual([]);
});

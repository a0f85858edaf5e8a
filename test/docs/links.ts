import GithubSlugger from 'github-slugger';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';

const proseOf = (file: string): string => readFileSync(file, 'utf8').replace(/^```[^]*?^```/gm, '');

/** The Markdown files at any depth of a folder. */
export const pagesIn = (folder: string): string[] =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.md'))
    .map((name) => path.join(folder, name));

/** The relative links and pictures of a page. */
export const linksIn = (page: string): string[] => proseOf(page).match(/(?<=\]\()[^\s:)]+(?=\))/g) ?? [];

export function targetOf(page: string, link: string): { file: string; anchor?: string } {
  const [name, anchor] = link.split('#');
  return { file: name ? path.join(path.dirname(page), name) : page, anchor };
}

function leadsSomewhere(page: string, link: string): boolean {
  const { file, anchor } = targetOf(page, link);
  if (!existsSync(file)) return false;
  const slugger = new GithubSlugger();
  return !anchor || (proseOf(file).match(/(?<=^#+ ).+/gm) ?? []).some((title) => slugger.slug(title) === anchor);
}

export const brokenLinksIn = (page: string): string[] =>
  linksIn(page)
    .filter((link) => !leadsSomewhere(page, link))
    .map((link) => `${page}: ${link}`);

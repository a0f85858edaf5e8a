import { readFileSync } from 'node:fs';
import { parse } from 'jsonc-parser';
import { z } from 'zod';

const snippetFile = z.record(
  z.string(),
  z.object({ scope: z.string(), prefix: z.string(), description: z.string(), body: z.array(z.string()) }),
);

export interface Snippet {
  readonly prefix: string;
  /** With tab stops. */
  readonly template: string;
  /** What the editor inserts when every default is accepted. */
  readonly body: string;
}

export const tabStop = /\$\{(\d+):((?:\\.|[^\\}])*)\}/g;

export const withDefaults = (template: string): string =>
  template
    .replace(tabStop, '$2')
    .replace(/(?<!\\)\$\d+/g, '')
    .replace(/\\([$}\\])/g, '$1')
    .replaceAll('\t', '    ');

/** Those that are statements. A framework's `kafka-handler` is a whole file, which `fitting.test.ts` judges. */
export function snippetsOf(language: string): Snippet[] {
  const text = readFileSync(new URL(`../../snippets/${language}.code-snippets`, import.meta.url), 'utf8');
  return Object.values(snippetFile.parse(parse(text)))
    .filter(({ prefix }) => prefix !== 'kafka-handler')
    .map(({ prefix, body }) => {
      const template = body.join('\n');
      return { prefix, template, body: withDefaults(template) };
    });
}

export function snippetBody(language: string, prefix: string): string {
  const found = snippetsOf(language).find((snippet) => snippet.prefix === prefix);
  if (!found) throw new Error(`There is no ${language} snippet ${prefix}.`);
  return found.body;
}

import { createRequire } from 'node:module';
import { CodeAnalyser } from '../../server/src/analysis/code/code-analyser';
import type { CodeOptions, CodeReport } from '../../server/src/analysis/code/code-report';
import { languageOf } from '../../server/src/frontends/languages';
import { ParsedFiles } from '../../server/src/frontends/parsed-files';
import { textsAfter, type EditedTexts } from '../../server/src/report/edits';
import type { Fix } from '../../server/src/report/finding';
import type { Sources } from '../../server/src/workspace/sources';

/** Texts by relative name. */
export type Files = Readonly<Record<string, string>>;

const ROOT = '/workspace/';

export const locateWasm = (modulePath: string): string => createRequire(import.meta.url).resolve(modulePath);

export const pathOf = (name: string): string => ROOT + name;
export const nameOf = (path: string): string => path.slice(ROOT.length);

export function sourcesOf(files: Files): Sources {
  const paths = Object.keys(files).map(pathOf);
  return { files: () => paths, read: (path) => files[nameOf(path)] };
}

export const noOptions: CodeOptions = { assumedSettings: () => ({}), topics: {} };

export async function analyse(
  files: Files,
  options: Partial<CodeOptions> = {},
): Promise<CodeReport & { files: Files }> {
  const sources = sourcesOf(files);
  return {
    ...(await new CodeAnalyser(sources, locateWasm).analyse(sources.files(), {
      ...noOptions,
      isForEditor: true,
      ...options,
    })),
    files,
  };
}

export const withTexts = (files: Files, texts: EditedTexts): Record<string, string> => ({
  ...files,
  ...Object.fromEntries([...texts].map(([file, text]) => [nameOf(file), text])),
});

export const applyFix = (files: Files, { edits }: Fix): Record<string, string> =>
  withTexts(
    files,
    textsAfter(edits, (file) => files[nameOf(file)] ?? ''),
  );

/** Whether a source file has no syntax error. */
export async function parses(name: string, text: string): Promise<boolean> {
  const language = languageOf(name);
  const parsed = new ParsedFiles(sourcesOf({ [name]: text }), locateWasm);
  if (language) await parsed.loadGrammars(language);
  return parsed.syntax(pathOf(name))?.root.hasError === false;
}

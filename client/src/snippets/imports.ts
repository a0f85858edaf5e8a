import type { Imports, SnippetLanguage } from './catalogue';

/**
 * Adds a snippet's imports to the head of a file. This goes by lines and not by a syntax tree, since a completion has to
 * answer before the language server has started.
 */

interface Style {
  /** What may stand ahead of the imports, and an import, each up to its end. */
  readonly preamble: RegExp;
  readonly statement: RegExp;
  /** The lines for what `existing`, the file's import statements, lacks. */
  lines(from: string, names: readonly string[], existing: readonly string[], text: string): string[];
}

const lacking = (names: readonly string[], existing: readonly string[]) =>
  names.filter((name) => !existing.some((statement) => statement.split(/[^\w$]+/).includes(name)));

const javascript: Style = {
  preamble: /#!.*|['"]use \w+['"];?/y,
  statement: /import\s[^'"]*['"].*|(?:const|let|var)\s[^=;]*=\s*require\(.*/y,
  lines(from, names, existing, text) {
    const wanted = lacking(names, existing).join(', ');
    const isCommonJs =
      !existing.some((each) => each.startsWith('import')) && /\brequire\(|\bmodule\.exports\b/.test(text);
    if (!wanted) return [];
    return [isCommonJs ? `const { ${wanted} } = require('${from}');` : `import { ${wanted} } from '${from}';`];
  },
};

const jvm = (end: string): Style => ({
  preamble: /package .*|@file:.*/y,
  statement: /import .*/y,
  lines: (from, names, existing) =>
    existing.some((each) => each.includes(` ${from}.*`))
      ? []
      : lacking(names, existing).map((name) => `import ${from}.${name}${end}`),
});

const styles: Record<SnippetLanguage, Style> = {
  javascript,
  typescript: javascript,
  csharp: {
    preamble: /extern alias .*|#(?:nullable|define|undef|pragma).*/y,
    statement: /(?:global )?using (?:static )?[\w.]+(?: *= *[^;]+)?;.*/y,
    lines: (from, _, existing) => (existing.some((each) => each.includes(`using ${from};`)) ? [] : [`using ${from};`]),
  },
  java: jvm(';'),
  kotlin: jvm(''),
  python: {
    preamble: /#.*|[rRuU]?("""|''')[^]*?\1/y,
    statement: /from \S+ import (?:\([^)]*\)|(?:.*\\\r?\n)*.*)|import .*/y,
    lines(from, names, existing) {
      const wanted = lacking(names, existing);
      return wanted.length > 0 ? [`from ${from} import ${wanted.join(', ')}`] : [];
    },
  },
  go: {
    preamble: /package .*/y,
    statement: /import\s*\([^]*?^\)|import .*/my,
    lines: (from, _, existing) => (existing.some((each) => each.includes(`"${from}"`)) ? [] : [`import "${from}"`]),
  },
};

const blank = /\s+|\/\/.*|\/\*[^]*?\*\//y;

/** The file's import statements, and where the last of them, or else its preamble, ends. */
function headOf(text: string, { preamble, statement }: Style): { existing: string[]; end: number } {
  const existing: string[] = [];
  let [position, end] = [0, 0];
  const take = (pattern: RegExp) => {
    pattern.lastIndex = position;
    const [found] = pattern.exec(text) ?? [];
    position += found?.length ?? 0;
    return found;
  };
  for (;;) {
    if (take(blank)) continue;
    const found = take(statement);
    if (!found && !take(preamble)) return { existing, end };
    if (found) existing.push(found);
    if (found ?? existing.length === 0) end = position;
  }
}

export interface Insertion {
  readonly offset: number;
  readonly text: string;
}

/** What to insert so that a snippet at `cursor` has its imports. Nothing if the file has them all. */
export function importsFor(
  imports: Imports,
  language: SnippetLanguage,
  text: string,
  cursor: number,
): Insertion | undefined {
  const style = styles[language];
  const { existing } = headOf(text, style);
  const { end, existing: ahead } = headOf(text.slice(0, cursor), style);
  const lines = Object.entries(imports).flatMap(([from, names]) => style.lines(from, names, existing, text));
  if (lines.length === 0) return undefined;
  if (language === 'go') {
    const grouped = lines
      .map((line) => `\t${line.slice('import '.length)}\n`)
      .sort()
      .join('');
    // Into the file's own group, if its imports end in one.
    if (ahead.at(-1)?.endsWith('\n)')) return { offset: end - 1, text: grouped };
    return { offset: end, text: end === 0 ? `package main\n\nimport (\n${grouped})\n\n` : `\n\nimport (\n${grouped})` };
  }
  return {
    offset: end,
    text: end === 0 ? `${lines.join('\n')}\n\n` : `${ahead.length > 0 ? '\n' : '\n\n'}${lines.join('\n')}`,
  };
}

import { visit } from 'jsonc-parser';
import { Lexer } from 'yaml';
import { sourceKindOf } from '../frontends/catalog';
import type { DirectiveComment } from '../report/directive';
import type { Sources } from '../workspace/sources';

/** Comments in settings files. Those in source files come from the syntax tree. */

/** How a line comment starts in this file. .NET reads its settings as JSON with comments. */
export function lineCommentOf(file: string): string | undefined {
  if (/\.(?:ya?ml|properties|config)$/.test(file)) return '#';
  return /\/[^/]*settings[^/]*\.json$/i.test(file) ? '//' : sourceKindOf(file)?.lineComment;
}

function commentsIn(file: string, text: string): { start: number; end: number }[] {
  const found: { start: number; end: number }[] = [];
  if (file.endsWith('.json'))
    visit(text, { onComment: (start, length) => void found.push({ start, end: start + length }) });
  else {
    // In a YAML block scalar, a line that starts with `#` is text.
    const real = /\.ya?ml$/.test(file) ? new Set(new Lexer().lex(text)) : undefined;
    for (const { 0: line, 1: comment = '', index } of text.matchAll(/^[ \t]*([#!].*)/gm))
      if (real?.has(comment) !== false)
        found.push({ start: index + line.length - comment.length, end: index + line.length });
  }
  return found;
}

export function settingsComments(file: string, sources: Sources): DirectiveComment[] {
  const text = !sourceKindOf(file) && lineCommentOf(file) ? sources.read(file) : undefined;
  if (!text?.includes('oncewise')) return [];
  return commentsIn(file, text).flatMap(({ start, end }) => {
    const [, words] = /^\W*(oncewise.*?)(?:\*\/)?$/s.exec(text.slice(start, end)) ?? [];
    return words === undefined ? [] : { at: { file, start, end }, text: words.trim() };
  });
}

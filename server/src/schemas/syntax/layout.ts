import type { Edit } from '../../report/span';
import { endOf, spanOf, type Extent, type Source } from '../source';

export const lineEndOf = ({ text }: Source): string => (text.includes('\r\n') ? '\r\n' : '\n');

const linePrefix = ({ text }: Source, offset: number): string =>
  text.slice(text.lastIndexOf('\n', offset - 1) + 1, offset);

/** The indentation of the line on which a node starts. */
export const indentOf = (source: Source, node: Extent): string =>
  /^[ \t]*/.exec(linePrefix(source, node.offset))?.[0] ?? '';

/** What stands between a comma and the next item, going by this item. */
export const gapBefore = (source: Source, node: Extent): string =>
  linePrefix(source, node.offset).trim() === '' ? lineEndOf(source) + indentOf(source, node) : ' ';

export const between = ({ file }: Source, start: number, end: number, newText = ''): Edit => ({
  file,
  start,
  end,
  newText,
});

export const replace = (source: Source, node: Extent, newText: string): Edit => ({ ...spanOf(source, node), newText });

/** Puts statements after this one: on lines of their own if it has one, and then past a comment that ends it. */
export function insertAfter(source: Source, statement: Extent, texts: readonly string[]): Edit {
  const gap = gapBefore(source, statement);
  const comment = gap === ' ' ? '' : (/^[ \t]*\/\/.*/.exec(source.text.slice(endOf(statement)))?.[0] ?? '');
  const offset = endOf(statement) + comment.length;
  return between(source, offset, offset, texts.map((text) => gap + text).join(''));
}

/** Puts statements into a pair of braces: after `previous`, else first. */
export function insertInBlock(
  source: Source,
  braces: Extent,
  previous: Extent | undefined,
  texts: readonly string[],
): Edit {
  if (previous) return insertAfter(source, previous, texts);
  const start = braces.offset + 1;
  const [, lineEnd, indent] = /^\s*?(?:(\r?\n)([ \t]*))?(?=\S)/.exec(source.text.slice(start)) ?? [];
  const isEmpty = source.text.slice(start, endOf(braces) - 1).trim() === '';
  const gap = lineEnd ? lineEnd + (indent ?? '') + (isEmpty ? '  ' : '') : ' ';
  return between(source, start, start, texts.map((text) => gap + text).join(''));
}

/** Old text with the line ends of the file that it goes into. */
export const withLineEndsOf = (source: Source, text: string): string => text.replace(/\r?\n/g, lineEndOf(source));

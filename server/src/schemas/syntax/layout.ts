import type { Edit } from '../../report/span';
import { spanOf, type Extent, type Source } from '../source';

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

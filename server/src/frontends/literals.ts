import type { Node } from 'web-tree-sitter';
import type { Span } from '../report/span';
import type { Syntax } from './language';

/** The text between the quotes of each string literal, in any of the grammars. Interpolated code counts as text. */

const isString = (type: string): boolean =>
  /^(?:\w+_)?(?:string(?:_literal|_expression)?|text_block)$/.test(type) && type !== 'concatenated_string';

function collect(node: Node, found: Node[]): Node[] {
  if (isString(node.type)) found.push(node);
  else for (const child of node.namedChildren) if (/["'`]/.test(child.text)) collect(child, found);
  return found;
}

export function literalsIn({ file, root }: Syntax): Span[] {
  return collect(root, []).map(({ text, startIndex, endIndex }) => {
    const [opening = '', quotes = ''] = /^[^"'`]*("{3,}|'{3}|["'`])/.exec(text) ?? [];
    const start = startIndex + opening.length;
    return { file, start, end: Math.max(start, endIndex - (text.endsWith(quotes) ? quotes.length : 0)) };
  });
}

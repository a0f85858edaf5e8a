import type { Node } from 'web-tree-sitter';
import type { Expr } from '../../ir/ir';
import { constant } from '../ir-builders';
import { partsOf } from '../syntax';
import { lowerExpression, lowerName } from './lower-expressions';
import { spanIn, type Scope } from './scope';

const escapes: Record<string, string | undefined> = { n: '\n', r: '\r', t: '\t' };

export const numberIn = ({ text }: Node): number =>
  Number(text.replace(/^0x/i.test(text) ? /_|u?l?$/gi : /_|[ulf]+$/gi, ''));

/** The grammar leaves `$name` as text, so all but `${…}` is read here. */
export function lowerString(scope: Scope, node: Node): Expr {
  const at = spanIn(scope, node);
  const { text } = scope.source;
  const isRaw = node.type === 'multiline_string_literal';
  // After `$$`, one dollar sign is only text.
  const isPlain = text[at.start - 1] === '$';
  const quotes = isRaw ? 3 : 1;
  const parts: Expr[] = [];
  const addText = (start: number, end: number) => {
    const pieces = text.slice(start, end).matchAll(/\\u[\da-f]{4}|\\[^]|\$[\p{L}_][\p{L}\w]*|[^\\$]+|[^]/giu);
    for (const { index, 0: piece } of pieces) {
      const place = { ...at, start: start + index, end: start + index + piece.length };
      const isEscape = !isRaw && piece.startsWith('\\');
      const letter = piece.length > 2 ? String.fromCharCode(parseInt(piece.slice(2), 16)) : piece.slice(1);
      if (!isPlain && /^\$./.test(piece)) parts.push(lowerName(scope, piece.slice(1), place));
      else parts.push(constant(isEscape ? (escapes[letter] ?? letter) : piece, place));
    }
  };
  let offset = at.start + quotes;
  for (const part of partsOf(node).filter((each) => each.type === 'interpolation' && each.text.startsWith('${'))) {
    addText(offset, part.startIndex);
    parts.push(lowerExpression(scope, partsOf(part)[0], part));
    offset = part.endIndex;
  }
  addText(offset, at.end - quotes);
  const known = parts.flatMap((part) => (part.kind === 'literal' ? [part.value] : []));
  return known.length === parts.length ? constant(known.join(''), at) : { kind: 'text', at, parts };
}

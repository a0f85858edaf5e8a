import type { Node } from 'jsonc-parser';
import type { RespeltNumber } from '../../json';
import { textOf, type Extent, type Source } from '../../source';
import { integerIn, Tokens, unquoted } from '../../syntax/tokens';

/** Builds the JSON that an IDL file compiles to, with each node at the place of the text that it comes from. */

const placed = ({ offset, length }: Extent) => ({ offset, length });

export const textNode = (at: Extent, value: string): Node => ({ ...placed(at), type: 'string', value });

export const numberNode = (at: Extent, spelling: string): RespeltNumber => ({
  ...placed(at),
  type: 'number',
  value: Number(spelling),
  spelling,
});

export const listNode = (at: Extent, children: Node[]): Node => ({ ...placed(at), type: 'array', children });

export const objectNode = (at: Extent, children: Node[]): Node => ({ ...placed(at), type: 'object', children });

/** `at` is what has to go for the member to be gone, such as a whole annotation. */
export function memberNode(key: string, value: Node, at: Extent = value): Node {
  const children = [textNode(at, key)];
  const property: Node = { ...placed(at), type: 'property', children };
  children.push({ ...value, parent: property });
  return property;
}

/** Java's literals: `0x10`, `5L`, `1.5f`. */
function numberIn(tokens: Tokens): Node {
  const first = tokens.current;
  const sign = tokens.accept('-') ? '-' : '';
  const { text } = tokens.take();
  const whole = integerIn(text.replace(/l$/i, ''))?.toString();
  const fraction = Number(text.replace(/(?<=[\d.])[fd]$/i, ''));
  if (whole === undefined && Number.isNaN(fraction) && text !== 'NaN')
    tokens.fail('This is not a number.', tokens.since(first));
  return numberNode(
    tokens.since(first),
    sign + (whole ?? (Number.isInteger(fraction) ? fraction.toFixed(1) : String(fraction))),
  );
}

export function jsonValueIn(tokens: Tokens): Node {
  const { kind, text } = tokens.current;
  const children: Node[] = [];
  if (text === '[')
    return listNode(
      tokens.list('[', () => children.push(jsonValueIn(tokens))),
      children,
    );
  if (text === '{') {
    const readMember = () => {
      const key = tokens.expectKind('string', 'a key in quotes');
      tokens.expect(':');
      children.push(memberNode(unquoted(key), jsonValueIn(tokens), tokens.since(key)));
    };
    return objectNode(tokens.list('{', readMember), children);
  }
  if (kind === 'string') return textNode(tokens.current, unquoted(tokens.take()));
  if (kind === 'number' || ['-', 'NaN', 'Infinity'].includes(text)) return numberIn(tokens);
  if (text === 'null') return { ...placed(tokens.take()), type: 'null', value: null };
  if (text !== 'true' && text !== 'false') tokens.expected('a JSON value');
  return { ...placed(tokens.take()), type: 'boolean', value: text === 'true' };
}

/** The text of a documentation comment, without the stars and the indentation that its lines share. */
export function docIn(source: Source, comment: Extent): Node {
  const [first = '', ...rest] = textOf(source, comment).slice(3, -2).trim().split(/\r?\n/);
  const isStarred = rest.every((line) => /^\s*\*/.test(line)) && (rest.length > 0 || first.startsWith('*'));
  const indent = rest
    .filter((line) => line.trim())
    .reduce((least, line) => Math.min(least, line.search(/\S/)), Infinity);
  const lines = isStarred
    ? [first, ...rest].map((line) => line.replace(/^\s*\*{1,2} ?/, ''))
    : [first, ...rest.map((line) => line.slice(indent))];
  return textNode(comment, lines.join('\n'));
}

import { createScanner, type ParseError } from 'jsonc-parser';

/** The parser says what it expected next, which for a lost bracket or value is "a comma". This names the slip itself. */

interface Token {
  readonly offset: number;
  readonly length: number;
  readonly line: number;
  readonly text: string;
}

export interface Slip {
  readonly offset: number;
  readonly length: number;
  readonly message: string;
}

const closerOf = (text: string) => (text === '{' ? '}' : text === '[' ? ']' : undefined);
const isCloser = (text: string) => text === '}' || text === ']';

function tokensOf(text: string): Token[] {
  const scanner = createScanner(text, true);
  const tokens = [];
  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const [offset, length] = [scanner.getTokenOffset(), scanner.getTokenLength()];
    tokens.push({ offset, length, line: scanner.getTokenStartLine() + 1, text: text.slice(offset, offset + length) });
  }
  return tokens;
}

function innermostOpen(tokens: readonly Token[]): Token | undefined {
  const open = [];
  for (const token of tokens) {
    if (closerOf(token.text)) open.push(token);
    else if (isCloser(token.text)) open.pop();
  }
  return open.at(-1);
}

/** As in `"type": }`, or `"name": "type": "int"`. */
function keyWithoutValue(before: readonly Token[], next: string): Token | undefined {
  const [key, colon] = next === ':' ? before.slice(-3) : before.slice(-2);
  return colon?.text === ':' && (next === ':' || next === ',' || isCloser(next)) ? key : undefined;
}

export function slipIn(text: string, { offset }: ParseError): Slip | undefined {
  const tokens = tokensOf(text);
  const before = tokens.filter((token) => token.offset < offset);
  const next = tokens[before.length]?.text ?? '';
  const key = keyWithoutValue(before, next);
  if (key) return { ...key, message: `The key ${key.text} has no value.` };

  const open = innermostOpen(before);
  const closer = open && closerOf(open.text);
  const count = (wanted: string) => tokens.filter((token) => token.text === wanted).length;
  // What cannot stand inside it: the end of the file, the other closer, a key in a list, or a field in a field.
  const isOutside = next === '' || (isCloser(next) && next !== closer) || next === (closer === ']' ? ':' : '{');
  if (!open || !closer || !isOutside || count(open.text) <= count(closer)) return undefined;
  const lastInside = before.slice(0, next === ':' ? -1 : undefined).findLast((token) => token.text !== ',') ?? open;
  return { ...lastInside, message: `The ${open.text} on line ${open.line} is never closed: add ${closer} after this.` };
}

import { capitalised } from '../../support/casing';
import { endOf, spanOf, type Extent, type SchemaProblem, type Source } from '../source';
import { quote } from '../wording';

/** A tokeniser for Protobuf and Avro IDL, which share C's comments, strings and punctuation. */

export interface Token extends Extent {
  readonly kind: 'word' | 'number' | 'string' | 'symbol' | 'end';
  /** As written, quotes included. */
  readonly text: string;
  /** The documentation comment just before it. */
  readonly doc: Extent | undefined;
}

/** The first thing wrong with a text. What follows it cannot be trusted, so parsing stops there. */
export class SyntaxFault extends Error {
  constructor(
    readonly at: Extent,
    message: string,
  ) {
    super(message);
  }
}

/** Far past what people write, and far short of the call stack. */
export const deepestBlock = 100;

const closers = new Map([
  ['{', '}'],
  ['[', ']'],
  ['(', ')'],
  ['<', '>'],
]);
const numberPattern = /-?\.?\d(?:[eEpP][+-]|[\w.])*/y;
const stringPattern = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"|'[^'\\\n]*(?:\\.[^'\\\n]*)*'/y;

export class Tokens {
  /** The next one to be taken. */
  current: Token;
  /** The last one that was taken. */
  previous: Token;
  /** The text of each that was taken. */
  readonly taken: string[] = [];
  private readonly open: Token[] = [];

  /** `wordPattern` is sticky. Call `start` before anything else. */
  constructor(
    private readonly text: string,
    private readonly wordPattern: RegExp,
  ) {
    this.current = this.previous = { kind: 'end', text: '', offset: 0, length: 0, doc: undefined };
  }

  start(): void {
    this.current = this.scan(0);
    if (this.current.kind === 'end') this.fail('The file is empty: write a schema in it, or delete it.');
  }

  get isAtEnd(): boolean {
    return this.current.kind === 'end';
  }

  take(): Token {
    const token = this.current;
    if (token.kind === 'end') this.expected('more');
    this.taken.push(token.text);
    this.previous = token;
    this.current = this.scan(endOf(token));
    return token;
  }

  is(text: string): boolean {
    return this.current.text === text;
  }

  /** Whether the token after the current one is this. */
  isFollowedBy(text: string): boolean {
    return this.scan(endOf(this.current)).text === text;
  }

  accept(text: string): Token | undefined {
    return this.is(text) ? this.take() : undefined;
  }

  expect(text: string): Token {
    return this.accept(text) ?? this.expected(`a ${text}`);
  }

  /** `what` names it in the complaint, such as "a field name". */
  expectKind(kind: Token['kind'], what: string): Token {
    return this.current.kind === kind ? this.take() : this.expected(what);
  }

  /** Reads between a pair of brackets, calling `item` until the closing one comes. */
  block(opener: string, item: () => void): Extent {
    return this.within(opener, (closer) => {
      while (!this.is(closer)) item();
    });
  }

  /** The same, for items with commas between them. */
  list(opener: string, item: () => void): Extent {
    return this.within(opener, (closer) => {
      if (this.is(closer)) return;
      do item();
      while (this.accept(','));
    });
  }

  within(opener: string, content: (closer: string) => void): Extent {
    const first = this.expect(opener);
    const closer = closers.get(opener) ?? '';
    if (this.open.push(first) > deepestBlock) this.fail(`At most ${deepestBlock} levels of nesting are read.`, first);
    content(closer);
    this.expect(closer);
    this.open.pop();
    return this.since(first);
  }

  /** Passes over one token, or over a bracket and all that it holds. */
  skip(): void {
    const { text } = this.current;
    if (closers.has(text)) this.block(text, () => this.skip());
    else if ([...closers.values()].includes(text)) this.expected('a value');
    else this.take();
  }

  /** From this to the last token taken. */
  since(first: Extent): Extent {
    return { offset: first.offset, length: endOf(this.previous) - first.offset };
  }

  fail(message: string, at: Extent = this.current): never {
    throw new SyntaxFault(at, message);
  }

  expected(what: string): never {
    const { current, previous, text } = this;
    const unclosed = this.open.at(-1);
    if (current.kind === 'end' && unclosed && /[;{}]/.test(previous.text)) {
      const line = text.slice(0, unclosed.offset).split('\n').length;
      this.fail(`The ${unclosed.text} on line ${line} is never closed: add ${closers.get(unclosed.text)}.`, previous);
    }
    // While a line is being typed, the next token is that of the line below, which is not at fault.
    const isLineUnfinished =
      text.slice(endOf(previous), current.offset).includes('\n') && !/^[;{}]?$/.test(previous.text);
    if (current.kind === 'end' || isLineUnfinished) this.fail(`${capitalised(what)} is missing after this.`, previous);
    this.fail(`${capitalised(what)} is expected here, not ${describeToken(current)}.`);
  }

  private scan(from: number): Token {
    const { text } = this;
    let offset = from;
    let doc: Extent | undefined;
    for (;;) {
      while (text.charCodeAt(offset) <= 32) offset++;
      if (text[offset] !== '/' || (text[offset + 1] !== '/' && text[offset + 1] !== '*')) break;
      const end = this.endOfComment(offset);
      if (text.startsWith('/**', offset) && end - offset > 4) doc = { offset, length: end - offset };
      offset = end;
    }
    const first = text.charAt(offset);
    let kind: Token['kind'] = 'symbol';
    let end = offset + 1;
    if (first === '') [kind, end] = ['end', offset];
    else if (first === '"' || first === "'") {
      if (!matchesAt(stringPattern, text, offset))
        this.fail('This string is not closed on its line.', { offset, length: 1 });
      kind = 'string';
      end = stringPattern.lastIndex;
    } else if (first <= '9' && matchesAt(numberPattern, text, offset)) {
      kind = 'number';
      end = numberPattern.lastIndex;
    } else if (matchesAt(this.wordPattern, text, offset)) {
      kind = 'word';
      end = this.wordPattern.lastIndex;
    }
    return { kind, text: text.slice(offset, end), offset, length: end - offset, doc };
  }

  private endOfComment(offset: number): number {
    const isBlock = this.text[offset + 1] === '*';
    const end = this.text.indexOf(isBlock ? '*/' : '\n', offset + 2);
    if (end < 0 && isBlock) this.fail('This comment is never closed: add */.', { offset, length: 2 });
    return end < 0 ? this.text.length : end + (isBlock ? 2 : 1);
  }
}

function matchesAt(pattern: RegExp, text: string, offset: number): boolean {
  pattern.lastIndex = offset;
  return pattern.test(text);
}

/** An invisible character, pasted from a web page, looks like any other space. */
const describeToken = ({ text }: Token): string =>
  /^[\s\p{C}]$/u.test(text) ? `U+${text.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}` : quote(text);

/** A whole number in decimal, octal or hexadecimal. */
export function integerIn(text: string): bigint | undefined {
  const [, sign, digits] = /^(-?)(0[xX][\da-fA-F]+|0[0-7]*|[1-9]\d*)$/.exec(text) ?? [];
  if (digits === undefined) return undefined;
  const size = BigInt(/^0\d/.test(digits) ? `0o${digits}` : digits);
  return sign ? -size : size;
}

const escapes: Readonly<Record<string, string>> = { b: '\b', f: '\f', n: '\n', r: '\r', t: '\t' };

/** The value of a string token. */
export const unquoted = ({ text }: Token): string =>
  text
    .slice(1, -1)
    .replace(
      /\\(?:u([\da-fA-F]{4})|x([\da-fA-F]{1,2})|([0-7]{1,3})|(.))/g,
      (_, ...[wide, hex, octal, other = '']: (string | undefined)[]) => {
        const code = octal ? parseInt(octal, 8) : parseInt(wide ?? hex ?? '', 16);
        return Number.isNaN(code) ? (escapes[other] ?? other) : String.fromCharCode(code);
      },
    );

/** Runs a parser, and gives its fault as a problem. */
export function faultOf(source: Source, parse: () => void): SchemaProblem | undefined {
  try {
    parse();
    return undefined;
  } catch (error) {
    if (!(error instanceof SyntaxFault)) throw error;
    return { severity: 'error', message: error.message, at: spanOf(source, error.at) };
  }
}

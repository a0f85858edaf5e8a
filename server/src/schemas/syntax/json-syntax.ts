import { parseTree, printParseErrorCode, type Node, type ParseError } from 'jsonc-parser';
import { deepestNesting, offsetPastNestingLimit } from '../../support/json-nesting';
import type { SchemaProblem, Source } from '../source';
import { slipIn } from './json-slips';

const complaints: Record<ReturnType<typeof printParseErrorCode>, string> = {
  InvalidSymbol: 'This is not JSON: put names and text in double quotes.',
  InvalidNumberFormat: 'This is not a JSON number.',
  PropertyNameExpected: 'A key in double quotes is expected here; JSON allows no comma after the last one.',
  ValueExpected: 'A value is expected here; JSON allows no comma after the last one.',
  ColonExpected: 'A colon is missing after the key.',
  CommaExpected: 'A comma is missing before this.',
  CloseBraceExpected: 'A closing } is missing.',
  CloseBracketExpected: 'A closing ] is missing.',
  EndOfFileExpected: 'The registry refuses anything after the schema, even a comment: remove it or move it inside.',
  InvalidCommentToken: 'The registry refuses comments in a JSON Schema: put the text in "$comment" or "description".',
  UnexpectedEndOfComment: 'This comment is never closed: add */.',
  UnexpectedEndOfString: 'This string is not closed on its line: add the quote, or write the line break as \\n.',
  UnexpectedEndOfNumber: 'This number is cut short.',
  InvalidUnicode: 'A \\u escape needs four hexadecimal digits.',
  InvalidEscapeCharacter: 'JSON has no such escape: write a backslash as \\\\.',
  InvalidCharacter: 'A string cannot hold a tab or control character: write it as an escape such as \\t.',
  '<unknown ParseErrorCode>': 'This is not JSON.',
};

export interface Syntax {
  /** As much as could be read. */
  readonly root: Node | undefined;
  readonly problems: SchemaProblem[];
}

/** The registry takes comments in an Avro schema, and not in a JSON Schema. */
export function readSyntax({ file, text }: Source, disallowComments = false): Syntax {
  const last = text.trimEnd().length;
  // A complaint about the end of the file goes on its last character, where it can be seen.
  const problem = (offset: number, length: number, message: string): SchemaProblem => ({
    severity: 'error',
    message,
    at: { file, start: Math.max(0, Math.min(offset, last - 1)), end: Math.min(offset + Math.max(length, 1), last) },
  });
  const refuse = (offset: number, message: string): Syntax => ({
    root: undefined,
    problems: [problem(offset, 1, message)],
  });

  if (last === 0) return refuse(0, 'The file is empty: write a schema in it, or delete it.');
  const tooDeep = offsetPastNestingLimit(text);
  if (tooDeep !== undefined) return refuse(tooDeep, `The registry reads at most ${deepestNesting} levels of nesting.`);

  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { disallowComments });
  // The parser recovers by guessing, so its later complaints are mostly echoes of the first.
  const [first] = errors;
  if (first) {
    const { offset, length, message } = slipIn(text, first) ?? { ...first, message: complaintAbout(first, text) };
    return { root, problems: [problem(offset, length, message)] };
  }
  const rest = root ? text.slice(root.offset + root.length).trimStart() : '';
  return {
    root,
    problems: rest ? [problem(text.length - rest.length, rest.length, complaints.EndOfFileExpected)] : [],
  };
}

function complaintAbout({ error, offset }: ParseError, text: string): string {
  const character = text.charAt(offset);
  // Pasted from a web page, it looks like any other space.
  if (!/[^\S \t\r\n]|\p{Cf}/u.test(character)) return complaints[printParseErrorCode(error)];
  const code = character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
  return `JSON does not allow the invisible character U+${code} here: use an ordinary space.`;
}

import { memoizeWeakByKey } from '../support/memo';

/**
 * Whether an application's text can spell the name of a topic or an id. One that cannot is not evaluated for a question
 * about that name. Only letters count, in any case, since code adds numbers and changes separators.
 */

/** Some files, as far as a search reads them. */
export interface Spellers {
  /** For each file, what `piecesInCode` or `piecesInSettings` gave. */
  pieces(): Iterable<readonly string[]>;
  matches(pattern: RegExp): boolean;
}

const lettersOf = (text: string): string => text.toLowerCase().replace(/[^a-z]+/g, '');

const wordsOf = (name: string): string[] => name.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? [];

const commentLine = String.raw`^[ \t]*(?:\*|//|#).*`;

/** A text with a space in it is a message. */
const quotedText = new RegExp(String.raw`${commentLine}|["'\x60]([^\s"'\x60]+)(?=["'\x60])`, 'gm');
const plainValue = new RegExp(String.raw`${commentLine}|(\S+)`, 'gm');

/** As in `"%s-dlq"`, `$"{env}.orders"` and `${TOPIC:orders}`. */
const placeholder = /%[a-z]|\$[a-z]\w*|[^\w.-]+/i;

function piecesBy(pattern: RegExp, text: string): string[] {
  const found = new Set<string>();
  for (const [, value] of text.matchAll(pattern)) if (value) found.add(value);
  return [...new Set([...found].flatMap((value) => value.split(placeholder).map(lettersOf)))].filter(Boolean);
}

export const piecesInCode = (text: string): string[] => piecesBy(quotedText, text);

export const piecesInSettings = (text: string): string[] => piecesBy(plainValue, text);

const piecesWithin = memoizeWeakByKey((pieces: readonly string[], letters: string) =>
  pieces.filter((piece) => letters.includes(piece)),
);

const outsideComments = (source: string, flags = ''): RegExp =>
  new RegExp(`(?:${source})(?<!${commentLine})`, `m${flags}`);

/** The whole name, in a text or as `Topic.ORDER_EVENTS`. */
export const mentionOfName = (name: string): RegExp => outsideComments(wordsOf(name).join('[^a-z\\s]{0,12}'), 'i');

/** A type or a constant, whose name code can turn into text. */
function identifierOf(words: readonly string[]): RegExp {
  const pascal = words.map((word) => word.charAt(0).toUpperCase() + word.slice(1).toLowerCase()).join('');
  return outsideComments(String.raw`\b(?:${pascal}|${words.join('_').toUpperCase()})\b`);
}

/** How many of the first letters a row of pieces can cover. */
function reachOf(letters: string, pieces: readonly string[]): Set<number> {
  const reach = new Set([0]);
  for (const at of reach) for (const piece of pieces) if (letters.startsWith(piece, at)) reach.add(at + piece.length);
  return reach;
}

const reversed = (text: string): string => text.split('').reverse().join('');

/** It has the whole name, or the pieces of `"eu." + "orders"`, or all but one, as in `"eu." + nameof(Orders)`. */
export function canSpell(name: string, files: Spellers): boolean {
  if (files.matches(mentionOfName(name))) return true;
  const [letters, words] = [lettersOf(name), wordsOf(name)];
  const pieces = [...new Set([...files.pieces()].flatMap((each) => piecesWithin(each, letters)))];
  const [heads, tails] = [reachOf(letters, pieces), reachOf(reversed(letters), pieces.map(reversed))];
  if (heads.has(letters.length)) return true;
  const lengthOf = (some: readonly string[]) => some.join('').length;
  return words.some(
    (_, first) =>
      heads.has(lengthOf(words.slice(0, first))) &&
      words.some(
        (__, last) =>
          last >= first &&
          last - first < words.length - 1 &&
          tails.has(lengthOf(words.slice(last + 1))) &&
          files.matches(identifierOf(words.slice(first, last + 1))),
      ),
  );
}

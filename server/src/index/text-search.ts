import { patternOf } from '../support/patterns';
/** A search of a file's text. It only decides which files are worth parsing. */
export type TextTest = (text: string) => boolean;

const alternativesOf = (words: readonly string[]): string => words.map(patternOf).join('|');

function searchFor(source: string): TextTest {
  const pattern = new RegExp(source);
  return (text) => pattern.test(text);
}

/** One pass of a pattern is quicker than one search for each word. */
export const holdsAny = (words: readonly string[]): TextTest =>
  words.length > 0 ? searchFor(alternativesOf(words)) : () => false;

/** The same, but not as the start of a longer name. */
export const holdsAnyName = (names: readonly string[]): TextTest =>
  names.length > 0 ? searchFor(`(?:${alternativesOf(names)})(?!\\w)`) : () => false;

/** Whether a name is in a text other than at the start of a longer name, of a member's name or of a call. */
export function standsAlone(name: string, text: string): boolean {
  for (let at = text.indexOf(name); at >= 0 && at < text.length; at = text.indexOf(name, at + 1))
    if (!/[\w.(]/.test(text.charAt(at + name.length))) return true;
  return false;
}

import { distance as editDistance } from 'fastest-levenshtein';
import { lettersOf, wordsOf } from './names';

/** Words that many unrelated fields share. */
const commonWords = new Set('id at is has of by to on no number name code type date time count flag url'.split(' '));

/** 2 where one name is a respelling or an extension of the other, 1 where they share a telling word, else 0. */
export function likenessOf(a: string, b: string): number {
  const [short = '', long = ''] = [a, b].sort((x, y) => lettersOf(x).length - lettersOf(y).length);
  const [shortLetters, longLetters] = [lettersOf(short), lettersOf(long)];
  const shared = wordsOf(short).filter((word) => wordsOf(long).includes(word));
  if (shared.length === wordsOf(short).length) return 2;
  if (editDistance(shortLetters, longLetters) <= Math.min(2, shortLetters.length / 5)) return 2;
  return shared.some((word) => !commonWords.has(word)) || abbreviates(shortLetters, longLetters) ? 1 : 0;
}

/** As `qty` does `quantity`. */
const abbreviates = (short: string, long: string): boolean =>
  short.length >= 3 &&
  (long.startsWith(short) || (short[0] === long[0] && !/.[aeiou]/.test(short) && isSubsequence(short, long)));

const isSubsequence = (short: string, long: string): boolean =>
  editDistance(short, long) === long.length - short.length;

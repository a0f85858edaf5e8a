import type { Outline } from '../../engine/dialect';
import type { FrontEnd } from '../language';
import { facadeOf, lowerModule } from './lower-module';
import { printKotlin } from './printer';
import { respellingsIn } from './respelling';

const typeHeader = /(?<!::)\b(?:class|interface|object|typealias)\s+(\p{Lu}[\p{L}\w]*)/gu;
const MAX_HEADER = 6000;
/** What starts a line, or has a receiver: `fun main(`, `val topic`, `private fun List<Order>.total(`. */
const foundByName =
  /^(?:@\S+ +|[a-z]+ +)*(?:fun|val|var) +(?:<.*?> +)?([\p{L}\w]+)(?![\p{L}\w]*[.<?])|\b(?:fun|val|var) [^=(\n]*\.([\p{L}\w]+)/gmu;

/** The text from a type's name to its body, without what is in round brackets. */
function headerAt(text: string, start: number): string {
  let [depth, header] = [0, ''];
  for (const letter of text.slice(start, start + MAX_HEADER)) {
    if (depth === 0 && (letter === '{' || header.endsWith('\n\n'))) break;
    depth += Number(letter === '(') - Number(letter === ')');
    if (depth === 0) header += letter;
  }
  return header;
}

function outline(text: string, file: string): Outline {
  const headers = [...text.matchAll(typeHeader)];
  const functions = Array.from(text.matchAll(foundByName), ([, own, extension]) => own ?? extension ?? '');
  return {
    types: [...headers.map(([, name = '']) => name), ...(functions.length > 0 ? [facadeOf(file, text)] : [])],
    bases: headers.flatMap(
      ({ index, 0: head }) => headerAt(text, index + head.length).match(/\p{Lu}[\p{L}\w]*/gu) ?? [],
    ),
    extensions: functions,
  };
}

/** Kotlin's syntax. Its applications, libraries and clients are Java's. */
export const kotlin: FrontEnd = {
  kinds: ['kotlin'],
  respellingsIn,
  outline,
  lower: lowerModule,
  print: printKotlin,
};

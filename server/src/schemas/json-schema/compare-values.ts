import { valueOf } from '../json';
import { numberUnder, shapeUnder } from './content-model';
import { differ, unnoticed, type Difference, type Effect, type Shapes } from './difference';
import type { Shape } from './shapes';

/** The keywords of strings and numbers, and the limits that arrays and objects share with them. */

export function printedKeyword({ keywords, document }: Shape, keyword: string): string | undefined {
  const node = keywords.get(keyword);
  return node && valueOf(document.source, node);
}

function isTighter(keyword: string, written: number | undefined, read: number | undefined): boolean {
  return read !== undefined && (written === undefined || (/max/i.test(keyword) ? read < written : read > written));
}

/** A limit may be loosened or dropped, and neither added nor tightened. */
export const compareLimits = (shapes: Shapes, keywords: readonly string[], limitOf = numberUnder): Difference[] =>
  keywords.flatMap((keyword) =>
    isTighter(keyword, limitOf(shapes.writer, keyword), limitOf(shapes.reader, keyword))
      ? differ(shapes, 'keyword', keyword)
      : [],
  );

/** For a flag, or a keyword that may only stay or go. */
export function compareExactly(shapes: Shapes, keyword: string, effect?: Effect): Difference[] {
  const read = printedKeyword(shapes.reader, keyword);
  const isNew = read !== undefined && read !== 'false' && read !== printedKeyword(shapes.writer, keyword);
  return isNew ? differ(shapes, 'keyword', keyword, effect) : [];
}

/** For a keyword that holds a schema, and that the registry does not compare. */
export function compareUnchecked(shapes: Shapes, keyword: string): Difference[] {
  const [written, read] = [shapeUnder(shapes.writer, keyword), shapeUnder(shapes.reader, keyword)];
  // Even `"contains": {}` asks for an item.
  if (!read || (read.kind === 'empty' && keyword !== 'contains')) return [];
  return written ? unnoticed(shapes.compare(written, read)) : differ(shapes, 'keyword', keyword, 'unnoticed');
}

/** The formats that the registry's validator enforces. */
const checkedFormat =
  /^"(?:date-time|date|time|email|hostname|ipv[46]|uri(?:-reference|-template)?|regex|(?:relative-)?json-pointer)"$/;

export function compareStrings(shapes: Shapes): Difference[] {
  // One format in place of another is a change of meaning, which has its own rule.
  const gainsFormat =
    !shapes.writer.keywords.has('format') && checkedFormat.test(printedKeyword(shapes.reader, 'format') ?? '');
  return [
    ...compareLimits(shapes, ['minLength', 'maxLength']),
    ...compareExactly(shapes, 'pattern'),
    ...(gainsFormat ? differ(shapes, 'keyword', 'format', 'unnoticed') : []),
  ];
}

export function compareNumbers(shapes: Shapes): Difference[] {
  const { writer, reader } = shapes;
  // In draft 4 these two are flags on the limit beside them.
  const flagged = (['Minimum', 'Maximum'] as const).filter(
    (limit) =>
      reader.document.draft === 4 &&
      numberUnder(writer, limit.toLowerCase()) === numberUnder(reader, limit.toLowerCase()),
  );
  return [
    ...(reader.type === 'integer' && writer.type !== 'integer' ? differ(shapes, 'type') : []),
    ...compareLimits(shapes, ['minimum', 'maximum', 'exclusiveMinimum']),
    ...compareExclusiveMaximum(shapes),
    ...flagged.flatMap((limit) => compareExactly(shapes, `exclusive${limit}`, 'unnoticed')),
    ...compareMultiples(shapes),
  ];
}

/** Where it is lowered, the registry holds the old one against the new `maximum`, and fails if there is none. */
function compareExclusiveMaximum(shapes: Shapes): Difference[] {
  const differences = compareLimits(shapes, ['exclusiveMaximum']);
  const [written, maximum] = [numberUnder(shapes.writer, 'exclusiveMaximum'), numberUnder(shapes.reader, 'maximum')];
  return written !== undefined && maximum !== undefined && written <= maximum ? unnoticed(differences) : differences;
}

/** The registry takes a divisor in place of a `multipleOf`, but divides only their whole parts, and fails on a 0. */
function compareMultiples(shapes: Shapes): Difference[] {
  const [written, read] = [numberUnder(shapes.writer, 'multipleOf'), numberUnder(shapes.reader, 'multipleOf')];
  if (read === undefined || written === read) return [];
  if (written === undefined) return differ(shapes, 'keyword', 'multipleOf');
  const [wholeWritten, wholeRead] = [Math.trunc(written), Math.trunc(read)];
  const isAccepted = wholeWritten !== 0 && wholeRead % wholeWritten !== 0 && wholeWritten % wholeRead === 0;
  const divides = Math.abs(written / read - Math.round(written / read)) < 1e-9;
  if (isAccepted) return divides ? [] : differ(shapes, 'keyword', 'multipleOf', 'unnoticed');
  return differ(shapes, 'keyword', 'multipleOf', divides ? 'formal' : 'refused');
}

import { getOrInsert } from '../../support/memo';
import { stringOf } from '../json';
import { printedKeyword } from './compare-values';
import {
  contentModelOf,
  coverOf,
  everyItemOf,
  matchesPattern,
  numberUnder,
  requiredBy,
  valuesOf,
} from './content-model';
import { dereferenced, type JsonSchema } from './references';
import { shapeAt, type Shape } from './shapes';

interface Party {
  readonly schema: JsonSchema;
  readonly shape: Shape;
}

/**
 * Whether a value that is written under one schema can also pass another. It answers no where it cannot tell, as for
 * two patterns, and takes a writer to send only the properties that it declares.
 */
export function sharesValues(writer: Party, other: Party): boolean {
  const answers = new Map<Shape, Map<Shape, boolean>>();
  function shares(a: Shape, b: Shape): boolean {
    const [one, two] = [resolvedShape({ ...writer, shape: a }), resolvedShape({ ...other, shape: b })];
    if (!one || !two) return false;
    const known = getOrInsert(answers, one, () => new Map());
    return getOrInsert(known, two, () => {
      // A pair that is met again inside itself is taken to differ.
      known.set(two, false);
      return shapesShare(one, two, shares);
    });
  }
  return shares(writer.shape, other.shape);
}

function shapesShare(one: Shape, two: Shape, shares: (one: Shape, two: Shape) => boolean): boolean {
  if (one.branches) return one.branches[one.kind === 'allOf' ? 'every' : 'some']((it) => shares(it, two));
  if (two.branches) return two.branches[two.kind === 'allOf' ? 'every' : 'some']((it) => shares(one, it));
  if ([one, two].some(({ kind }) => kind === 'false' || kind === 'not' || kind === 'if')) return false;
  if (isListing(one)) return [...valuesOf(one)].some((value) => takes(two, value));
  if (isListing(two)) return [...valuesOf(two)].some((value) => takes(one, value));
  if (one.kind !== two.kind) return !one.type || !two.type;
  switch (one.kind) {
    case 'string': {
      const forms = [one, two].map((it) => printedKeyword(it, 'pattern') ?? printedKeyword(it, 'format'));
      return (forms.includes(undefined) || forms[0] === forms[1]) && limitsMeet([one, two], 'Length');
    }
    case 'number':
      return limitsMeet([one, two], 'imum');
    case 'array': {
      const [items, otherItems] = [everyItemOf(one), everyItemOf(two)];
      const canBeEmpty = [one, two].every((it) => !numberUnder(it, 'minItems'));
      return limitsMeet([one, two], 'Items') && (canBeEmpty || !items || !otherItems || shares(items, otherItems));
    }
    case 'object':
      return [...requiredBy(one), ...requiredBy(two)].every((name) => {
        const [written, read] = [contentModelOf(one), contentModelOf(two)];
        const [value, wanted] = [written.listed.get(name), read.listed.get(name) ?? coverOf(read, name) ?? read.rest];
        return value ? !wanted || shares(value, wanted) : requiredBy(one).has(name) && wanted?.kind !== 'false';
      });
    default:
      return true;
  }
}

function resolvedShape({ schema, shape }: Party): Shape | undefined {
  const target = shape.kind === '$ref' ? dereferenced(schema, shape) : undefined;
  const resolved = shape.kind === '$ref' ? target && shapeAt(target) : shape;
  return resolved?.unspilt ?? resolved;
}

const isListing = ({ kind }: Shape): boolean => kind === 'enum' || kind === 'const';

function takes(shape: Shape, printed: string): boolean {
  if (isListing(shape)) return valuesOf(shape).has(printed);
  const value: unknown = printed.includes('Infinity') ? Infinity : JSON.parse(printed);
  const kind = value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value;
  if (kind !== shape.kind) return !shape.type;
  const isWithin = (size: number, suffix: string) =>
    (numberUnder(shape, `min${suffix}`) ?? size) <= size && size <= (numberUnder(shape, `max${suffix}`) ?? size);
  if (typeof value === 'number')
    return (shape.type !== 'integer' || Number.isInteger(value)) && isWithin(value, 'imum');
  if (typeof value !== 'string') return shape.keywords.size === 0;
  return (
    isWithin(value.length, 'Length') &&
    !shape.keywords.has('format') &&
    matchesPattern(stringOf(shape.keywords.get('pattern')) ?? '', value)
  );
}

/** `suffix` makes the two keywords, as `Length` does `minLength` and `maxLength`. */
function limitsMeet(shapes: readonly Shape[], suffix: string): boolean {
  const all = (keyword: string) => shapes.flatMap((it) => numberUnder(it, keyword) ?? []);
  const [least, most] = [Math.max(...all(`min${suffix}`)), Math.min(...all(`max${suffix}`))];
  const [above, below] = [Math.max(...all('exclusiveMinimum')), Math.min(...all('exclusiveMaximum'))];
  return least <= most && above < most && least < below && above < below;
}

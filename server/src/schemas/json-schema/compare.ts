import { distinctBy } from '../../support/groups';
import { getOrInsert } from '../../support/memo';
import { member, stringOf } from '../json';
import { compareCombinators, compareWithBranch } from './compare-branches';
import { compareArrays, compareObjects } from './compare-containers';
import { compareNumbers, compareStrings, compareUnchecked, printedKeyword } from './compare-values';
import { shapeUnder, valuesOf } from './content-model';
import { differ, isRefused, unnoticed, type Difference, type Shapes } from './difference';
import { rootOf } from './document';
import type { JsonSchema } from './references';
import { shapeAt, type Shape } from './shapes';

/**
 * The registry's comparison of two JSON Schemas, under its default policy, STRICT: does the reader take all that the
 * writer may write? The same walk notes, as `unnoticed`, what the registry passes over and a validator does not.
 */

export function compareSchemas(writer: JsonSchema, reader: JsonSchema): readonly Difference[] {
  const [from, to] = [shapeAt(rootOf(writer.document)), shapeAt(rootOf(reader.document))];
  // The registry loads the root anew where `#` refers to it, so the outermost one is a shape of its own.
  return new Comparison(writer, reader).compare({ ...from }, { ...to });
}

class Comparison {
  private readonly schemas: Shapes['schemas'];
  private readonly results = new Map<Shape, Map<Shape, readonly Difference[]>>();
  private readonly entered = new Set<Shape>();

  constructor(
    writer: JsonSchema,
    reader: JsonSchema,
    private mirror?: Comparison,
  ) {
    this.schemas = { writer, reader };
  }

  readonly compare = (writerAsWritten: Shape, readerAsWritten: Shape): readonly Difference[] => {
    const writer = followedOnce(this.schemas.writer, writerAsWritten);
    const reader = followedOnce(this.schemas.reader, readerAsWritten);
    if (!writer || !reader) return [];
    const results = getOrInsert(this.results, writer, () => new Map());
    let differences = results.get(reader);
    if (!differences) {
      // A pair that is met again inside itself is taken to match.
      results.set(reader, []);
      const found = this.compareAfresh({
        writer,
        reader,
        schemas: this.schemas,
        compare: this.compare,
        reversed: this.reversed,
      });
      // A definition that is used in several places is reported at the first.
      differences = found.length < 2 ? found : distinctBy(found.toSorted(refusedFirst), ({ cause }) => cause);
      results.set(reader, differences);
    }
    return differences;
  };

  private readonly reversed = (): Comparison =>
    (this.mirror ??= new Comparison(this.schemas.reader, this.schemas.writer, this));

  private compareAfresh(shapes: Shapes): readonly Difference[] {
    const { writer, reader } = shapes;
    const differences = this.compareAsLoaded(shapes);
    const isAsWritten = !writer.unspilt && !reader.unspilt;
    return isAsWritten || isRefused(differences)
      ? differences
      : unnoticed(this.compare(writer.unspilt ?? writer, reader.unspilt ?? reader));
  }

  private compareAsLoaded(shapes: Shapes): readonly Difference[] {
    const { writer, reader } = shapes;
    const asBranch = Boolean(writer.branches) === Boolean(reader.branches) ? undefined : compareWithBranch(shapes);
    if (asBranch) return asBranch;
    if (writer.kind !== reader.kind && !(writer.branches && reader.branches)) return ofOtherKinds(shapes);
    // The registry skips a writer's shape that it is already inside, whatever the reader's is.
    if (this.entered.has(writer)) return unnoticed(ofOneKind(shapes));
    this.entered.add(writer);
    const differences = ofOneKind(shapes);
    this.entered.delete(writer);
    return differences;
  }
}

const refusedFirst = (a: Difference, b: Difference): number =>
  Number(a.effect === 'unnoticed') - Number(b.effect === 'unnoticed');

/** Undefined for a reference that leads nowhere, about which nothing is claimed. */
function followedOnce(schema: JsonSchema, shape: Shape): Shape | undefined {
  if (shape.kind !== '$ref') return shape;
  const target = schema.follow(shape);
  return typeof target === 'string' ? undefined : shapeAt(target);
}

/** Kafka Connect has written decimals both as text and as numbers. */
const isConnectBytes = ({ isWhole, node }: Shape): boolean =>
  isWhole === true && stringOf(member(node, 'connect.type')) === 'bytes';

function ofOtherKinds(shapes: Shapes): readonly Difference[] {
  const { writer, reader } = shapes;
  if (writer.kind === 'false' || reader.kind === 'empty' || (isConnectBytes(writer) && isConnectBytes(reader)))
    return [];
  return differ(shapes, 'type', '', takesAllValues(shapes) ? 'formal' : 'refused');
}

/** As where a `const` becomes an `enum` that holds it. */
const takesAllValues = ({ writer, reader }: Shapes): boolean =>
  valuesOf(writer).size > 0 && [...valuesOf(writer)].every((value) => valuesOf(reader).has(value));

function ofOneKind(shapes: Shapes): readonly Difference[] {
  const { writer, reader } = shapes;
  switch (writer.kind) {
    case 'string':
      return [...gainedType(shapes), ...compareStrings(shapes)];
    case 'number':
      return [...gainedType(shapes), ...compareNumbers(shapes)];
    case 'array':
      return [...gainedType(shapes), ...compareArrays(shapes)];
    case 'object':
      return [...gainedType(shapes), ...compareObjects(shapes)];
    case 'enum':
    case 'const':
      return valuesOf(writer).size === 0 || takesAllValues(shapes) ? [] : differ(shapes, 'keyword', writer.kind);
    case 'allOf':
    case 'anyOf':
    case 'oneOf':
      return compareCombinators(shapes);
    case 'not':
      return compareNegations(shapes);
    case 'if':
      return compareConditions(shapes);
    case '$ref':
      // The registry follows one reference, and not a second that it finds there.
      return unnoticed(shapes.compare(writer, reader));
    default:
      return [];
  }
}

/** The registry does not see that `{"maxLength": 5}` takes a number, and with `"type": "string"` does not. */
function gainedType(shapes: Shapes): Difference[] {
  const { writer, reader } = shapes;
  // No producer sends a record that is no object only because the schema forgot to say so.
  const isTopLevel = writer.kind === 'object' && !writer.node.parent;
  return reader.type && !writer.type && !isTopLevel ? differ(shapes, 'keyword', 'type', 'unnoticed') : [];
}

/** The less that a `not` forbids the more it takes, so the two change roles. */
function compareNegations(shapes: Shapes): Difference[] {
  const [forbidden, nowForbidden] = [shapeUnder(shapes.writer, 'not'), shapeUnder(shapes.reader, 'not')];
  const differences = forbidden && nowForbidden ? shapes.reversed().compare(nowForbidden, forbidden) : [];
  return differences.length > 0
    ? differ(shapes, 'keyword', 'not', isRefused(differences) ? 'refused' : 'unnoticed')
    : [];
}

function compareConditions(shapes: Shapes): Difference[] {
  const [condition, nowCondition] = [shapes.writer, shapes.reader].map((shape) => printedKeyword(shape, 'if'));
  if (condition === nowCondition) return ['then', 'else'].flatMap((keyword) => compareUnchecked(shapes, keyword));
  return nowCondition && shapes.reader.keywords.size > 1 ? differ(shapes, 'keyword', 'if', 'unnoticed') : [];
}

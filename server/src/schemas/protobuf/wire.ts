import { lettersOf } from '../names';
import { quote } from '../wording';
import {
  declaredType,
  withName,
  withNumber,
  type Enum,
  type Field,
  type Numbered,
  type ProtoSchema,
  type ProtoType,
} from './model';
import { misreadingOf, scalars, varint } from './scalars';

/** What becomes of a value when one field's bytes are read as another's, whatever the registry thinks of it. */

/** A field, in the version that it belongs to. */
export interface Side {
  readonly schema: ProtoSchema;
  readonly field: Field;
}

interface Form {
  /** The type of a map's keys. */
  readonly key: string | undefined;
  readonly type: ProtoType;
}

/** A map may also be spelt as a repeated message that has the option `map_entry`. */
export function formOf({ schema, field }: Side): Form {
  const type = schema.typeOf(field);
  const entry = type.kind === 'message' && type.isMapEntry ? type.fields : [];
  const [key, value] = [withName(entry, 'key'), withName(entry, 'value')];
  return key && value ? { key: key.type, type: schema.typeOf(value) } : { key: field.key, type };
}

const isEnum = (type: ProtoType): boolean => type.kind === 'enum' || (type.kind === 'built-in' && type.isEnum);

/** Undefined for a message. */
export const groupOf = (type: ProtoType): string | undefined =>
  isEnum(type) ? varint : type.kind === 'scalar' ? scalars.get(type.localName)?.group : undefined;

/** Whether the registry takes the two for different types. It matches messages by name, without the package. */
export function areRetyped(one: Form, other: Form): boolean {
  if (scalars.get(one.key ?? '')?.group !== scalars.get(other.key ?? '')?.group) return true;
  const groups = [groupOf(one.type), groupOf(other.type)];
  // A type that is not at hand is a message or an enum, and no more is known.
  if (one.type.kind === 'unknown' || other.type.kind === 'unknown') return groups.some((it) => it && it !== varint);
  return groups[0] !== groups[1] || (groups[0] === undefined && one.type.localName !== other.type.localName);
}

/** `COLOUR_RED` in `Colour` and `SHADE_RED` in `Shade` are both `red`. */
export function bareName(type: Enum, value: Numbered): string {
  const [prefix, letters] = [lettersOf(type.name), lettersOf(value.name)];
  return letters.startsWith(prefix) ? letters.slice(prefix.length) : letters;
}

function substitutionOf(writer: Enum, reader: Enum): string | undefined {
  for (const value of writer.values) {
    const read = withNumber(reader.values, value.number);
    if (!read) return `${quote(value.name)} is an unknown number in ${quote(reader.name)}`;
    const isSame = (it: Numbered) => it.name === value.name || bareName(reader, it) === bareName(writer, value);
    if (!reader.values.some((it) => it.number === value.number && isSame(it)))
      return `${quote(value.name)} reads as ${quote(read.name)}`;
  }
  return undefined;
}

function valueDistortionOf(writer: ProtoType, reader: ProtoType): string | undefined {
  if (writer.kind === 'scalar' && reader.kind === 'scalar') return misreadingOf(writer.localName, reader.localName);
  if (writer.kind === 'enum' && reader.kind === 'enum') {
    // An enum that keeps its name answers for its own changes.
    return writer.localName === reader.localName ? undefined : substitutionOf(writer, reader);
  }
  if (writer.kind === 'enum' && reader.kind === 'scalar') {
    const hasNegative = writer.values.some(({ number }) => number < 0);
    const fits =
      reader.localName === 'bool' ? writer.values.every(({ number }) => number === 0 || number === 1) : !hasNegative;
    return fits ? undefined : misreadingOf('int32', reader.localName);
  }
  if (writer.kind !== 'scalar' || reader.kind !== 'enum') return undefined;
  const fits = writer.localName === 'bool' && [0, 1].every((number) => withNumber(reader.values, number));
  return fits ? undefined : `a number that ${quote(reader.name)} does not list reads as an unknown value`;
}

/** How a value that is written in one field comes out wrong in the other, as a clause. */
export function distortionBetween(writer: Side, reader: Side): string | undefined {
  const [written, read] = [formOf(writer), formOf(reader)];
  if (areRetyped(written, read)) {
    return `a value written as ${declaredType(writer.field)} is lost or misread as ${declaredType(reader.field)}`;
  }
  if (!written.key && writer.field.label === 'repeated' && reader.field.label !== 'repeated') {
    const group = groupOf(written.type);
    if (!group) return 'the items of a list are merged into one';
    return group === 'text' ? 'only the last item of a list is read' : 'a packed list of numbers is not read at all';
  }
  return misreadingOf(written.key ?? '', read.key ?? '') ?? valueDistortionOf(written.type, read.type);
}

/** Whether a reader can tell that a scalar was left unset. */
export const hasPresence = ({ label, oneof, key }: Field): boolean =>
  key === undefined && (oneof !== undefined || label === 'optional' || label === 'required');

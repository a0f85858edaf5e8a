import type { Fix } from '../../report/finding';
import { getOrInsert, once } from '../../support/memo';
import type { SchemaFacts } from '../facts';
import type { Hazard } from '../format';
import type { Pair } from '../source';
import { integerIn } from '../syntax/tokens';
import { newUnit, type Quantity } from '../units';
import { quote } from '../wording';
import { versionsOf, wasIdentity } from './event';
import {
  isAmong,
  placeOf,
  withName,
  withNumber,
  type Declared,
  type Enum,
  type Field,
  type Message,
  type Numbered,
  type ProtoSchema,
} from './model';
import { reusesNumber, takesAnothersNumber } from './number-checks';
import { revisionsOf, type Revised } from './numbering';
import { renameBack, restoreMember, restoreNumbers, restoreType } from './repairs';
import { scalars } from './scalars';
import { distortionBetween, formOf, groupOf, hasPresence } from './wire';
import { replacesZeroValue } from './zero-value';

/** Changes that the registry accepts, after which the same bytes give another value. */

type Facts = SchemaFacts<ProtoSchema>;

const accepted = (subject: Declared, harm: string, remedy: string, fixes: readonly Fix[] = []): Hazard => ({
  at: placeOf(subject),
  message: `The registry accepts this change to ${quote(subject.name)}, yet ${harm}; ${remedy}.`,
  fixes,
});

/** What a proto2 field reads as when it is unset, where the field says so itself. */
function statedDefault(schema: ProtoSchema, field: Field): string | undefined {
  const text = field.default?.text;
  const type = schema.typeOf(field);
  if (type.kind === 'enum') {
    const value = text === undefined ? type.values[0] : withName(type.values, text);
    return value && value.number !== type.values[0]?.number ? String(value.number) : undefined;
  }
  const value = groupOf(type) === 'text' ? text : text && (integerIn(text)?.toString() ?? String(Number(text) || text));
  return groupOf(type) === 'text' ? value || undefined : /^(?:-?0*\.?0*|false)$/.test(value ?? '') ? undefined : value;
}

/** How old records come out wrong in a field that keeps its number. */
export function changeOfMeaning(schemas: Pair<ProtoSchema>, { before, after }: Pair<Field>): string | undefined {
  const [writer, reader] = [
    { schema: schemas.before, field: before },
    { schema: schemas.after, field: after },
  ];
  const distortion = distortionBetween(writer, reader);
  if (distortion) return distortion;
  if (
    (before.default ?? after.default) &&
    statedDefault(schemas.before, before) !== statedDefault(schemas.after, after)
  ) {
    const name = ({ default: value }: Field) => (value ? quote(value.text) : 'zero or empty');
    return `a record without it reads as ${name(after)} in new consumers and as ${name(before)} in old ones`;
  }
  const losesPresence = hasPresence(before) && before.label !== 'required' && !after.label && !after.oneof;
  return losesPresence && groupOf(formOf(reader).type)
    ? 'an unset value can no longer be told from zero or empty'
    : undefined;
}

function protoQuantity(field: Field): Quantity {
  const { name, type } = field;
  const number = type.endsWith('32') ? 'count' : /(?:64|float|double)$/.test(type) ? 'number' : undefined;
  const scalar = type === 'string' ? 'text' : number;
  return {
    name,
    at: placeOf(field),
    holds: scalars.has(type) ? scalar : type.endsWith('Decimal') ? 'decimal' : undefined,
  };
}

function* ofMessage(facts: Facts, base: ProtoSchema, message: Revised<Message, Field>): Iterable<Hazard> {
  const schemas = { before: base, after: facts.schema };
  const isTraded = message.changes.some(takesAnothersNumber);
  const renumbering = once(() => restoreNumbers(versionsOf(facts, message.after), message));
  const quantities = () => ({
    before: message.before.fields.map(protoQuantity),
    after: message.after.fields.map(protoQuantity),
  });
  const oneofs = new Map<Declared, Pair<Field>>();
  for (const change of message.changes) {
    if (change.kind === 'moved' && !isTraded && !reusesNumber(facts, change.after)) {
      const harm = `its values in old records stay under the number ${change.before.number}, and it reads as its default`;
      yield accepted(change.after, harm, 'keep the number', renumbering());
    }
    const unit = change.kind === 'added' ? newUnit(protoQuantity(change.after), quantities) : undefined;
    if (unit) yield unit;
    if (change.kind !== 'kept' && change.kind !== 'renamed') continue;
    const { before, after } = change;
    const isToldAsIdentity = before.type !== after.type && wasIdentity(facts, before);
    const harm = isToldAsIdentity ? undefined : changeOfMeaning(schemas, change);
    if (harm) yield accepted(after, harm, 'add a new field instead', restoreType(schemas, change));
    const first = after.oneof && getOrInsert(oneofs, after.oneof, () => change);
    if (first && first !== change && (!before.oneof || first.before.oneof !== before.oneof)) {
      const loss = `an old record may hold both it and ${quote(first.after.name)}, and their oneof keeps only one`;
      yield accepted(after, loss, 'keep the two apart');
    }
  }
}

function* ofEnum(facts: Facts, base: ProtoSchema, revised: Revised<Enum, Numbered>): Iterable<Hazard> {
  const { before: old, after: now, changes } = revised;
  const moves = changes.filter((it) => it.kind === 'moved');
  const move = moves.find(({ before }) => before.number === 0) ?? moves[0];
  if (move) {
    const read = withNumber(now.values, move.before.number);
    const which = `${quote(move.before.name)} in old records${move.before.number === 0 ? ', and every unset field,' : ''}`;
    const harm = `${which} reads as ${read ? quote(read.name) : 'an unknown value'}`;
    yield accepted(move.after, harm, "keep each value's number", restoreNumbers(versionsOf(facts, now), revised));
  }
  for (const change of changes) {
    if (change.kind === 'renamed' && replacesZeroValue(revised, change)) {
      const harm = `every unset field, which meant ${quote(change.before.name)}, now reads as ${quote(change.after.name)}`;
      yield accepted(change.after, harm, 'keep the zero value', renameBack(now, change));
    } else if (change.kind === 'removed' && !isAmong(now.reservedNumbers, change.before.number)) {
      const fixes = restoreMember({ before: base, after: facts.schema }, now, change.before);
      yield accepted(
        now,
        `${quote(change.before.name)} in old records reads as an unknown value`,
        'keep it, or reserve its number once no record holds it',
        fixes,
      );
    }
  }
  // In proto2 an unset field reads as the first value, whatever its number.
  const [oldFirst, first] = [old.values[0], now.values[0]];
  if (!move && oldFirst && first && first.number !== oldFirst.number && withNumber(now.values, oldFirst.number)) {
    yield accepted(
      first,
      `an unset field now reads as it, and no longer as ${quote(oldFirst.name)}`,
      'keep the first value first',
    );
  }
}

export function* changedProtoMeanings(facts: Facts, base: ProtoSchema): Iterable<Hazard> {
  const { messages, enums } = revisionsOf(facts.schema.document, base.document);
  for (const message of messages) yield* ofMessage(facts, base, message);
  for (const type of enums) yield* ofEnum(facts, base, type);
}

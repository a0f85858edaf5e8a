import type { Span } from '../../../report/span';
import type { MismatchExplanation } from '../../format';
import { itemsOf, member } from '../../json';
import { inTimeOrder, type Direction } from '../../settings';
import { spanOf, type Pair } from '../../source';
import { listOf, quote } from '../../wording';
import { changesSince } from '../facts';
import { anchorOf, isNamed, type AvroType, type Field, type RecordType, type Schema } from '../model';
import { describeType } from '../wording';
import { formerPosition, type FieldChange } from './changes';
import type { Failure } from './resolution';

/** A failure to read, with its place in time. */
export interface DatedFailure extends Failure {
  readonly direction: Direction;
  readonly schemas: Pair<Schema>;
}

/** For a field that one side lacks: what became of it. */
export function changeBehind(it: DatedFailure): FieldChange | undefined {
  const { cause } = it;
  if (cause.kind !== 'missing-field') return undefined;
  const records = inTimeOrder(it, cause);
  return changesSince(it.schemas.after, it.schemas.before).fields.find(
    ({ record, before, after }) =>
      (before === cause.field || after === cause.field) &&
      record.before === records.before &&
      record.after === records.after,
  );
}

/** Where a removed field used to be: the field that took its place, else the end of the list. */
export function formerPlace(record: Pair<RecordType>, removed: Field): Span {
  const { source, node, fields } = record.after;
  const next = fields[formerPosition(record, removed)];
  const { file, end } = spanOf(source, member(node, 'fields') ?? node);
  return next ? { file, start: next.node.offset, end: anchorOf(next).end } : { file, start: end - 1, end };
}

/** The place in the new schema that is at fault. It may be in another file. */
function originOf(it: DatedFailure): Span {
  const { cause, direction } = it;
  const step = it.trail.at(-1);
  const { after } = inTimeOrder<AvroType>(it, cause);
  switch (cause.kind) {
    case 'missing-field': {
      const successor = changeBehind(it)?.after;
      if (successor) return anchorOf(successor);
      return direction === 'backward' ? anchorOf(cause.field) : formerPlace(inTimeOrder(it, cause), cause.field);
    }
    case 'alias-clash':
      return anchorOf(direction === 'backward' ? cause.field : (cause.matches.at(-1) ?? after));
    case 'symbols': {
      const symbols = itemsOf(member(after.node, 'symbols'));
      const added = symbols.find((symbol) => symbol.value === cause.missing[0]);
      return added ? spanOf(after.source, added) : anchorOf(after);
    }
    case 'type':
      return anchorOf(step ? inTimeOrder(it, step).after : after);
    default:
      return anchorOf(after);
  }
}

export function explain(it: DatedFailure): MismatchExplanation {
  const { cause } = it;
  const origin = originOf(it);
  const { source, root } = it.schemas.after.document;
  const gateway = it.trail.map((step) => inTimeOrder(it, step).after).findLast((field) => field.source === source);
  return {
    origin,
    at: origin.file === source.file ? origin : anchorOf(gateway ?? root),
    reason: reasonOf(it),
    key: [cause.kind, 'field' in cause && cause.field.name, 'missing' in cause && cause.missing].join(),
  };
}

function reasonOf(it: DatedFailure): string {
  const { cause } = it;
  const isBackward = it.direction === 'backward';
  const { before, after } = inTimeOrder<AvroType>(it, cause);
  switch (cause.kind) {
    case 'missing-field': {
      const change = changeBehind(it);
      const name = quote(cause.field.name);
      if (change?.kind === 'renamed' && isBackward) {
        return `they hold ${quote(change.before.name)} and ${name} has no alias for it`;
      }
      if (isBackward) return `those lack ${name} and it has no default`;
      return `${name} is ${change?.after ? `now ${quote(change.after.name)}` : 'gone'} and they have no default for it`;
    }
    case 'alias-clash': {
      const names = [...new Set(cause.matches.map((field) => quote(field.name)))];
      return names.length > 1
        ? `${quote(cause.field.name)} and its aliases match more than one field, ${listOf(names)}`
        : `${quote(cause.field.name)} has its own name as an alias`;
    }
    case 'symbols': {
      const symbols = listOf(cause.missing.map(quote), 'or');
      return `${isBackward ? '' : 'their '}${quote(cause.reader.name)} has no symbol ${symbols} and no default`;
    }
    case 'name':
      return `the ${after.kind} ${quote(nameOf(before))} is now ${quote(nameOf(after))}${isBackward ? ', with no alias' : ''}`;
    case 'size':
      return `${quote(cause.reader.name)} is written with ${cause.writer.size} bytes and read with ${cause.reader.size}`;
    case 'type': {
      const step = it.trail.at(-1);
      const subject = step ? quote(inTimeOrder(it, step).after.name) : 'the value';
      return `${subject} can be written as ${describeType(cause.writer)} and is read as ${describeType(cause.reader)}`;
    }
  }
}

const nameOf = (type: AvroType): string => (isNamed(type) ? type.fullName : type.kind);

import type { Fix } from '../../report/finding';
import type { Span } from '../../report/span';
import { canUndo } from '../facts';
import type { Mismatch } from '../format';
import { inReadingOrder, inTimeOrder, type Direction } from '../settings';
import { spanOf, type Pair } from '../source';
import { listOf, quote } from '../wording';
import { differencesOf, type Cause, type FieldCause, type MemberCause } from './differences';
import { mainMessageOf, mainPlaceOf } from './event';
import { declaredType, isMessage, placeOf, withNumber, type Message, type ProtoSchema, type Word } from './model';
import { reusesNumber } from './number-checks';
import { madeOptional, renameMessageBack, restoreMember, restoreMessage, restorePackage, restoreType } from './repairs';

/** Puts the differences between two Protobuf schemas into words, with their places and fixes. */

interface Told {
  readonly effect: Mismatch['effect'];
  /** In the new version. */
  readonly origin: Span;
  readonly reason: string;
  readonly advice?: string;
  readonly timeline?: readonly string[];
  /** What takes the change back. */
  readonly undo?: () => Fix[];
}

interface Moment {
  readonly schemas: Pair<ProtoSchema>;
  readonly direction: Direction;
}

export function protoMismatches(schemas: Pair<ProtoSchema>, direction: Direction): Mismatch<ProtoSchema>[] {
  const { reader, writer } = inReadingOrder(direction, schemas);
  const moment = { schemas, direction };
  return differencesOf(writer, reader).flatMap(({ cause, gateway }): Mismatch<ProtoSchema> | [] => {
    // Old values that now read differently have a rule of their own.
    if (cause.kind === 'unchecked-value' && direction === 'backward') return [];
    const { effect, origin, undo, ...words } = tell(cause, moment);
    const isOwn = origin.file === schemas.after.document.source.file;
    const at = gateway && !isOwn ? placeOf(inTimeOrder(moment, gateway).after) : origin;
    return {
      effect,
      explain: () => ({ ...words, at, origin, key: keyOfCause(cause) }),
      isToldElsewhere: (facts) => 'reader' in cause && 'owner' in cause.reader && reusesNumber(facts, cause.reader),
      fixes: (facts) => (canUndo(facts, schemas) ? (undo?.() ?? []) : []),
    };
  });
}

const keyOfCause = (cause: Cause): string =>
  [cause.kind, 'message' in cause && cause.message.name, 'fields' in cause && cause.fields[0].number].join();

function tell(cause: Cause, moment: Moment): Told {
  switch (cause.kind) {
    case 'package':
      return movedPackage(moment);
    case 'message':
      return missingMessage(cause.message, cause.holder, moment);
    case 'type':
    case 'label':
    case 'unchecked-required':
    case 'unchecked-value':
      return changedField(cause, moment);
    default:
      return changedMembers(cause, moment);
  }
}

function movedPackage({ schemas }: Moment): Told {
  const [before, after] = [schemas.before.document.package, schemas.after.document.package];
  const { source } = schemas.after.document;
  const name = (it: Word | undefined) => (it ? quote(it.text) : 'none');
  return {
    effect: 'formal',
    origin: after ? spanOf(source, after) : mainPlaceOf(schemas.after.document),
    reason: `the package changes from ${name(before)} to ${name(after)}`,
    undo: () => (before && after ? [restorePackage(schemas.after.document, { before, after })] : []),
  };
}

function missingMessage(message: Message, holder: Message | undefined, { schemas, direction }: Moment): Told {
  const { reader, writer } = inReadingOrder(direction, schemas);
  const [main, otherMain] = [mainMessageOf(writer.document), mainMessageOf(reader.document)];
  const replacesMain = message === main && !writer.document.definitions.has(otherMain?.localName ?? '');
  const effect = replacesMain ? 'refused' : 'formal';
  const name = quote(message.localName);
  if (direction === 'forward') {
    return {
      effect,
      origin: placeOf(message),
      reason: `the message ${name} is new`,
      advice: 'define it in a file of its own and import that',
      timeline: [
        'To check that old consumers can read new records, the registry compares the versions the other way round.',
        `Seen from there ${name} is removed, and a removed message is refused even where no field uses it.`,
        'An imported message is compared only where a field of both versions uses it.',
      ],
    };
  }
  const siblings = holder?.nested ?? reader.document.topLevel;
  const successor = siblings
    .filter(isMessage)
    .find((it) => !writer.document.definitions.has(it.localName) && isRenamed(message, it));
  const place = successor ?? holder;
  return {
    effect,
    origin: place ? placeOf(place) : mainPlaceOf(reader.document),
    reason: `the message ${name} is ${successor ? `now ${quote(successor.localName)}` : 'gone'}`,
    advice: 'keep the old one, even if nothing uses it',
    timeline: [
      'A record names its message by its place in the file, so any message may have been sent on its own.',
      'The registry therefore pairs messages by name and refuses to lose one: by a removal, a rename or a move to another file.',
    ],
    undo: () => (successor ? renameMessageBack(reader, message, successor) : restoreMessage(schemas, message, holder)),
  };
}

const isRenamed = (before: Message, after: Message): boolean =>
  before.fields.every(({ number, name }) => withNumber(after.fields, number)?.name === name);

function changedField(cause: FieldCause, moment: Moment): Told {
  const { writer, reader } = cause;
  const fields = inTimeOrder(moment, cause);
  const name = quote(fields.after.name);
  const told = { origin: placeOf(fields.after), undo: () => restoreType(moment.schemas, fields) };
  if (cause.kind === 'unchecked-value')
    return { ...told, effect: 'unnoticed', reason: `in ${name}, ${cause.distortion}` };
  if (cause.kind === 'unchecked-required') {
    return { ...told, effect: 'unnoticed', reason: `they require ${name}, which its writer may leave out` };
  }
  const subject = writer.name === reader.name ? name : `number ${writer.number}, once ${quote(fields.before.name)},`;
  const reason = `${subject} is written as ${declaredType(writer)} and read as ${declaredType(reader)}`;
  const isHarmless = cause.kind === 'label' && writer.label !== 'repeated' && reader.label !== 'required';
  return {
    ...told,
    effect: isHarmless ? 'formal' : 'refused',
    reason,
    advice: 'keep the field, and add another under a new number',
  };
}

function changedMembers(cause: MemberCause, moment: Moment): Told {
  const [field] = cause.fields;
  const messages = inTimeOrder(moment, cause);
  const now = withNumber(messages.after.fields, field.number);
  const name = quote(field.name);
  const origin = placeOf(now ?? messages.after);
  const undo = () => (now ? madeOptional(now) : restoreMember(moment.schemas, messages.after, field));
  switch (cause.kind) {
    case 'required-unwritten':
      return { effect: 'refused', origin, undo, reason: `they require ${name}, which those records lack` };
    case 'required-unread':
      return { effect: 'formal', origin, undo, reason: `the required field ${name} is ${now ? 'new' : 'gone'}` };
    case 'oneof-member': {
      const oneof = quote(field.oneof?.name ?? '');
      return {
        effect: 'lossy',
        origin,
        undo,
        reason: `they find the oneof ${oneof} empty where a record holds ${name}`,
      };
    }
    case 'oneof-joined': {
      const names = listOf(cause.fields.map((it) => quote(it.name)));
      const reason = `a record may hold ${names}, of which their oneof ${quote(field.oneof?.name ?? '')} keeps only one`;
      return { effect: 'lossy', origin, reason };
    }
  }
}

import type { Fix } from '../../report/finding';
import { baseOf, type SchemaFacts } from '../facts';
import type { Hazard } from '../format';
import { lettersOf } from '../names';
import { spanOf } from '../source';
import { quote } from '../wording';
import { versionsOf, wasIdentity } from './event';
import {
  isAmong,
  jsonNameOf,
  membersIn,
  placeOf,
  withNumber,
  type Definition,
  type Field,
  type Message,
  type Numbered,
  type ProtoSchema,
} from './model';
import { revisionsOf, type NumberChange, type Revised } from './numbering';
import {
  appendMembers,
  freshNumbers,
  keepJsonName,
  renameBack,
  renumber,
  reservation,
  restoreNumbers,
} from './repairs';
import { replacesZeroValue } from './zero-value';

/** Numbers that are used again, or left free to be. The registry compares neither names nor reservations. */

type Facts = SchemaFacts<ProtoSchema>;

function newNumberFix(facts: Facts, home: Definition, member: Numbered, former: Numbered | undefined): Fix[] {
  const [number] = freshNumbers(versionsOf(facts, home), 1);
  if (number === undefined || member.number === 0) return [];
  const reserving = former ? reservation(home, former) : [];
  const edits = [renumber(member, number), ...(reserving.length > 0 ? [appendMembers(home, reserving)] : [])];
  return [
    {
      title: `Give ${quote(member.name)} the new number ${number}${reserving.length > 0 ? `, and reserve ${member.number}` : ''}`,
      edits,
    },
  ];
}

/** A number that the previous version did not use, and an earlier one did or set aside. */
function returned(facts: Facts, home: Definition, member: Numbered): Hazard | undefined {
  const { name, number } = member;
  const earlier = versionsOf(facts, home).slice(0, -1);
  const former = earlier.flatMap((it) => withNumber(membersIn(it), number) ?? []).at(-1);
  // `reserved 100 to max` keeps room, and tells of no field that was there.
  const wasReserved = earlier.some((it) =>
    isAmong(
      it.reservedNumbers.filter(({ to }) => to < Infinity),
      number,
    ),
  );
  const isRestored = former
    ? lettersOf(former.name) === lettersOf(name)
    : earlier.some((it) => it.reservedNames.includes(name));
  if (isRestored || (!former && !wasReserved)) return undefined;
  const past = former ? `belonged to ${quote(former.name)}` : 'was reserved';
  return {
    at: spanOf(member.source, member.numberAt),
    message: `The number ${number} ${past}, so old records hand that value to ${quote(name)}; take a new number.`,
    timeline: [
      `A record was written when the number ${number} meant ${former ? quote(former.name) : 'something else'}.`,
      'A record holds numbers, not names, and the registry does not look at what a number used to mean.',
      `A new consumer reads the old value as ${quote(name)}.`,
    ],
    fixes: newNumberFix(facts, home, member, former),
  };
}

/** Whether a field now has a number that the previous version gave to another. */
export const takesAnothersNumber = (change: NumberChange): boolean =>
  change.kind === 'usurped' || (change.kind === 'moved' && change.displaced !== undefined);

function traded(facts: Facts, message: Revised<Message, Field>): Hazard | undefined {
  const [change, ...others] = message.changes.filter(takesAnothersNumber);
  const former = change?.kind === 'moved' ? change.displaced : change?.before;
  if (!change?.after || !former) return undefined;
  const { after } = change;
  return {
    at: spanOf(after.source, after.numberAt),
    message: `The number ${after.number} belonged to ${quote(former.name)}, so old records hand that value to ${quote(after.name)}; keep each field's number.`,
    trace: others.flatMap((it) =>
      it.after ? { at: placeOf(it.after), note: `${quote(it.after.name)} takes the number of another field too` } : [],
    ),
    fixes: restoreNumbers(versionsOf(facts, message.after), message),
  };
}

export function* reusedNumbers(facts: Facts, base: ProtoSchema): Iterable<Hazard> {
  const { messages, enums } = revisionsOf(facts.schema.document, base.document);
  for (const { after: home, changes } of [...messages, ...enums]) {
    for (const change of changes) {
      const isNewNumber =
        change.kind === 'added' || (change.kind === 'moved' && !change.displaced && home.kind === 'message');
      const isAlias = () =>
        home.kind === 'enum' && changes.some((it) => it.kind === 'kept' && it.after.number === change.after?.number);
      const hazard = isNewNumber && !isAlias() ? returned(facts, home, change.after) : undefined;
      if (hazard) yield hazard;
    }
  }
  for (const message of messages) {
    const hazard = traded(facts, message);
    if (hazard) yield hazard;
  }
}

/** Whether this field's number was another's in an earlier version, and nobody's in the previous one. */
export function reusesNumber(facts: Facts, field: Field): boolean {
  const before = baseOf(facts)?.document.definitions.get(field.owner.localName);
  const isNew = field.source.file === facts.file && before && !withNumber(membersIn(before), field.number);
  return Boolean(isNew && returned(facts, field.owner, field));
}

export function* unreservedNumbers(facts: Facts, base: ProtoSchema): Iterable<Hazard> {
  for (const { after: home, changes } of revisionsOf(facts.schema.document, base.document).messages) {
    for (const { kind, before } of changes) {
      if (kind !== 'removed' || isAmong(home.reservedNumbers, before.number) || wasIdentity(facts, before)) continue;
      const edits = [appendMembers(home, reservation(home, before), before.number)];
      yield {
        at: placeOf(home),
        message: `${quote(before.name)} is removed and its number ${before.number} is free, so a later field could take it and be handed the old values; reserve it.`,
        fixes: [{ title: `Reserve ${before.number} and ${quote(before.name)}`, kind: 'repair', edits }],
      };
    }
  }
}

export function* changedJsonNames(facts: Facts, base: ProtoSchema): Iterable<Hazard> {
  const { messages, enums } = revisionsOf(facts.schema.document, base.document);
  const harm = 'the bytes are the same, but whoever reads or writes it as JSON loses the value';
  for (const { kind, before, after } of messages.flatMap(({ changes }) => changes)) {
    if (kind !== 'kept' && (kind !== 'renamed' || wasIdentity(facts, before))) continue;
    const isSame = kind === 'kept' && before.jsonName?.text === after.jsonName?.text;
    if (isSame || jsonNameOf(before) === jsonNameOf(after)) continue;
    yield {
      at: placeOf(after),
      message: `Number ${after.number} was "${jsonNameOf(before)}" in JSON and is now "${jsonNameOf(after)}": ${harm}; keep the json_name, or take a new number if this is another field.`,
      fixes: [keepJsonName(after, jsonNameOf(before))],
    };
  }
  for (const revised of enums) {
    for (const change of revised.changes) {
      if (change.kind !== 'renamed' || replacesZeroValue(revised, change)) continue;
      yield {
        at: placeOf(change.after),
        message: `${quote(change.before.name)} is renamed to ${quote(change.after.name)}: ${harm}; keep the old name.`,
        fixes: renameBack(revised.after, change),
      };
    }
  }
}

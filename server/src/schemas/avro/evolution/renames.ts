import { member, stringOf } from '../../json';
import { likenessOf } from '../../likeness';
import type { Pair } from '../../source';
import { isNullable, isNumeric, valueBranchesOf, type Field, type RecordType, type Schema } from '../model';
import { describeType } from '../wording';
import { findMismatches } from './resolution';

/** Past this many pairs a record was rewritten, not edited. */
const mostPairs = 10_000;

export interface Rename {
  readonly before: Field;
  /** Other new fields that are just as likely to be the old one. */
  readonly rivals: readonly Field[];
}

/** Maps each new field that seems to be an old one under another name to that old one. `kept` maps new to old too. */
export function guessRenames(
  schemas: Pair<Schema>,
  record: Pair<RecordType>,
  kept: ReadonlyMap<Field, Field>,
): Map<Field, Rename> {
  const survivors = new Set(kept.values());
  const removed = slotsOf(record.before, (field) => (survivors.has(field) ? field : undefined));
  const added = slotsOf(record.after, (field) => kept.get(field));
  const renames = new Map<Field, Rename>();
  if (removed.length * added.length > mostPairs) return renames;

  const guesses = removed.flatMap((old) =>
    added.map((fresh) => {
      const fields = { before: old.field, after: fresh.field };
      return { ...fields, evidence: evidenceOf(schemas, fields, placingOf(old, fresh)) };
    }),
  );
  const taken = new Set<Field>();
  for (const { before, after, evidence } of guesses.sort((a, b) => b.evidence - a.evidence)) {
    if (evidence === 0 || taken.has(before) || renames.has(after)) continue;
    taken.add(before);
    const rivals = guesses.filter(
      (other) => other.before === before && other.evidence === evidence && other.after !== after,
    );
    renames.set(after, { before, rivals: rivals.map((other) => other.after) });
  }
  return renames;
}

/** A field that has no partner, between the nearest two that have. */
interface Slot {
  readonly field: Field;
  readonly follows: Field | undefined;
  readonly precedes: Field | undefined;
  readonly fromStart: number;
  readonly fromEnd: number;
}

function slotsOf({ fields }: RecordType, oldSelfOf: (field: Field) => Field | undefined): Slot[] {
  const slots: Slot[] = [];
  let follows: Field | undefined;
  let gap: Field[] = [];
  for (const field of [...fields, undefined]) {
    const precedes = field && oldSelfOf(field);
    if (field && !precedes) {
      gap.push(field);
      continue;
    }
    for (const [fromStart, each] of gap.entries())
      slots.push({ field: each, follows, precedes, fromStart, fromEnd: gap.length - 1 - fromStart });
    [follows, gap] = [precedes, []];
  }
  return slots;
}

/** New fields are usually appended, so one in the place of the last field says less than one in the middle. */
type Placing = 'elsewhere' | 'atTheEnd' | 'inTheMiddle';

function placingOf(old: Slot, fresh: Slot): Placing {
  const isSame =
    (old.follows === fresh.follows && old.fromStart === fresh.fromStart) ||
    (old.precedes !== undefined && old.precedes === fresh.precedes && old.fromEnd === fresh.fromEnd);
  if (!isSame) return 'elsewhere';
  return fresh.precedes ? 'inTheMiddle' : 'atTheEnd';
}

/** Zero where the two are unrelated, as far as can be seen. */
function evidenceOf(schemas: Pair<Schema>, { before, after }: Pair<Field>, placing: Placing): number {
  const doc = stringOf(member(before.node, 'doc'));
  const likeness = doc && doc === stringOf(member(after.node, 'doc')) ? 2 : likenessOf(before.name, after.name);
  const [olds, news] = [valueBranchesOf(schemas.before, before.type), valueBranchesOf(schemas.after, after.type)];
  const isSameType = describeType(before.type) === describeType(after.type);
  const isReadable = () =>
    olds.every((old) => findMismatches(schemas.after, schemas.before, after.type, old).length === 0);
  const areNumbers = [...olds, ...news].every(isNumeric);
  const isSamePlace = placing !== 'elsewhere';
  const staysRequired = isNullable(before.type) || !isNullable(after.type);
  const takesItsPlace = () =>
    isSamePlace && (isSameType || ((placing === 'inTheMiddle' || staysRequired) && isReadable()));
  const isPlausible = likeness === 0 ? takesItsPlace() : isReadable() || (likeness === 2 && areNumbers);
  return isPlausible ? 3 * likeness + Number(isSamePlace) + Number(isSameType) : 0;
}

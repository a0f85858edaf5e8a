import type { Pair } from '../../source';
import { branchesOf, isNamed, type AvroType, type Field, type NamedType, type RecordType, type Schema } from '../model';
import { guessRenames } from './renames';
import { counterpartOf, fieldMatcher, promotes } from './resolution';

/** What became of a field. `renamed` is a guess: nothing in the schema ties the two names together. */
export type FieldChange = { readonly record: Pair<RecordType> } & (
  | {
      readonly kind: 'kept' | 'renamed';
      readonly before: Field;
      readonly after: Field;
      readonly rivals?: readonly Field[];
    }
  | { readonly kind: 'added'; readonly before?: undefined; readonly after: Field }
  | { readonly kind: 'removed'; readonly before: Field; readonly after?: undefined }
);

/** Two types without parts, one of which is read as the other. */
interface ValueChange extends Pair<AvroType> {
  /** The innermost field that holds them. */
  readonly field: Pair<Field> | undefined;
}

export interface Changes {
  /** Every field of both versions, changed or not. */
  readonly fields: readonly FieldChange[];
  readonly values: readonly ValueChange[];
  /** The named types that both have, outermost first. */
  readonly named: readonly Pair<NamedType>[];
}

export const noChanges: Changes = { fields: [], values: [], named: [] };

/** Lays two versions side by side, as a person would. */
export function compareVersions(oldSchema: Schema, newSchema: Schema): Changes {
  const fields: FieldChange[] = [];
  const values: ValueChange[] = [];
  const named: Pair<NamedType>[] = [];
  const visited = new Map<AvroType, Set<AvroType>>();

  function visit(types: Pair<AvroType>, field: Pair<Field> | undefined): void {
    const olds = branchesOf(oldSchema, types.before);
    const news = branchesOf(newSchema, types.after);
    for (const before of olds) {
      const after = successorOf(before, olds, news);
      if (!after || visited.get(before)?.has(after)) continue;
      visited.set(before, (visited.get(before) ?? new Set<AvroType>()).add(after));
      if (isNamed(before) && isNamed(after)) named.push({ before, after });
      if ('element' in before && 'element' in after) visit({ before: before.element, after: after.element }, field);
      else if (before.kind === 'record' && after.kind === 'record') visitRecord({ before, after });
      else values.push({ before, after, field });
    }
  }

  function visitRecord(record: Pair<RecordType>): void {
    for (const change of pairFields(oldSchema, newSchema, record)) {
      fields.push(change);
      if (change.kind === 'kept') visit({ before: change.before.type, after: change.after.type }, change);
    }
  }

  visit({ before: oldSchema.document.root, after: newSchema.document.root }, undefined);
  return { fields, values, named };
}

function successorOf(before: AvroType, olds: readonly AvroType[], news: readonly AvroType[]): AvroType | undefined {
  const counterpart = counterpartOf(before, news);
  if (counterpart) return counterpart;
  if (!isNamed(before)) return news.find((it) => promotes(before, it)) ?? news.find((it) => promotes(it, before));
  // The only record, enum or fixed on each side is the same one under another name.
  const alike = (types: readonly AvroType[]) => types.filter((it) => it.kind === before.kind);
  return alike(olds).length === 1 && alike(news).length === 1 ? alike(news)[0] : undefined;
}

function pairFields(oldSchema: Schema, newSchema: Schema, record: Pair<RecordType>): FieldChange[] {
  const sourcesOf = fieldMatcher(record.before);
  const kept = new Map<Field, Field>();
  for (const after of record.after.fields) {
    const [before] = sourcesOf(after);
    if (before) kept.set(after, before);
  }
  const renamed = guessRenames({ before: oldSchema, after: newSchema }, record, kept);
  const survivors = new Set([...kept.values(), ...[...renamed.values()].map(({ before }) => before)]);
  return [
    ...record.after.fields.map((after): FieldChange => {
      const before = kept.get(after) ?? renamed.get(after)?.before;
      if (!before) return { kind: 'added', record, after };
      return {
        kind: kept.has(after) ? 'kept' : 'renamed',
        record,
        before,
        after,
        rivals: renamed.get(after)?.rivals.filter((rival) => !renamed.has(rival)),
      };
    }),
    ...record.before.fields
      .filter((before) => !survivors.has(before))
      .map((before): FieldChange => ({ kind: 'removed', record, before })),
  ];
}

/** The index in the new record at which a removed field would stand. */
export function formerPosition(record: Pair<RecordType>, removed: Field): number {
  const earlier = new Set(record.before.fields.slice(0, record.before.fields.indexOf(removed)));
  const sourcesOf = fieldMatcher(record.before);
  return record.after.fields.findLastIndex((field) => sourcesOf(field).some((source) => earlier.has(source))) + 1;
}

/** The field of the previous version that this one reads. */
export const formerSelf = (changes: Changes, field: Field): Field | undefined =>
  changes.fields.find((change) => change.kind === 'kept' && change.after === field)?.before;

import type { FieldStory } from '../../format';
import { encloses, type Pair } from '../../source';
import { listOf, quote } from '../../wording';
import { canonicalFormOf } from '../canonical';
import type { FieldChange } from '../evolution/changes';
import { distortionOf } from '../evolution/meaning';
import { fieldMatcher, findMismatches, symbolsMissingFrom } from '../evolution/resolution';
import type { AvroFacts } from '../facts';
import type { AvroType, Field, RecordType, Schema } from '../model';
import { describeDefault, describeType } from '../wording';

interface Side {
  readonly schema: Schema;
  readonly record: RecordType;
  readonly field: Field | undefined;
}

export function fieldStoryAt({ schema, previous, changes }: AvroFacts, offset: number): FieldStory | undefined {
  const change = changes.fields.findLast(
    ({ after }) => after?.source === schema.document.source && encloses(after.node, offset),
  );
  if (!previous || !change?.after) return undefined;
  const { before, after, record } = change;
  if (before && canonicalFormOf(previous.schema, before) === canonicalFormOf(schema, after)) return undefined;

  const old: Side = { schema: previous.schema, record: record.before, field: before };
  const fresh: Side = { schema, record: record.after, field: after };
  const values = changes.values.filter(({ field }) => field?.after === after);
  const reversed = values.map((it) => ({ before: it.after, after: it.before }));
  return {
    title: titleOf(change, after),
    newReader: outcomeOf(fresh, old, values),
    oldReader: outcomeOf(old, fresh, reversed),
  };
}

function titleOf({ kind, before }: FieldChange, { name }: Field): string {
  if (!before) return `${quote(name)} is new`;
  if (before.name === name) return `${quote(name)} has changed`;
  return `${quote(name)} ${kind === 'renamed' ? 'seems to be' : 'is'} ${quote(before.name)} renamed`;
}

/** In `values`, `before` is what was written and `after` what it is read as. */
function outcomeOf(reader: Side, writer: Side, values: readonly Pair<AvroType>[]): string {
  const { field } = reader;
  if (!field) return 'skips the field';
  const [source, rival] = fieldMatcher(writer.record)(field);
  const name = quote(field.name);
  if (rival) return `fails: the aliases of ${name} match more than one field`;
  if (!source) {
    return field.default
      ? `gets the default of ${name}, ${describeDefault(field)}`
      : `fails: ${name} is absent and has no default`;
  }

  const [mismatch] = findMismatches(reader.schema, writer.schema, field.type, source.type);
  if (mismatch) {
    const { cause } = mismatch;
    if (cause.kind === 'symbols') return `fails on ${listOf(cause.missing.map(quote), 'or')}`;
    const isDirect = cause.kind === 'type' && mismatch.trail.length === 0;
    return isDirect
      ? `fails on ${describeType(cause.writer)}, where it expects ${describeType(cause.reader)}`
      : `fails inside ${describeType(cause.reader)}`;
  }
  const [surprise] = values.flatMap((it) => surpriseIn(it) ?? []);
  return surprise ?? `gets the value of ${quote(source.name)}`;
}

function surpriseIn({ before: writer, after: reader }: Pair<AvroType>): string | undefined {
  if (writer.kind === 'enum' && reader.kind === 'enum' && reader.default !== undefined) {
    const missing = symbolsMissingFrom(reader, writer);
    if (missing.length > 0) return `gets ${quote(reader.default)} in place of ${listOf(missing.map(quote), 'or')}`;
  }
  const distortion = distortionOf(writer, reader);
  return distortion && `can get a wrong value: ${distortion}`;
}

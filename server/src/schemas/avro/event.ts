import type { SchemaFacts } from '../facts';
import { identityField, type EventField, type EventShape } from '../identity';
import { addOptionalFields } from './editing/new-fields';
import { openReferences } from './link';
import { logicalTypeOf } from './logical-types';
import { anchorOf, valueBranchesOf, type Field, type RecordType, type Schema } from './model';

export function rootRecord(schema: Schema): RecordType | undefined {
  const root = schema.resolve(schema.document.root);
  return root.kind === 'record' ? root : undefined;
}

interface AvroEventField extends EventField {
  readonly field: Field;
  inner(): readonly AvroEventField[];
}

function eventField(schema: Schema, field: Field): AvroEventField {
  const types = valueBranchesOf(schema, field.type);
  const has = (word: string) => types.some((type) => logicalTypeOf(type)?.includes(word));
  return {
    field,
    name: field.name,
    holds: (['uuid', 'timestamp'] as const).find(has),
    inner: () =>
      types.flatMap((type) => (type.kind === 'record' ? type.fields : [])).map((it) => eventField(schema, it)),
  };
}

const eventFields = (schema: Schema) => rootRecord(schema)?.fields.map((field) => eventField(schema, field)) ?? [];

export const identityOf = (schema: Schema, declared: string | undefined): Field | undefined =>
  identityField(eventFields(schema), declared)?.field;

export function eventOf({ schema, catalogue }: SchemaFacts<Schema>): EventShape | undefined {
  const record = rootRecord(schema);
  const uses = (user: Schema) => openReferences(user.document).some((it) => user.resolve(it) === record);
  return (
    record && {
      name: record.name,
      at: anchorOf(record),
      fields: eventFields(schema),
      isShared: () => catalogue.hasUser(record.fullName, uses),
      add: (fields) => ({ edits: addOptionalFields(record, fields), outcome: 'old records read as null' }),
    }
  );
}

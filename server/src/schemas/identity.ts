import type { Edit, Span } from '../report/span';
import { capitalised } from '../support/casing';
import { lettersOf, wordsOf } from './names';
import type { SchemaSettings } from './settings';

const keyWords = new Set('id uuid guid ulid key ref reference no nr number'.split(' '));

/** An id of one of these names a party or a context that many events share. */
const sharedSubjects = new Set(
  'user customer author owner account tenant client member device sensor session trace span correlation causation parent schema partition phone house'.split(
    ' ',
  ),
);

/** A field of an event, in any format. */
export interface EventField {
  readonly name: string;
  /** What its type says of its values. */
  readonly holds: 'uuid' | 'timestamp' | undefined;
  /** The fields of the record that it holds. */
  inner(): readonly EventField[];
}

export interface NewField {
  readonly name: string;
  readonly type: 'string' | 'int' | 'long' | 'timestamp';
}

/** The top-level record of a schema, in any format. */
export interface EventShape {
  readonly name: string;
  readonly at: Span;
  readonly fields: readonly EventField[];
  /** Whether another file builds on it. */
  isShared(): boolean;
  /** Adds optional fields, and says what old records then read as. Nothing where a registry would refuse them. */
  add(fields: readonly NewField[]): { readonly edits: readonly Edit[]; readonly outcome: string } | undefined;
}

/** A format's own kind of field. */
interface Nesting<Field> {
  readonly name: string;
  inner(): readonly Field[];
}

/** The top-level fields, and those of a record among them that is named like an envelope. */
export function envelopeFields<Field extends Nesting<Field>>(fields: readonly Field[]): readonly Field[] {
  const envelopes = fields.filter((field) =>
    /(meta|metadata|headers?|envelope|context)$|^event$/.test(lettersOf(field.name)),
  );
  return [...fields, ...envelopes.flatMap((field) => field.inner())];
}

/** `declared` may be a path such as `meta.event_id`. */
export function identityField<Field extends Nesting<Field>>(
  topLevel: readonly Field[],
  declared: string | undefined,
): Field | undefined {
  const fields = envelopeFields(topLevel);
  if (declared === undefined) {
    return ['eventid', 'idempotencykey', 'id'].flatMap((name) => fields.filter((it) => lettersOf(it.name) === name))[0];
  }
  let [field, scope]: [Field | undefined, readonly Field[]] = [undefined, fields];
  for (const name of declared.split('.')) {
    field = scope.find((it) => it.name === name) ?? scope.find((it) => lettersOf(it.name) === lettersOf(name));
    scope = field?.inner() ?? [];
  }
  return field;
}

/** A key has no identity unless one is declared: any change to a key has its own rule. */
export const canHaveIdentity = ({ isKey, settings }: { isKey: boolean; settings: SchemaSettings }): boolean =>
  !isKey || settings.identity !== undefined;

/** Whether some field may well be unique to the event, as the order number of an `OrderPlaced` is. */
export function hasNaturalKey({ name, fields }: EventShape): boolean {
  const topic = wordsOf(name);
  return envelopeFields(fields).some((field) => {
    const words = wordsOf(field.name);
    const isKey = keyWords.has(words.at(-1) ?? '') || field.holds === 'uuid';
    return isKey && !words.some((word) => sharedSubjects.has(word) && !topic.includes(word));
  });
}

/** Spells a snake_case name as the event's other fields are spelt. */
export function inStyleOf({ fields }: EventShape, name: string): string {
  const names = fields.map((field) => field.name);
  if (names.length === 0 || names.some((it) => it.includes('_'))) return name;
  const camel = name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
  if (names.every((it) => /^[A-Z]/.test(it))) return capitalised(camel);
  return names.some((it) => /[A-Z]/.test(it)) ? camel : name;
}

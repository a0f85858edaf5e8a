import type { Draft, Rule } from './rule';
import { avroInvalid } from './schemas/avro-invalid';
import { fieldNumberReused } from './schemas/field-number-reused';
import { fieldNumberUnreserved } from './schemas/field-number-unreserved';
import { identityFieldChanged } from './schemas/identity-field-changed';
import { incompleteEnvelope } from './schemas/incomplete-envelope';
import { jsonNameChanged } from './schemas/json-name-changed';
import { keySchemaChanged } from './schemas/key-schema-changed';
import { meaningChanged } from './schemas/meaning-changed';
import { missingIdentityField } from './schemas/missing-identity-field';
import { namespaceChanged } from './schemas/namespace-changed';
import { readerCannotRead } from './schemas/reader-cannot-read';
import type { ReadSchemaFacts } from './schemas/readers';
import { renameWithDefault } from './schemas/rename-with-default';
import { replayUnsafe } from './schemas/replay-unsafe';
import { rolloutUnsafe } from './schemas/rollout-unsafe';
import { schemaIncompatible } from './schemas/schema-incompatible';
import { schemaInvalid } from './schemas/schema-invalid';

const rules: readonly Rule<ReadSchemaFacts>[] = [
  avroInvalid,
  schemaInvalid,
  schemaIncompatible,
  readerCannotRead,
  replayUnsafe,
  renameWithDefault,
  identityFieldChanged,
  missingIdentityField,
  keySchemaChanged,
  meaningChanged,
  namespaceChanged,
  fieldNumberReused,
  fieldNumberUnreserved,
  jsonNameChanged,
  rolloutUnsafe,
  incompleteEnvelope,
];

/** A notation that cannot write a fix down gives it no edits. */
const withUsableFixes = (draft: Draft): Draft => ({
  ...draft,
  fixes: draft.fixes?.filter(({ edits }) => edits.length > 0) ?? [],
});

export const schemaRules: readonly Rule<ReadSchemaFacts>[] = rules.map((rule) => ({
  ...rule,
  check: (facts) => Array.from(rule.check(facts), withUsableFixes),
}));

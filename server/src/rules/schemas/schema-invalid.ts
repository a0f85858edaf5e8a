import { hazardsOf, type SchemaFacts } from '../../schemas/facts';
import type { Rule } from '../rule';

export const schemaInvalid: Rule<SchemaFacts> = {
  id: 'schema-invalid',
  severity: 'error',
  summary: 'A Protobuf, JSON Schema or Avro IDL file does not parse.',
  remedy: 'Correct what the message points at; until then no change to the file is judged.',
  check: (facts) => hazardsOf('schema-invalid', facts),
};

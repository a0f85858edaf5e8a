import { hazardsOf, type SchemaFacts } from '../../schemas/facts';
import type { Rule } from '../rule';

export const avroInvalid: Rule<SchemaFacts> = {
  id: 'avro-invalid',
  severity: 'error',
  summary: 'The registry would not parse this schema.',
  remedy: 'Correct the JSON, the name, the type or the default that the message points at.',
  check: (facts) => hazardsOf('avro-invalid', facts),
};

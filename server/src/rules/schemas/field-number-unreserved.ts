import { hazardsOf, isAcceptedChange, type SchemaFacts } from '../../schemas/facts';
import type { Rule } from '../rule';

export const fieldNumberUnreserved: Rule<SchemaFacts> = {
  id: 'field-number-unreserved',
  severity: 'hint',
  summary: 'A Protobuf field is removed and its number is not reserved.',
  remedy: 'Reserve the number and the name, so that the compiler refuses their return.',
  check: (facts) => (isAcceptedChange(facts) ? hazardsOf('field-number-unreserved', facts) : []),
};

import { hazardsOf, isAcceptedChange, type SchemaFacts } from '../../schemas/facts';
import type { Rule } from '../rule';

export const jsonNameChanged: Rule<SchemaFacts> = {
  id: 'json-name-changed',
  severity: 'info',
  summary: 'A Protobuf field or enum value is renamed in place, which changes its JSON form.',
  remedy: 'State the old name as json_name, unless nothing reads these records as JSON.',
  check: (facts) => (isAcceptedChange(facts) ? hazardsOf('json-name-changed', facts) : []),
};

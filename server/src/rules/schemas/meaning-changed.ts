import { hazardsOf, isAcceptedChange, type SchemaFacts } from '../../schemas/facts';
import type { Rule } from '../rule';

export const meaningChanged: Rule<SchemaFacts> = {
  id: 'meaning-changed',
  severity: 'warning',
  summary: 'The change is accepted, yet the same bytes now read as another value.',
  remedy: 'Leave the field as it is, and put the new meaning in a new field.',
  check: (facts) => (isAcceptedChange(facts) ? hazardsOf('meaning-changed', facts) : []),
};

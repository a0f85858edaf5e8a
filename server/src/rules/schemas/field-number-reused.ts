import { hazardsOf, type SchemaFacts } from '../../schemas/facts';
import type { Rule } from '../rule';

export const fieldNumberReused: Rule<SchemaFacts> = {
  id: 'field-number-reused',
  severity: 'error',
  summary: 'A Protobuf number that an earlier version gave to another field returns, or two are swapped.',
  remedy: 'Give a new field a number that was never used, and leave every other field its own.',
  check: (facts) => (facts.status === 'changed' ? hazardsOf('field-number-reused', facts) : []),
};

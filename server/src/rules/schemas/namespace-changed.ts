import { hazardsOf, isAcceptedChange, type SchemaFacts } from '../../schemas/facts';
import type { Rule } from '../rule';

export const namespaceChanged: Rule<SchemaFacts> = {
  id: 'namespace-changed',
  severity: 'warning',
  summary: 'An Avro type moves to another namespace: the registry accepts it, but generated classes no longer find it.',
  remedy: 'Restore the namespace, or move to a new topic.',
  check: (facts) => (isAcceptedChange(facts) ? hazardsOf('namespace-changed', facts) : []),
};

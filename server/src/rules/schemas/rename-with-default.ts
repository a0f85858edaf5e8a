import { hazardsOf, isAcceptedChange, type SchemaFacts } from '../../schemas/facts';
import type { Rule } from '../rule';

export const renameWithDefault: Rule<SchemaFacts> = {
  id: 'rename-with-default',
  severity: 'warning',
  summary: 'A field seems renamed and has a default, so the registry accepts it and old values read as the default.',
  remedy: 'Add the old name as an alias, or keep both fields until every consumer has moved.',
  check: (facts) => (isAcceptedChange(facts) ? hazardsOf('rename-with-default', facts) : []),
};

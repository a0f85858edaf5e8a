import type { SchemaFacts } from '../../schemas/facts';
import { refusalsUnder } from '../../schemas/judge';
import type { Rule } from '../rule';
import { draftsOfBreaks } from './break-drafts';

export const schemaIncompatible: Rule<SchemaFacts> = {
  id: 'schema-incompatible',
  severity: 'error',
  summary: 'The registry would refuse this change under the compatibility mode of the schema.',
  remedy: 'Give a new field a default, give a renamed one an alias, or restore what was removed or retyped.',
  check: (facts) =>
    draftsOfBreaks(facts, refusalsUnder(facts.mode, facts), (reason, it) => {
      const { advice, timeline } = it.explain();
      return {
        message: `${reason}, so the registry refuses this under ${facts.mode}${advice ? `; ${advice}` : ''}.`,
        timeline,
        fixes: it.fixes(facts),
      };
    }),
};

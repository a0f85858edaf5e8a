import { identityLosses, type SchemaFacts } from '../../schemas/facts';
import { quote } from '../../schemas/wording';
import type { Rule } from '../rule';

export const identityFieldChanged: Rule<SchemaFacts> = {
  id: 'identity-field-changed',
  severity: 'error',
  summary: 'The identity field is renamed, removed, retyped or made optional.',
  remedy: 'Restore it, and add a new field if you need another form of it.',
  check: (facts) =>
    identityLosses(facts).map(({ name, harm, at, fixes }) => ({
      at,
      fixes,
      message: `The identity field ${quote(name)} is ${harm}, so consumers can no longer be sure to recognise an event that they have already handled; restore it.`,
    })),
};

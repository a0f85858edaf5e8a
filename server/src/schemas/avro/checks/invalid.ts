import type { Fix } from '../../../report/finding';
import type { Hazard } from '../../format';
import { defaultFixes, enumDefaultFixes, typeNameFixes } from '../editing/corrections';
import { formerSelf } from '../evolution/changes';
import type { AvroFacts } from '../facts';
import { knownTypes } from '../link';
import type { Problem } from '../model';
import { validate } from '../reading/validate';

export const idlSyntaxProblems = ({ schema }: AvroFacts): Hazard[] =>
  schema.document.problems.flatMap(({ isIdlSyntax, at, message }) => (isIdlSyntax ? { at, message } : []));

/** What was read of an IDL file before its fault is not judged. */
export const problemsWithFixes = (facts: AvroFacts): Hazard[] =>
  (idlSyntaxProblems(facts).length > 0 ? [] : validate(facts.schema)).map(({ at, severity, message, subject }) => ({
    at,
    severity,
    message,
    fixes: fixesOf(facts, subject),
  }));

function fixesOf({ schema, catalogue, changes }: AvroFacts, subject: Problem['subject']): Fix[] {
  if (subject?.kind === 'reference')
    return typeNameFixes(subject, [...schema.document.definitions, ...knownTypes(catalogue)]);
  if (subject?.kind === 'enum') return enumDefaultFixes(subject);
  return subject ? defaultFixes(schema, subject, formerSelf(changes, subject)) : [];
}

import type { Span } from '../../../report/span';
import { baseOf } from '../../facts';
import { canHaveIdentity } from '../../identity';
import type { Pair, Written } from '../../source';
import { identityOf } from '../event';
import type { FieldChange } from '../evolution/changes';
import type { AvroFacts } from '../facts';
import { anchorOf } from '../model';

/**
 * Where in this file to report a change at `origin`. One that lies wholly in a shared type has no place here, since
 * that type's own file reports it. A type that has just moved out is still this file's business.
 */
export function placeOfChange({ schema, previous }: AvroFacts, change: Pair<Written>, origin: Span): Span | undefined {
  if (change.after.source === schema.document.source) return origin;
  return change.before.source === previous?.schema.document.source ? anchorOf(schema.document.root) : undefined;
}

/** What became of the identity field. */
export function identityChange(facts: AvroFacts): FieldChange | undefined {
  const { schema, settings, changes } = facts;
  const previous = baseOf(facts);
  if (!previous || !canHaveIdentity(facts)) return undefined;
  const before = identityOf(previous, settings.identity);
  if (before) return changes.fields.find((change) => change.before === before);
  // The declaration may have been renamed together with the field.
  const after = settings.identity === undefined ? undefined : identityOf(schema, settings.identity);
  return after && changes.fields.find((change) => change.after === after);
}

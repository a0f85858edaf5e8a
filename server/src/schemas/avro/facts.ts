import { memoizeWeakByKey } from '../../support/memo';
import { baseOf, type SchemaFacts } from '../facts';
import { compareVersions, noChanges, type Changes } from './evolution/changes';
import type { Schema } from './model';

export interface AvroFacts extends SchemaFacts<Schema> {
  /** Against the previous version. */
  readonly changes: Changes;
}

/** Worked out once, and only where a change is explained. */
export const changesSince = memoizeWeakByKey((schema: Schema, earlier: Schema) => compareVersions(earlier, schema));

export function withChanges(facts: SchemaFacts<Schema>): AvroFacts {
  const previous = baseOf(facts);
  return { ...facts, changes: previous ? changesSince(facts.schema, previous) : noChanges };
}

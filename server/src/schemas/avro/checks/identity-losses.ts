import type { IdentityLoss } from '../../format';
import type { Pair } from '../../source';
import { quote } from '../../wording';
import { restoreField, revertField } from '../editing/repairs';
import { formerPlace } from '../evolution/explain-break';
import type { AvroFacts } from '../facts';
import { anchorOf, isNamed, isNullable, isOpaque, valueBranchesOf, type Field, type Schema } from '../model';
import { describeType } from '../wording';
import { identityChange } from './own-changes';

export function identityLossesOf(facts: AvroFacts): IdentityLoss[] {
  const change = identityChange(facts);
  if (!facts.previous || !change?.before) return [];
  const schemas = { before: facts.previous.schema, after: facts.schema };
  const harm = change.after ? harmTo(schemas, change) : 'removed';
  if (!harm) return [];
  const { name } = change.before;
  const origin = change.after ? anchorOf(change.after) : formerPlace(change.record, change.before);
  const fixes = change.after
    ? revertField(schemas, change)
    : [{ title: `Restore ${quote(name)}`, edits: restoreField(schemas, change.record, change.before) }];
  return [{ name, harm, fixes, at: origin.file === facts.file ? origin : facts.at }];
}

function harmTo(schemas: Pair<Schema>, { before, after }: Pair<Field>): string | undefined {
  if (before.name !== after.name) return `renamed to ${quote(after.name)}`;
  const [oldForm, newForm] = [wireForm(schemas.before, before), wireForm(schemas.after, after)];
  if (oldForm && newForm && oldForm !== newForm) {
    return `changed from ${describeType(before.type)} to ${describeType(after.type)}`;
  }
  if (isNullable(before.type)) return undefined;
  if (isNullable(after.type)) return 'made optional';
  return after.default && !before.default ? 'made optional by a default' : undefined;
}

/** Undefined where a type is unknown. */
function wireForm(schema: Schema, field: Field): string | undefined {
  const types = valueBranchesOf(schema, field.type);
  if (types.some(isOpaque)) return undefined;
  const forms = types.map((type) => (type.kind === 'fixed' ? type.size : isNamed(type) ? type.name : type.kind));
  return `(${forms.sort().join()})`;
}

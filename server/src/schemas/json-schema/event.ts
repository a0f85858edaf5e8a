import type { Fix } from '../../report/finding';
import { baseOf, type SchemaFacts } from '../facts';
import type { IdentityLoss } from '../format';
import { envelopeFields, identityField, type EventField, type EventShape, type NewField } from '../identity';
import { member, stringOf } from '../json';
import { checksDirection } from '../settings';
import { appendItems } from '../syntax/json-edits';
import { listOf, quote } from '../wording';
import { counterpartsOf, partsOfValue, propertiesOf, renamesBetween, typesOfValue } from './changes';
import { namesIn } from './content-model';
import { anchorIn, rootOf, typeNameOf, type Subschema } from './document';
import { keyOfPath, type JsonSchema } from './references';
import { fixOf, renamePropertyBack, restoreProperty, restoreSchema, withRequired } from './repairs';
import { surveyOf } from './survey';

interface Property extends EventField {
  readonly owner: Subschema;
  readonly value: Subschema;
  inner(): readonly Property[];
}

function propertiesOfValue(schema: JsonSchema, start: Subschema): Property[] {
  return partsOfValue(schema, start).flatMap((owner) =>
    [...propertiesOf(owner)].map(([name, value]) => {
      const formats = partsOfValue(schema, value).map(({ node }) => stringOf(member(node, 'format')));
      const holds = formats.includes('uuid') ? 'uuid' : formats.includes('date-time') ? 'timestamp' : undefined;
      return { name, owner, value, holds, inner: () => propertiesOfValue(schema, value) };
    }),
  );
}

export const jsonIdentityOf = (schema: JsonSchema, declared: string | undefined): Property | undefined =>
  identityField(propertiesOfValue(schema, rootOf(schema.document)), declared);

const newSchemas: Record<NewField['type'], string> = {
  string: '{"type": "string"}',
  int: '{"type": "integer"}',
  long: '{"type": "integer"}',
  timestamp: '{"type": "string", "format": "date-time"}',
};

export function jsonEventOf({
  schema,
  catalogue,
  file,
  status,
  mode,
}: SchemaFacts<JsonSchema>): EventShape | undefined {
  const { document } = schema;
  const fields = propertiesOfValue(schema, rootOf(document));
  if (fields.length === 0) return undefined;
  const list = member(document.root, 'properties');
  // A closed object can gain a property for its new readers only, and an open one for its old readers only.
  const isClosed = member(document.root, 'additionalProperties')?.value === false;
  const canGain = status === 'first' || !checksDirection(mode, isClosed ? 'forward' : 'backward');
  return {
    name: typeNameOf(document),
    at: anchorIn(rootOf(document)),
    fields,
    isShared: () =>
      catalogue.hasUser(keyOfPath(file), (user) => surveyOf(user).borrowed.some((it) => it.document === document)),
    add(additions) {
      const texts = additions.map(({ name, type }) => `${JSON.stringify(name)}: ${newSchemas[type]}`);
      return list && canGain
        ? { edits: [appendItems(document.source, list, texts)], outcome: 'old records lack it' }
        : undefined;
    },
  };
}

/** Any part of the object may require it, as a branch of an `allOf` does. */
function isRequired(schema: JsonSchema, { owner, name }: Property): boolean {
  const parts = partsOfValue(schema, rootOf(schema.document));
  const owners = parts.some(({ node }) => node === owner.node) ? parts : [owner];
  return owners.some(({ node }) => namesIn(member(node, 'required')).includes(name));
}

export function jsonIdentityLosses(facts: SchemaFacts<JsonSchema>): IdentityLoss[] {
  const { schema } = facts;
  const base = baseOf(facts);
  const before = base && jsonIdentityOf(base, facts.settings.identity);
  if (!base || !before) return [];
  const { name } = before;
  const objects = counterpartsOf(schema, base).find((it) => it.before.node === before.owner.node);
  const after = envelopeFields(propertiesOfValue(schema, rootOf(schema.document))).filter((it) => it.name === name);
  const now =
    after.find(({ owner }) => owner.node === objects?.after.node) ?? after[0] ?? declaredAs(schema, facts, name);
  const loss = (harm: string, at: Subschema | undefined, fixes: readonly Fix[]): IdentityLoss[] => [
    { name, harm, fixes, at: at?.document === schema.document ? anchorIn(at) : facts.at },
  ];

  if (!now) {
    // It may well be in the file that cannot be read.
    if (facts.isPartial) return [];
    const names = objects && renamesBetween(objects).find((it) => it.before === name);
    const successor = objects && names && propertiesOf(objects.after).get(names.after);
    if (successor)
      return loss(`renamed to ${quote(names.after)}`, successor, [
        renamePropertyBack(objects.after, successor.node, names),
      ]);
    return loss(
      'removed',
      objects?.after,
      objects ? fixOf(`Restore ${quote(name)}`, restoreProperty(schema, objects, name, true)) : [],
    );
  }
  const [oldTypes, types] = [typesOfValue(base, before.value), typesOfValue(schema, now.value)];
  const [was, is] = [oldTypes, types].map((all) =>
    listOf(
      all.filter((type) => type !== 'null'),
      'or',
    ),
  );
  const undo = () => restoreSchema(schema, { before: before.value, after: now.value }, quote(name));
  if (was && is && was !== is) return loss(`changed from ${was} to ${is}`, now.value, undo());
  if (!isRequired(base, before) || oldTypes.includes('null')) return [];
  if (types.includes('null')) return loss('made optional', now.value, undo());
  return isRequired(schema, now)
    ? []
    : loss('made optional', now.value, fixOf(`Require ${quote(name)} again`, withRequired(now.owner, name)));
}

/** A declared identity may lie deeper than an envelope. */
function declaredAs(schema: JsonSchema, { settings }: SchemaFacts, name: string): Property | undefined {
  const found = settings.identity === undefined ? undefined : jsonIdentityOf(schema, settings.identity);
  return found?.name === name ? found : undefined;
}

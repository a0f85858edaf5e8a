import type { Node } from 'jsonc-parser';
import { contains, type Span } from '../../report/span';
import { baseOf, type SchemaFacts } from '../facts';
import type { FieldStory, Hazard } from '../format';
import { keyNodeOf, member, valueOf } from '../json';
import { stopsReaders } from '../judge';
import type { Direction } from '../settings';
import { encloses, spanOf, type Pair } from '../source';
import { newUnit, type Quantity } from '../units';
import { clip, quote } from '../wording';
import { counterpartsOf, propertiesOf, renamesBetween, typesOfValue, type Counterparts } from './changes';
import { namesIn } from './content-model';
import { anchorIn, spanIn, type Subschema } from './document';
import { jsonIdentityOf } from './event';
import type { JsonSchema } from './references';
import { fixOf, renamePropertyBack, restoreKeywords, restoreProperty } from './repairs';

/** Changes that the registry accepts, after which old records are valid and still read differently. */

const placeFor = ({ after, gateway }: Counterparts, node: Node): Span | undefined =>
  gateway && (gateway.document === after.document ? spanIn(after, node) : anchorIn(gateway));

const quantityKinds = [
  ['number', 'number'],
  ['integer', 'count'],
  ['string', 'text'],
] as const;

function jsonQuantity(schema: JsonSchema, [name, value]: [string, Subschema]): Quantity {
  const types = typesOfValue(schema, value);
  return { name, at: anchorIn(value), holds: quantityKinds.find(([type]) => types.includes(type))?.[1] };
}

function* newJsonUnits(schemas: Pair<JsonSchema>, objects: Counterparts): Iterable<Hazard> {
  const [olds, news] = [propertiesOf(objects.before), propertiesOf(objects.after)];
  const quantities = () => ({
    before: [...olds].map((it) => jsonQuantity(schemas.before, it)),
    after: [...news].map((it) => jsonQuantity(schemas.after, it)),
  });
  for (const [name, value] of news) {
    const hazard = olds.has(name) ? undefined : newUnit(jsonQuantity(schemas.after, [name, value]), quantities);
    const at = hazard && placeFor(objects, keyNodeOf(value.node));
    if (at) yield { ...hazard, at };
  }
}

export function* changedJsonMeanings({ schema }: SchemaFacts<JsonSchema>, base: JsonSchema): Iterable<Hazard> {
  for (const pair of counterpartsOf(schema, base)) {
    const { before, after } = pair;
    yield* newJsonUnits({ before: base, after: schema }, pair);
    const subject = pair.name === undefined ? 'the record' : quote(pair.name);
    for (const keyword of ['format', 'default']) {
      const [old, now] = [member(before.node, keyword), member(after.node, keyword)];
      if (!old || !now) continue;
      const [was, is] = [valueOf(before.document.source, old), valueOf(after.document.source, now)];
      const at = was === is ? undefined : placeFor(pair, now);
      if (!at) continue;
      const message =
        keyword === 'format'
          ? `The registry accepts this change to ${subject}, yet a value written as ${clip(was)} is now read as ${clip(is)}; add a new property instead.`
          : `A record without ${subject} reads as ${clip(is)} in new consumers and as ${clip(was)} in old ones; keep the old default.`;
      yield { at, message, fixes: restoreKeywords(schema, pair, [keyword]) };
    }
  }
}

export function* silentJsonRenames(facts: SchemaFacts<JsonSchema>, base: JsonSchema): Iterable<Hazard> {
  const { schema } = facts;
  const identity = jsonIdentityOf(base, facts.settings.identity);
  for (const pair of counterpartsOf(schema, base)) {
    for (const names of renamesBetween(pair)) {
      const property = propertiesOf(pair.after).get(names.after)?.node;
      const at = property && placeFor(pair, keyNodeOf(property));
      if (!at || (identity?.owner.node === pair.before.node && identity.name === names.before)) continue;
      const [oldName, newName] = [quote(names.before), quote(names.after)];
      yield {
        at,
        message: `${oldName} seems renamed to ${newName}: the registry will accept this, and the value in every old record is then ignored; keep both properties.`,
        timeline: [
          `The registry accepts the change, because the object now takes names that it does not list.`,
          `A new consumer reads an old record, which holds ${oldName}.`,
          `It passes over ${oldName}, and finds no ${newName}.`,
        ],
        fixes: [
          ...fixOf(`Keep both: old records hold ${oldName}`, restoreProperty(schema, pair, names.before, false)),
          renamePropertyBack(pair.after, property, names),
        ],
      };
    }
  }
}

/** What one version's validator makes of a property in the other's records. */
function validityOf(facts: SchemaFacts<JsonSchema>, direction: Direction, property: Span): string | undefined {
  const breaks = facts.breaks.filter(
    (it) => it.version === facts.previous && it.direction === direction && stopsReaders(it),
  );
  const reason = breaks.map((it) => it.explain()).find(({ at }) => contains(property, at))?.reason;
  return reason && `can refuse it, because ${reason}`;
}

export function jsonFieldStoryAt(facts: SchemaFacts<JsonSchema>, offset: number): FieldStory | undefined {
  const base = baseOf(facts);
  const { document } = facts.schema;
  const candidates = (base ? counterpartsOf(facts.schema, base) : []).flatMap(({ before, after }) =>
    after.document === document
      ? [...propertiesOf(after)].flatMap(([name, { node }]) =>
          node.parent && encloses(node.parent, offset)
            ? { name, node, whole: node.parent, objects: { before, after } }
            : [],
        )
      : [],
  );
  const found = candidates.sort((a, b) => b.whole.offset - a.whole.offset)[0];
  if (!found) return undefined;
  const { name, node, whole, objects } = found;
  const old = propertiesOf(objects.before).get(name);
  const [wasRequired, isRequired] = [objects.before, objects.after].map((it) =>
    namesIn(member(it.node, 'required')).includes(name),
  );
  if (old && wasRequired === isRequired && valueOf(old.document.source, old.node) === valueOf(document.source, node))
    return undefined;
  const at = spanOf(document.source, whole);
  return {
    title: `${quote(name)} ${old ? 'has changed' : 'is new'}`,
    newReader:
      validityOf(facts, 'backward', at) ?? (old ? `gets the value of ${quote(name)}` : `finds no ${quote(name)}`),
    oldReader: validityOf(facts, 'forward', at) ?? (old ? `gets the value of ${quote(name)}` : 'passes over it'),
  };
}

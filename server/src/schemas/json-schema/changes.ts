import type { Node } from 'jsonc-parser';
import { addTo, groupBy } from '../../support/groups';
import { memoizeWeakByKey } from '../../support/memo';
import { itemsOf, keyNodeOf, member, membersOf, printJson, stringOf, valueOf } from '../json';
import { likenessOf } from '../likeness';
import type { Pair } from '../source';
import { namesIn } from './content-model';
import { rootOf, type Subschema } from './document';
import { refOf, type JsonSchema } from './references';

/** Lays two versions of a JSON Schema side by side, as a person would. */

/** One schema in both versions. */
export interface Counterparts extends Pair<Subschema> {
  /** The innermost property that holds it. */
  readonly name: string | undefined;
  /** Where to report a change to it. Undefined inside another file that is a schema of its own, and reports it. */
  readonly gateway: Subschema | undefined;
}

export function propertiesOf({ document, node }: Subschema): Map<string, Subschema> {
  const list = member(node, 'properties');
  return new Map([...(list ? membersOf(list) : [])].map(([name, value]) => [name, { document, node: value }]));
}

const branchesIn = ({ document, node }: Subschema): Subschema[] =>
  ['allOf', 'anyOf', 'oneOf']
    .flatMap((keyword) => itemsOf(member(node, keyword)))
    .map((branch) => ({ document, node: branch }));

/** The schemas that describe one value: this one, what it refers to, and its branches. */
export function partsOfValue(schema: JsonSchema, start: Subschema): Subschema[] {
  const parts = new Map([[start.node, start]]);
  for (const part of parts.values()) {
    const target = refOf(part.node) === undefined ? 'absent' : schema.follow(part);
    for (const next of [...branchesIn(part), ...(typeof target === 'string' ? [] : [target])]) {
      if (!parts.has(next.node)) parts.set(next.node, next);
    }
  }
  return [...parts.values()];
}

/** The types that a value may have, as its schema names them. */
export function typesOfValue(schema: JsonSchema, start: Subschema): string[] {
  const types = partsOfValue(schema, start).flatMap(({ node }) => {
    const type = member(node, 'type');
    return stringOf(type) ?? namesIn(type);
  });
  return [...new Set(types)].sort();
}

/** Parts pair where only one on each side has a type and a title, so that a new order of branches changes nothing. */
function pairedParts(schemas: Pair<JsonSchema>, { before, after }: Pair<Subschema>): Pair<Subschema>[] {
  const labelled = (schema: JsonSchema, start: Subschema) => {
    const parts = partsOfValue(schema, start).filter(({ node }) => member(node, 'type')?.value !== 'null');
    const values = parts.filter(({ node }) =>
      ['type', 'properties', 'items', 'format'].some((keyword) => member(node, keyword)),
    );
    const labelOf = ({ document, node }: Subschema) =>
      values.length === 1
        ? ''
        : ['type', 'title']
            .map((keyword) => printJson(document.source, member(node, keyword) ?? keyNodeOf(node)))
            .join();
    return groupBy(values, labelOf);
  };
  const [olds, news] = [labelled(schemas.before, before), labelled(schemas.after, after)];
  const pairs = [...news].flatMap(([label, [part, rival]]) => {
    const [old, oldRival] = olds.get(label) ?? [];
    return old && !rival && !oldRival ? { before: old, after: part } : [];
  });
  return [{ before, after }, ...pairs];
}

export const counterpartsOf = memoizeWeakByKey((schema: JsonSchema, earlier: JsonSchema): Counterparts[] => {
  const schemas = { before: earlier, after: schema };
  const root = rootOf(schema.document);
  const found: Counterparts[] = [];
  const seen = new Map<Node, Set<Node>>();
  const pending: Counterparts[] = [{ before: rootOf(earlier.document), after: root, name: undefined, gateway: root }];
  for (const value of pending) {
    for (const { before, after } of pairedParts(schemas, value)) {
      if (seen.get(before.node)?.has(after.node)) continue;
      addTo(seen, before.node, after.node);
      const isOwnSchema = after.node === after.document.root && before.document !== earlier.document;
      const gateway = after.document === schema.document ? after : isOwnSchema ? undefined : value.gateway;
      found.push({ before, after, name: value.name, gateway });
      const enter = (name: string | undefined, old: Subschema | undefined, now: Subschema) =>
        old &&
        pending.push({ before: old, after: now, name, gateway: now.document === schema.document ? now : gateway });
      const olds = propertiesOf(before);
      for (const [name, property] of propertiesOf(after)) enter(name, olds.get(name), property);
      for (const keyword of ['items', 'additionalProperties']) {
        const [old, now] = [member(before.node, keyword), member(after.node, keyword)];
        if (old?.type === 'object' && now?.type === 'object')
          enter(value.name, { ...before, node: old }, { ...after, node: now });
      }
    }
  }
  return found;
});

const mostGuesses = 400;

/** A guess: a removed and an added property with related names, or with one schema and in one place. */
export function renamesBetween(objects: Pair<Subschema>): Pair<string>[] {
  const [olds, news] = [propertiesOf(objects.before), propertiesOf(objects.after)];
  const [oldNames, newNames] = [[...olds.keys()], [...news.keys()]];
  const added = new Set(newNames.filter((name) => !olds.has(name)));
  // Past this an object was rewritten, not edited.
  if (added.size * oldNames.filter((name) => !news.has(name)).length > mostGuesses) return [];
  const printed = (it: Subschema | undefined) => it && valueOf(it.document.source, it.node);
  return oldNames.flatMap((before, place) => {
    if (news.has(before)) return [];
    const inItsPlace = [...added].find(
      (name) => name === newNames[place] && printed(olds.get(before)) === printed(news.get(name)),
    );
    const after =
      [...added].find((name) => likenessOf(before, name) === 2) ??
      inItsPlace ??
      [...added].find((name) => likenessOf(before, name) > 0);
    return after !== undefined && added.delete(after) ? { before, after } : [];
  });
}

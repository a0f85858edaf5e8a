import type { Node } from 'jsonc-parser';
import { itemsOf, membersOf } from '../json';
import { listOf } from '../wording';

/** What each keyword of JSON Schema holds, and in which drafts the registry reads it. */

/** The drafts of 2019 and 2020 are read alike. */
export type Draft = 4 | 6 | 7 | 2020;

type Content =
  | 'schema'
  | 'schemas'
  | 'schema-map'
  | 'items'
  | 'dependencies'
  | 'name-lists'
  | 'names'
  | 'list'
  | 'type'
  | 'text'
  | 'flag'
  | 'number'
  | 'count'
  | 'limit'
  | 'anything';

/** The kind of value that a keyword constrains. */
export type Topic = 'string' | 'number' | 'object' | 'array' | 'if';

interface Keyword {
  readonly holds: Content;
  readonly topic?: Topic;
  readonly from?: Draft;
  readonly until?: Draft;
}

const rows = (names: string, keyword: Keyword) => names.split(' ').map((name) => [name, keyword] as const);

const keywords: ReadonlyMap<string, Keyword> = new Map([
  ...rows('$ref title description', { holds: 'text' }),
  ...rows('type', { holds: 'type' }),
  ...rows('enum', { holds: 'list' }),
  ...rows('const', { holds: 'anything', from: 6 }),
  ...rows('not', { holds: 'schema' }),
  ...rows('allOf anyOf oneOf', { holds: 'schemas' }),
  ...rows('if then else', { holds: 'schema', topic: 'if', from: 7 }),
  ...rows('minLength maxLength', { holds: 'count', topic: 'string' }),
  ...rows('pattern format', { holds: 'text', topic: 'string' }),
  ...rows('minimum maximum multipleOf', { holds: 'number', topic: 'number' }),
  ...rows('exclusiveMinimum exclusiveMaximum', { holds: 'limit', topic: 'number' }),
  ...rows('properties patternProperties', { holds: 'schema-map', topic: 'object' }),
  ...rows('required', { holds: 'names', topic: 'object' }),
  ...rows('minProperties maxProperties', { holds: 'count', topic: 'object' }),
  ...rows('additionalProperties', { holds: 'schema', topic: 'object' }),
  ...rows('propertyNames', { holds: 'schema', topic: 'object', from: 6 }),
  ...rows('dependencies', { holds: 'dependencies', topic: 'object', until: 7 }),
  ...rows('dependentRequired', { holds: 'name-lists', topic: 'object', from: 2020 }),
  ...rows('dependentSchemas', { holds: 'schema-map', topic: 'object', from: 2020 }),
  ...rows('unevaluatedProperties', { holds: 'schema', topic: 'object', from: 2020 }),
  ...rows('items', { holds: 'items', topic: 'array' }),
  ...rows('additionalItems', { holds: 'schema', topic: 'array', until: 7 }),
  ...rows('prefixItems', { holds: 'schemas', topic: 'array', from: 2020 }),
  ...rows('unevaluatedItems', { holds: 'schema', topic: 'array', from: 2020 }),
  ...rows('contains', { holds: 'schema', topic: 'array', from: 6 }),
  ...rows('minItems maxItems', { holds: 'count', topic: 'array' }),
  ...rows('uniqueItems', { holds: 'flag', topic: 'array' }),
]);

function keywordIn(draft: Draft, name: string): Keyword | undefined {
  const keyword = keywords.get(name);
  return keyword && (keyword.from ?? draft) <= draft && draft <= (keyword.until ?? draft) ? keyword : undefined;
}

export const topicOfKeyword = (draft: Draft, name: string): Topic | undefined => keywordIn(draft, name)?.topic;

/** The keywords of a schema that count. Up to draft 7, a `$ref` hides its siblings. */
export function keywordsOf(draft: Draft, node: Node): Map<string, Node> {
  const members = membersOf(node);
  const isHidden = draft < 2020 && members.has('$ref');
  for (const name of members.keys()) if (isHidden ? name !== '$ref' : !keywordIn(draft, name)) members.delete(name);
  return members;
}

export const typeNames = ['string', 'integer', 'number', 'boolean', 'object', 'array', 'null'] as const;

export const isSchemaNode = ({ type }: Node): boolean => type === 'object' || type === 'boolean';

/** The schemas that stand directly in a keyword's value. */
export function subschemasIn(draft: Draft, name: string, value: Node): readonly Node[] {
  switch (keywordIn(draft, name)?.holds) {
    case 'schema':
    case 'schemas':
    case 'items':
      return (value.type === 'array' ? itemsOf(value) : [value]).filter(isSchemaNode);
    case 'schema-map':
    case 'dependencies':
      return [...membersOf(value).values()].filter(isSchemaNode);
    default:
      return [];
  }
}

const isNames = (node: Node): boolean => node.type === 'array' && itemsOf(node).every(({ type }) => type === 'string');

/** The part of a keyword's value that is wrong, and what it has to be. */
export function misfitIn(draft: Draft, name: string, value: Node): { node: Node; wanted: string } | undefined {
  const unless = (fits: boolean, wanted: string, node = value) => (fits ? undefined : { node, wanted });
  const each = (parts: Iterable<Node>, fits: (part: Node) => boolean, wanted: string) => {
    const node = [...parts].find((part) => !fits(part));
    return node && { node, wanted };
  };
  const eachMember = (fits: (part: Node) => boolean, wanted: string) =>
    unless(value.type === 'object', 'an object') ?? each(membersOf(value).values(), fits, wanted);
  const schemas = 'schemas, such as {"type": "string"}';
  switch (keywordIn(draft, name)?.holds) {
    case 'items':
      if (value.type !== 'array') return unless(isSchemaNode(value), 'a schema, such as {"type": "string"}');
      return (
        unless(draft < 2020, 'one schema: the registry reads a list under "prefixItems"') ??
        each(itemsOf(value), isSchemaNode, schemas)
      );
    case 'schema':
      return unless(isSchemaNode(value), 'a schema, true or false');
    case 'schemas':
      return unless(value.type === 'array', 'a list of schemas') ?? each(itemsOf(value), isSchemaNode, schemas);
    case 'schema-map':
      return eachMember(isSchemaNode, schemas);
    case 'dependencies':
      return eachMember((part) => isSchemaNode(part) || isNames(part), 'schemas or lists of names');
    case 'name-lists':
      return eachMember(isNames, 'lists of names');
    case 'names':
      return unless(isNames(value), 'a list of the names of properties, on the object that has them');
    case 'list':
      return unless(value.type === 'array', 'a list');
    case 'type': {
      const isKnown = (part: Node) => typeNames.some((type) => type === part.value && part.type === 'string');
      return each(
        value.type === 'array' ? itemsOf(value) : [value],
        isKnown,
        listOf(
          typeNames.map((type) => `"${type}"`),
          'or',
        ),
      );
    }
    case 'text':
      return unless(value.type === 'string', 'text in quotes');
    case 'flag':
      return unless(value.type === 'boolean', 'true or false');
    case 'count':
      return unless(Number.isInteger(value.value), 'a whole number');
    case 'limit':
      return draft === 4
        ? unless(value.type === 'boolean', 'true or false in draft 4')
        : unless(value.type === 'number', 'a number');
    case 'number':
      return (
        unless(value.type === 'number', 'a number') ??
        unless(name !== 'multipleOf' || value.value !== 0, 'a number other than 0')
      );
    default:
      return undefined;
  }
}

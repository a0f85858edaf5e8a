import { findNodeAtLocation, getLocation, parseTree, type JSONPath, type Node } from 'jsonc-parser';
import type { Span } from '../../../report/span';
import type { SchemaFacts } from '../../facts';
import type { Suggestion } from '../../format';
import { member, membersOf, stringOf } from '../../json';
import { encloses } from '../../source';
import { idlLogicalTypes } from '../idl/parse';
import { knownTypes } from '../link';
import { logicalTypes } from '../logical-types';
import { branchesOf, complexKinds, fieldsOf, isIdl, primitives, type NamedType, type Schema } from '../model';
import { sortOrders } from '../reading/read-document';

/** What a place in the JSON is for. */
type Role = 'type' | 'kind' | 'fields' | 'field' | 'logical-type' | 'order' | 'default';

const rolesInside: Partial<Record<Role, ReadonlyMap<string, Role>>> = {
  type: new Map([
    ['[]', 'type'],
    ['items', 'type'],
    ['values', 'type'],
    ['type', 'kind'],
    ['fields', 'fields'],
    ['logicalType', 'logical-type'],
    ['default', 'default'],
  ]),
  fields: new Map([['[]', 'field']]),
  field: new Map([
    ['type', 'type'],
    ['order', 'order'],
    ['default', 'default'],
  ]),
};

const roleAt = (path: JSONPath): Role | undefined =>
  path.reduce<Role | undefined>(
    (role, step) => role && rolesInside[role]?.get(typeof step === 'number' ? '[]' : step),
    'type',
  );

const namedKeys = ['name', 'namespace', 'doc', 'aliases'];
const keysByKind = new Map([
  ['record', [...namedKeys, 'fields']],
  ['enum', [...namedKeys, 'symbols', 'default']],
  ['fixed', [...namedKeys, 'size', 'logicalType']],
  ['array', ['items']],
  ['map', ['values']],
]);

const suggest = (kind: Suggestion['kind'], label: string, detail?: string): Suggestion => ({
  kind,
  label,
  detail,
  text: JSON.stringify(label),
});

/** What can be written at this offset, and the half-typed word, quotes included, that it replaces. */
export function completionsAt(
  facts: SchemaFacts<Schema>,
  offset: number,
): { replaces: Span; suggestions: Suggestion[] } {
  const { file, text } = facts.schema.document.source;
  const typed = /(?:(?<=^|[\s{[,:])")?[\w.-]*$/.exec(text.slice(Math.max(0, offset - 500), offset))?.[0] ?? '';
  const rest = (typed.startsWith('"') ? /^[\w.-]*"?/ : /^[\w.-]*/).exec(text.slice(offset))?.[0] ?? '';
  const replaces = { file, start: offset - typed.length, end: offset + rest.length };
  if (isIdl(facts.schema.document.source))
    return { replaces, suggestions: text[replaces.start] === '"' ? [] : idlTypeNames(facts) };
  if (text[replaces.start - 1] === '"') return { replaces, suggestions: [] };

  // With the word made whole, the rest of the text parses as if nothing were being typed.
  const [head, tail] = [text.slice(0, replaces.start), text.slice(replaces.end)];
  const { path, isAtPropertyKey } = getLocation(`${head}""${tail}`, replaces.start + 1);
  const hasColon = /^\s*:/.test(tail);
  const tree = parseTree(`${head}""${isAtPropertyKey && !hasColon ? ': 0' : ''}${tail}`);
  const owner = tree && findNodeAtLocation(tree, path.slice(0, -1));
  if (!isAtPropertyKey) return { replaces, suggestions: valuesFor(facts, roleAt(path), owner, offset) };

  const present = owner ? membersOf(owner) : new Map<string, Node>();
  const keys = keysFor(roleAt(path.slice(0, -1)), present).filter((key) => !present.has(key));
  return {
    replaces,
    suggestions: keys.map((key) => ({ ...suggest('key', key), text: `"${key}"${hasColon ? '' : ': '}` })),
  };
}

function keysFor(role: Role | undefined, present: ReadonlyMap<string, Node>): string[] {
  if (role === 'field') return ['name', 'type', 'default', 'doc', 'aliases', 'order'];
  if (role !== 'type') return [];
  const kind = stringOf(present.get('type'));
  if (kind === undefined) return ['type', ...namedKeys];
  const decimalKeys = stringOf(present.get('logicalType')) === 'decimal' ? ['precision', 'scale'] : [];
  return [...(keysByKind.get(kind) ?? ['logicalType']), ...decimalKeys];
}

function valuesFor(
  facts: SchemaFacts<Schema>,
  role: Role | undefined,
  owner: Node | undefined,
  offset: number,
): Suggestion[] {
  switch (role) {
    case 'kind':
      return [...complexKinds, ...primitives].map((name) => suggest('built-in', name));
    case 'type':
      return [...primitives.map((name) => suggest('built-in', name)), ...namedTypes(facts, offset)];
    case 'logical-type': {
      const carrier = stringOf(owner && member(owner, 'type'));
      const fitting = [...logicalTypes].filter(([, { on }]) => !carrier || on.some((kind) => kind === carrier));
      return fitting.map(([name, { meaning }]) => suggest('value', name, meaning));
    }
    case 'order':
      return sortOrders.map((order) => suggest('value', order));
    case 'default':
      return symbolsFor(facts, owner).map((symbol) => suggest('value', symbol));
    default:
      return [];
  }
}

/** Those that this file has defined so far, and those of the other files. */
function namedTypes({ schema: { document }, catalogue, file }: SchemaFacts<Schema>, offset: number): Suggestion[] {
  const earlier = document.definitions.filter(({ node }) => node.offset < offset);
  const namespace = earlier.findLast((type) => type.kind === 'record' && encloses(type.node, offset))?.namespace;
  const spell = (type: NamedType) => (type.namespace === namespace ? type.name : type.fullName);
  const types = [...knownTypes(catalogue).filter((type) => type.source.file !== file), ...earlier];
  return [...new Map(types.map((type) => [spell(type), type]))].map(([name, type]) =>
    suggest('named-type', name, type.kind),
  );
}

/** For the default of an enum, or of a field that holds one. */
function symbolsFor({ schema }: SchemaFacts<Schema>, owner: Node | undefined): readonly string[] {
  const { document } = schema;
  const it = [...document.definitions, ...fieldsOf(document)].find(({ node }) => node.offset === owner?.offset);
  const types = it?.kind === 'field' ? branchesOf(schema, it.type) : [it];
  return types.flatMap((type) => (type?.kind === 'enum' ? type.symbols : []));
}

/** In IDL nearly every word that is not a new name is a type. */
function idlTypeNames({ schema: { document } }: SchemaFacts<Schema>): Suggestion[] {
  const builtIn = [...primitives, ...idlLogicalTypes.keys(), 'array', 'map', 'union'].map((name) =>
    suggest('built-in', name),
  );
  const named = document.definitions.map(({ name, kind }) => suggest('named-type', name, kind));
  return [...builtIn, ...named].map((suggestion) => ({ ...suggestion, text: suggestion.label }));
}

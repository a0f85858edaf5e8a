import type { Node } from 'jsonc-parser';
import { integerOf, member, membersOf, printJson, stringOf } from '../json';
import { encloses, type Source } from '../source';
import { isNamed, reachableTypes, type AvroType, type Field, type Schema } from './model';

const typeKeys = ['type', 'name', 'namespace', 'doc', 'aliases', 'fields', 'symbols', 'items', 'values', 'size'];
const fieldKeys = ['type', 'name', 'doc', 'aliases', 'order'];

export const canonicalForm = (schema: Schema): string => canonicalFormOf(schema, schema.document.root);

export const canonicalFormOf = (schema: Schema, part: AvroType | Field): string =>
  fingerprint(part, (type) => schema.resolve(type), true);

/** Equal for two definitions that Avro takes for the same type: docs and aliases do not count. */
export const structureOf = (type: AvroType): string => fingerprint(type, (part) => part, false);

function fingerprint(start: AvroType | Field, resolve: (type: AvroType) => AvroType, withNotes: boolean): string {
  const printed = new Set<string>();
  const notes = (it: { node: Node; aliases: readonly string[] }) =>
    withNotes && [stringOf(member(it.node, 'doc')), it.aliases.toSorted()];

  const ofField = (field: Field): unknown => [
    field.name,
    ofType(field.type),
    stringOf(member(field.node, 'order'))?.toLowerCase() ?? 'ascending',
    notes(field),
    otherProperties(field, fieldKeys),
  ];

  function ofType(written: AvroType): unknown {
    const type = resolve(written);
    if (type.kind === 'reference') return type.candidates[0];
    if (type.kind === 'union') return type.branches.map(ofType);
    const properties = otherProperties(type, typeKeys);
    if (!isNamed(type)) return { kind: type.kind, properties, element: 'element' in type && ofType(type.element) };
    if (printed.has(type.fullName)) return type.fullName;
    printed.add(type.fullName);
    const body = type.kind === 'record' ? type.fields.map(ofField) : type.kind === 'enum' ? type.symbols : type.size;
    return { kind: stringOf(member(type.node, 'type')), name: type.fullName, body, notes: notes(type), properties };
  }

  return JSON.stringify(start.kind === 'field' ? ofField(start) : ofType(start));
}

function otherProperties({ source, node }: AvroType | Field, known: readonly string[]): string[] {
  return [...membersOf(node)]
    .filter(([key]) => !known.includes(key))
    .map(([key, value]) => `${key}=${printValue(source, value)}`)
    .sort();
}

/** The registry tells `0` from `0.0`, though they read the same. */
const printValue = (source: Source, node: Node): string =>
  printJson(source, node, { sortKeys: true, number: (n) => integerOf(source, n)?.toString() ?? `${String(n.value)}d` });

/** A change to a type in another file is a change to every schema that uses it. */
export function contentOf(schema: Schema): string {
  const { root, source } = schema.document;
  const isInRoot = (type: AvroType) => type.source === source && encloses(root.node, type.node.offset);
  const others = [...reachableTypes(schema)].filter((type) => isNamed(type) && !isInRoot(type));
  return [root, ...others].map((type) => printJson(type.source, type.node)).join('\n');
}

import type { Node } from 'jsonc-parser';
import type { Span } from '../../report/span';
import { spanOf, type SchemaProblem, type Source, type Written } from '../source';

export const primitives = ['null', 'boolean', 'int', 'long', 'float', 'double', 'bytes', 'string'] as const;
export const complexKinds = ['record', 'enum', 'array', 'map', 'fixed'] as const;

export interface PrimitiveType extends Written {
  readonly kind: (typeof primitives)[number];
}

export interface Naming extends Written {
  readonly name: string;
  /** Empty for the null namespace. */
  readonly namespace: string;
  readonly fullName: string;
  readonly nameNode: Node;
  /** Full names. */
  readonly aliases: readonly string[];
}

export interface Field extends Written {
  readonly kind: 'field';
  readonly name: string;
  readonly nameNode: Node;
  readonly type: AvroType;
  readonly aliases: readonly string[];
  readonly default: Node | undefined;
}

export interface RecordType extends Naming {
  readonly kind: 'record';
  readonly fields: readonly Field[];
}

export interface EnumType extends Naming {
  readonly kind: 'enum';
  readonly symbols: readonly string[];
  readonly default: string | undefined;
}

export interface FixedType extends Naming {
  readonly kind: 'fixed';
  readonly size: number;
}

export interface CollectionType extends Written {
  readonly kind: 'array' | 'map';
  readonly element: AvroType;
}

export interface UnionType extends Written {
  readonly kind: 'union';
  readonly branches: readonly AvroType[];
}

export interface Reference extends Written {
  readonly kind: 'reference';
  /** As written. */
  readonly name: string;
  readonly nameNode: Node;
  /** The full names that it may mean, in the order that Avro tries them. */
  readonly candidates: readonly string[];
}

/** Text that is not a type; a problem says why. */
export interface BrokenType extends Written {
  readonly kind: 'broken';
}

export type NamedType = RecordType | EnumType | FixedType;
export type AvroType = PrimitiveType | NamedType | CollectionType | UnionType | Reference | BrokenType;

export interface Problem extends SchemaProblem {
  /** It keeps an IDL file from compiling, so no registry gets to see it. */
  readonly isIdlSyntax?: boolean;
  /** The name that was not found, or the field or enum whose default does not fit. */
  readonly subject?: Reference | Field | EnumType;
}

export interface Document {
  readonly source: Source;
  readonly root: AvroType;
  /** The types that are registered on their own: the root, and in an IDL file each that no other uses. */
  readonly tops: readonly AvroType[];
  /** The files that an IDL file imports. */
  readonly imports: readonly string[];
  /** In order of appearance. */
  readonly definitions: readonly NamedType[];
  readonly references: readonly Reference[];
  readonly unions: readonly UnionType[];
  /** The references that this file answers itself. */
  readonly bindings: ReadonlyMap<Reference, NamedType>;
  readonly problems: readonly Problem[];
}

export interface Schema {
  readonly document: Document;
  /** Follows a reference. One that leads nowhere comes back as it is. */
  resolve(type: AvroType): AvroType;
}

export const isIdl = ({ file }: Source): boolean => file.endsWith('.avdl');

export const isPrimitiveName = (name: string): name is PrimitiveType['kind'] => primitives.some((p) => p === name);

export const isNamed = (type: AvroType): type is NamedType => 'fullName' in type;

export const isNumeric = (type: AvroType): boolean => ['int', 'long', 'float', 'double'].includes(type.kind);

/** Nothing is known about it, so nothing is claimed about it. */
export const isOpaque = (type: AvroType): type is Reference | BrokenType =>
  type.kind === 'reference' || type.kind === 'broken';

/** The place that stands for a field or type: its name where it has one. */
export const anchorOf = (it: Field | AvroType): Span => spanOf(it.source, 'nameNode' in it ? it.nameNode : it.node);

/** What a value of this type can be, each resolved. */
export const branchesOf = (schema: Schema, type: AvroType): AvroType[] =>
  (type.kind === 'union' ? type.branches : [type]).map((branch) => schema.resolve(branch));

export const valueBranchesOf = (schema: Schema, type: AvroType): AvroType[] =>
  branchesOf(schema, type).filter((branch) => branch.kind !== 'null');

export const isNullable = (type: AvroType): boolean =>
  type.kind === 'null' || (type.kind === 'union' && type.branches.some(isNullable));

export const fieldsOf = (document: Document): Field[] =>
  document.definitions.flatMap((type) => (type.kind === 'record' ? type.fields : []));

/** The types written directly inside this one. */
export function partsOf(type: AvroType): readonly AvroType[] {
  if (type.kind === 'record') return type.fields.map((field) => field.type);
  if (type.kind === 'union') return type.branches;
  return 'element' in type ? [type.element] : [];
}

/** Every type that the schema is made of, in any file, once each. */
export function reachableTypes(schema: Schema): Set<AvroType> {
  const reached = new Set([schema.resolve(schema.document.root)]);
  for (const type of reached) for (const part of partsOf(type)) reached.add(schema.resolve(part));
  return reached;
}

import type { Span } from '../../report/span';
import { spanOf, type Extent, type SchemaProblem, type Source } from '../source';

/** Something with a name that stands in a `.proto` file. */
export interface Declared {
  readonly source: Source;
  readonly name: string;
  readonly nameAt: Extent;
  readonly extent: Extent;
}

export interface Numbered extends Declared {
  readonly number: number;
  readonly numberAt: Extent;
}

export interface Word extends Extent {
  readonly text: string;
}

export type Label = 'optional' | 'required' | 'repeated';

export interface Field extends Numbered {
  readonly owner: Message;
  readonly label: Label | undefined;
  /** As written. Of a map, that of its values. */
  readonly type: string;
  /** The type of a map's keys. */
  readonly key: string | undefined;
  /** The label and the type together. */
  readonly typeAt: Extent;
  readonly oneof: Declared | undefined;
  readonly jsonName: Word | undefined;
  readonly default: Word | undefined;
  /** The options, with their square brackets. */
  readonly optionsAt: Extent | undefined;
}

export interface NumberRange {
  readonly from: number;
  readonly to: number;
}

interface Scope extends Declared {
  /** Without the package, such as `Order.Line`. */
  readonly localName: string;
  readonly braces: Extent;
  readonly reservedNumbers: readonly NumberRange[];
  readonly reservedNames: readonly string[];
}

export interface Message extends Scope {
  readonly kind: 'message';
  /** Those of its oneofs too. */
  readonly fields: readonly Field[];
  readonly nested: readonly Definition[];
  /** The numbers of its groups and extensions, which the registry does not compare. */
  readonly otherNumbers: readonly NumberRange[];
  readonly isMapEntry: boolean;
}

export interface Enum extends Scope {
  readonly kind: 'enum';
  readonly values: readonly Numbered[];
}

export type Definition = Message | Enum;

export interface ProtoFile {
  readonly source: Source;
  readonly isProto3: boolean;
  readonly package: Word | undefined;
  readonly imports: readonly Word[];
  readonly topLevel: readonly Definition[];
  /** Nested ones too, by local name. */
  readonly definitions: ReadonlyMap<string, Definition>;
  /** The types that its services take and give, as written. */
  readonly rpcTypes: readonly string[];
  /** Its tokens, without layout and comments. */
  readonly content: string;
  readonly problems: readonly SchemaProblem[];
}

/** A type that the registry knows without a file, such as `google.protobuf.Timestamp`. */
export interface BuiltIn {
  readonly kind: 'built-in';
  readonly localName: string;
  readonly isEnum: boolean;
}

/** `unknown` is a name that none of the files at hand defines. */
export type ProtoType = Definition | BuiltIn | { readonly kind: 'scalar' | 'unknown'; readonly localName: string };

export interface ProtoSchema {
  readonly document: ProtoFile;
  /** What the name of a field's type stands for. */
  typeOf(field: Field): ProtoType;
  /** The file that holds a field or a definition. */
  fileOf(part: Declared): ProtoFile;
  imports(): Imports;
}

export interface Imports {
  /** The file itself, and all that it imports, directly or not. */
  readonly files: readonly ProtoFile[];
  /** Some import is not in the workspace, or does not parse. */
  readonly isIncomplete: boolean;
  /** The file's own import that leads back to it. */
  readonly circular: Word | undefined;
}

export const largestNumber = 2 ** 29 - 1;

/** Protobuf keeps these for itself. */
export const forbiddenNumbers: NumberRange = { from: 19_000, to: 19_999 };

export const isAmong = (ranges: readonly NumberRange[], number: number): boolean =>
  ranges.some(({ from, to }) => from <= number && number <= to);

export const placeOf = ({ source, nameAt }: Declared): Span => spanOf(source, nameAt);

export const messagesOf = (file: ProtoFile): Message[] => [...file.definitions.values()].filter(isMessage);

export const isMessage = (type: ProtoType): type is Message => type.kind === 'message';

export const membersIn = (definition: Definition): readonly Numbered[] =>
  definition.kind === 'message' ? definition.fields : definition.values;

/** Of an enum's aliases for one number, the first. */
export const withNumber = <Member extends Numbered>(members: readonly Member[], number: number): Member | undefined =>
  members.find((it) => it.number === number);

export const withName = <Member extends Declared>(members: readonly Member[], name: string): Member | undefined =>
  members.find((it) => it.name === name);

/** The label and the type, on one line. */
export const declaredType = ({ label, key, type }: Field): string =>
  (label ? `${label} ` : '') + (key ? `map<${key}, ${type}>` : type);

/** The name under which protoc maps a field to JSON. */
export const jsonNameOf = ({ jsonName, name }: Field): string =>
  jsonName?.text ?? name.replace(/_+(.?)/g, (_, letter: string) => letter.toUpperCase());

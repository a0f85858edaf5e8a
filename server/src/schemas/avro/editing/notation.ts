import type { Node } from 'jsonc-parser';
import type { Edit } from '../../../report/span';
import type { Source } from '../../source';
import { idlNotation } from '../idl/idl-notation';
import {
  isIdl,
  type AvroType,
  type Field,
  type NamedType,
  type RecordType,
  type Schema,
  type UnionType,
} from '../model';
import { jsonNotation } from './json-notation';

/** New texts for the members of a field or a named type; undefined removes one. */
export interface MemberTexts {
  /** In the notation of the file. */
  readonly name?: string;
  readonly type?: string;
  /** As JSON, which IDL uses for these too. */
  readonly default?: string;
  readonly aliases?: string;
  readonly size?: string;
}

/** Where old text is put back. */
export interface Destination {
  readonly schema: Schema;
  readonly source: Source;
  /** A node on a line with the indentation that the text should have. */
  readonly beside: Node;
  /** What the text replaces, and with it any definitions inside. */
  readonly replacing?: Node;
}

/** How a fix is written down: as JSON, or as IDL. What cannot be done gives no edits. */
export interface Notation {
  spell(name: string): string;
  logicalType(carrier: string, name: string): string;
  setMembers(owner: Field | NamedType, texts: MemberTexts): Edit[];
  /** Gives the field null as its first type, and as its default. */
  makeOptional(field: Field): Edit[];
  moveBranchFirst(union: UnionType, branch: AvroType): Edit[];
  insertFields(record: RecordType, index: number, texts: readonly string[]): Edit;
  /** The text of a field that old records read as null. `type` is in this notation. */
  optionalField(record: RecordType, name: string, type: string): string;
  /** The text of an old field or type, fit for the new file. */
  transplant(part: Field | AvroType, from: Schema, to: Destination): string | undefined;
}

export const notationOf = ({ source }: { readonly source: Source }): Notation =>
  isIdl(source) ? idlNotation : jsonNotation;

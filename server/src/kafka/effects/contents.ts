import type { Cell } from '../../engine/cells';
import type { Call } from '../../engine/extension';
import type { FieldDecl, TypeDecl } from '../../ir/ir';
import type { ProgramIndex } from '../../index/program-index';
import { objectsOf, optionsOf, textOf, type Obj, type Value } from '../../engine/values';
import { flatMap } from '../../support/groups';
import type { Outgoing, Written } from './table';

/** What a call is given, all the way down. */

export interface Labelled extends Written {
  /** The field, parameter or header that holds it. */
  readonly label?: string;
  readonly holder?: Obj;
}

const MAX_CONTENTS = 300;

function writtenIn(cell: Cell | undefined): Written | undefined {
  const value = cell?.read();
  const definitions = cell?.reaching().definitions ?? [];
  return value && { value, at: definitions.length === 1 ? definitions[0]?.valueAt : undefined };
}

export function fieldsOf(holder: Obj): Labelled[] {
  const fields = [];
  for (const [label, cell] of holder.knownFields) {
    const written = writtenIn(cell);
    if (written) fields.push({ value: written.value, at: written.at, label, holder });
  }
  return fields;
}

export const argumentsOf = ({ args, syntax, declared }: Call): Labelled[] =>
  args.map((value, index) => ({
    value,
    at: syntax[index]?.value.at,
    label: syntax[index]?.name ?? declared?.params[index]?.name,
  }));

/** The values, what they hold and what they were computed from, nearest first. */
export function contentsOf(roots: readonly Labelled[]): Labelled[] {
  const found = [...roots];
  const opened = new Set<Obj>();
  for (const { value } of found) {
    if (found.length > MAX_CONTENTS) break;
    for (const object of objectsOf(value)) {
      if (opened.has(object) || object.isService === true || found.length > MAX_CONTENTS) continue;
      opened.add(object);
      found.push(...fieldsOf(object));
      for (const input of object.inputs ?? []) found.push({ value: input });
      for (const element of object.collection?.added.values() ?? []) found.push({ value: element });
    }
  }
  return found;
}

/** Each text that a value may be, with `?` for the parts that the code does not show. */
export function textsOf(value: Value, depth = 0): string[] {
  return optionsOf(value).flatMap((option) => {
    if (option.kind === 'literal') return typeof option.value === 'string' ? option.value : [];
    const isJoined = option.kind === 'object' && option.name === undefined && !option.type && depth < 12;
    const parts = isJoined ? (option.inputs ?? []).map((part) => textsOf(part, depth + 1)[0]) : [];
    return parts.some((part) => part !== undefined) ? parts.map((part) => part ?? '?').join('') : [];
  });
}

/** A class or a constant, however the code names it. */
export function nameOfValue(value: Value): string {
  if (value.kind === 'type') return value.type.name;
  const [object] = objectsOf(value);
  return textOf(value) ?? object?.path ?? object?.type?.name ?? '';
}

export function classOf(object: Obj, index: ProgramIndex): TypeDecl | undefined {
  const file = object.typeFile ?? object.at?.file;
  return object.decl ?? (object.type && file !== undefined ? index.resolve(object.type, file) : undefined);
}

export function declaredFieldsOf(object: Obj, index: ProgramIndex): FieldDecl[] {
  const decl = classOf(object, index);
  return flatMap(decl ? index.lineage(decl) : [], (owner) => owner.fields.filter((field) => !field.isStatic));
}

/** For a client whose record is an object with a member for each of key and value, and the key's type first. */
export function recordInMembers(record: Value | undefined, keyName: string, valueName: string): Outgoing | undefined {
  if (record?.kind !== 'object' || !record.home || record.unseen !== undefined) return undefined;
  return {
    key: writtenIn(record.fields.get(keyName)),
    value: writtenIn(record.fields.get(valueName)),
    keyType: record.type?.args[0],
    builtAt: record.at,
    keyName,
  };
}

import { allocate } from '../../engine/evaluate/construction';
import type { Evaluator } from '../../engine/evaluate/evaluator';
import type { FieldDecl } from '../../ir/ir';
import { addElement, newList } from '../../engine/library/collections';
import { literal, Obj, objectsOf, textOf, type Value } from '../../engine/values';
import { valueOfSettings } from '../../settings/loaded-files';
import type { SettingsNode } from '../../settings/tree';
import { EMBEDDED } from '../../frontends/go/lower-declarations';
import { mapChoice } from '../../engine/choices';
import { converted } from '../../engine/library/value-calls';

/** Fills a struct from settings, by the tags of its fields. */

/** Deeper than any settings go. A struct may point to its own type. */
const MAX_DEPTH = 6;

/** The text under one of these keys of a field's tag: `yaml:"topic,omitempty"`. */
export function tagOf({ annotations = [] }: FieldDecl, ...keys: string[]): Value | undefined {
  const written = annotations.find(({ name }) => keys.includes(name))?.args[0]?.value;
  return written?.kind === 'literal' ? literal(written.value, written.at) : undefined;
}

export const nameInTag = (field: FieldDecl, ...keys: string[]): string | undefined =>
  textOf(tagOf(field, ...keys))?.split(',')[0] || undefined;

/** The keys that lead to a field in a file. An embedded struct adds none, unless its tag does. */
export const keysOf = (path: readonly FieldDecl[], ...tags: string[]): string[] =>
  path.flatMap(
    (field) =>
      nameInTag(field, ...tags) ?? (field.annotations?.some(({ name }) => name === EMBEDDED) ? [] : field.name),
  );

/** Decoders match keys in any case. */
export function valueIn(ev: Evaluator, root: SettingsNode | undefined, keys: readonly string[]): Value | undefined {
  const node = keys.reduce(
    (outer, key) => [...(outer?.children ?? [])].find(([name]) => name.toLowerCase() === key.toLowerCase())?.[1],
    root,
  );
  return node && valueOfSettings(ev, node);
}

/** Text as a field or a getter of this type takes it. */
export function asGoType(ev: Evaluator, value: Value, type: string | undefined): Value {
  const text = textOf(value);
  if (type === 'slice' && text !== undefined && value.kind === 'literal' && value.at) {
    const list = newList(ev, value.at);
    for (const part of text.split(',')) addElement(ev, list, literal(part, value.at), literal(part), value.at);
    return list;
  }
  if (type === 'Duration' && value.kind === 'literal') {
    const [, amount, unit = ''] = /^(\d+)(ms|s|m|h)?$/.exec(String(value.value)) ?? [];
    const length = { ms: 1, s: 1e3, m: 6e4, h: 36e5 }[unit] ?? 1e-6;
    return amount ? literal(Number(amount) * length, value.at) : new Obj({ at: value.at, unseen: 'a duration' });
  }
  return type === 'string' ? value : mapChoice(value, converted);
}

/** `find` gives the value for the fields that lead to one, or nothing to leave it as it is. */
export function bindStruct(
  ev: Evaluator,
  object: Obj,
  find: (path: readonly FieldDecl[], owner: Obj) => Value | undefined,
  outer: readonly FieldDecl[] = [],
): void {
  for (const field of object.decl?.fields ?? []) {
    const { name, type, at } = field;
    const path = [...outer, field];
    const decl = type && ev.index.resolve(type, at.file);
    if (decl && decl.fields.length > 0) {
      const [existing] = objectsOf(ev.cellOf(object, name).read());
      const inner = existing ?? allocate(ev, type, decl, at);
      if (path.length < MAX_DEPTH) bindStruct(ev, inner, find, path);
      if (!existing) ev.writeMember(object, name, inner, { site: field });
      continue;
    }
    const found = find(path, object);
    const value = found && asGoType(ev, found, decl && textOf(found) !== undefined ? 'string' : type?.name);
    if (value) ev.writeMember(object, name, value, { site: field, at });
  }
}

import { bindTypeParams, substitute } from '../../index/program-index';
import type { TypeDecl, TypeRef } from '../../ir/ir';
import { roleOfType } from '../library/table';
import { objectsOf, optionsOf, type Obj, type Value } from '../values';
import type { Evaluator } from './evaluator';

/** Gives an object the behaviour that its type implies. */
export function recognise(ev: Evaluator, object: Obj): Obj {
  const role = roleOfType(ev.dialect.library, object.type);
  if (!object.decl && !object.taint && (role === 'list' || role === 'map' || role === 'queue')) {
    const location = ev.locationAt(object.at ?? object, 'collection');
    object.collection ??= { location, added: new Map(), isQueue: role === 'queue', isKeyed: role === 'map' };
  }
  for (const extension of ev.extensions) extension.recognise?.(object, ev);
  return object;
}

function nameParts({ fields }: Obj, names: readonly (string | undefined)[]): void {
  [...fields.values()].forEach((cell, position) => fields.set(names[position] ?? String(position), cell));
}

/** A value of unknown type takes the one under which the code holds it. */
export function asType(ev: Evaluator, value: Value, declared: TypeRef | undefined): Value {
  if (!declared) return value;
  if (value.kind !== 'object' && !ev.dialect.isDynamic && ev.dialect.library.resultOf(declared)?.name === 'void')
    for (const option of optionsOf(value)) if (option.kind === 'closure') option.isVoid = true;
  for (const object of objectsOf(value)) {
    if (declared.partNames && object.home) nameParts(object, declared.partNames);
    if (object.type ?? object.path) continue;
    object.type = ev.concrete(declared);
    // Finding the declaration parses its file, which waits until a member is asked for.
    object.typeFile = ev.frame.file;
    recognise(ev, object);
  }
  return value;
}

export function declarationOf(ev: Evaluator, object: Obj): Obj['decl'] {
  if (object.typeFile && object.type) object.decl ??= ev.index.resolve(object.type, object.typeFile);
  object.typeFile = undefined;
  return object.decl;
}

/** What `type` stands for, if it is declared as an alias. */
export function meaningOfAlias({ index }: Evaluator, type: TypeRef, decl: TypeDecl | undefined): TypeRef | undefined {
  const [meant] = decl?.isAlias ? decl.bases : [];
  if (!decl || !meant || index.resolve(meant, decl.at.file)?.isAlias) return undefined;
  return substitute(meant, bindTypeParams(decl.typeParams, type.args));
}

/** Finding a declaration parses its file, so this looks only where the language has aliases. */
export function unaliased(ev: Evaluator, type: TypeRef | undefined, file: string): TypeRef | undefined {
  if (!type || !ev.index.modules.module(file)?.mayUseAliases) return type;
  return meaningOfAlias(ev, type, ev.index.resolve(type, file)) ?? type;
}

import type { Span } from '../../report/span';
import { getOrInsert } from '../../support/memo';
import type { Call } from '../extension';
import type { Argument, Entry, ExprOf, FunctionDecl, TypeDecl, TypeRef } from '../../ir/ir';
import { addElement, addElements, newList, writeElement } from '../library/collections';
import { constructInLibrary } from '../library/objects';
import { derivedTaint } from '../taint';
import { holdsCode, isNull, Obj, objectsOf, optionsOf, ready, textOf, type Value } from '../values';
import type { Evaluator } from './evaluator';
import { chooseOverload } from './overloads';
import { recognise, unaliased } from './typing';
import { mapChoice, oneOf } from '../choices';

export function allocate(ev: Evaluator, type: TypeRef | undefined, decl: TypeDecl | undefined, at: Span): Obj {
  const object = new Obj({ type, decl, at, home: ev.region, enclosing: decl?.outer && ev.frame.self });
  if (decl) getOrInsert(ev.instances, decl, () => []).push(object);
  return object;
}

function createFrom(ev: Evaluator, expr: ExprOf<'new'>, callee: Value): Value {
  const args = expr.args.map((arg) => ev.evaluate(arg.value));
  const resolved = mapChoice(callee, (option) => (option.kind === 'object' && option.hiddenCode?.()) || option);
  const options = optionsOf(resolved).filter((option) => !isNull(option));
  const classes = options.filter((option) => option.kind === 'type');
  if (classes.length < 2) return createOne(ev, expr, classes[0] ?? options[0], args);
  const isGuess = resolved.kind === 'choice' && resolved.isGuess;
  return oneOf(
    classes.map((each) => createOne(ev, expr, each, args)),
    isGuess,
  );
}

function createOne(ev: Evaluator, expr: ExprOf<'new'>, made: Value | undefined, args: readonly Value[]): Value {
  const { at, args: syntax } = expr;
  if (made?.kind === 'object' && made.hiddenCode) return made;
  if (made?.kind === 'closure') {
    const self = allocate(ev, undefined, undefined, at);
    return objectsOf(ev.callBack({ ...made, self }, args, at))[0] ?? self;
  }
  const { name = '', args: typeArgs = [] } = expr.type ?? {};
  const [outside] = objectsOf(made);
  const known = made?.kind === 'type' ? made : undefined;
  const type = known?.type ?? { name: (outside?.parent && outside.name) ?? name, from: outside?.module };
  return construct(ev, allocate(ev, { ...type, args: typeArgs }, known?.decl, at), known?.decl, args, syntax, at);
}

/** A class none of whose constructors takes so few arguments is a namesake of the one that is meant. */
function constructible(ev: Evaluator, type: TypeRef, count: number): TypeDecl | undefined {
  const decl = ev.declarationOf(type);
  const constructors = decl?.methods.filter((fn) => fn.isConstructor && !fn.isStatic) ?? [];
  const needsMore = ({ params }: FunctionDecl) =>
    params.filter((each) => !each.fallback && !each.isRest).length > count;
  const isNamesake = !ev.dialect.modules && count > 0 && constructors.length > 0 && constructors.every(needsMore);
  return isNamesake ? undefined : decl;
}

export function create(ev: Evaluator, expr: ExprOf<'new'>, expected: TypeRef | undefined): Value {
  if (expr.callee) return createFrom(ev, expr, ev.evaluate(expr.callee));
  const written = unaliased(ev, expr.type ?? expected, expr.at.file);
  const [original] = objectsOf(expr.from && ev.evaluate(expr.from));
  const type = original?.type ?? (written && ev.concrete(written));
  const object = allocate(ev, type, original?.decl ?? (type && constructible(ev, type, expr.args.length)), expr.at);
  if (original) copyFields(ev, ready(original), object);
  const args = expr.args.map((arg) => ev.evaluate(arg.value));
  const built = original ? object : construct(ev, object, object.decl, args, expr.args, expr.at);
  if (built !== object) return built;
  // What an initializer lists is part of a new value, and is not put aside for later.
  if (object.collection) object.collection.isListed = true;
  initialize(ev, object, expr.entries);
  if (object.collection) object.collection.isListed = undefined;
  return built;
}

export function copyFields(ev: Evaluator, from: Obj, to: Obj): void {
  for (const [name, cell] of from.fields) {
    const { definitions, isSure } = cell.reaching();
    for (const definition of definitions.toReversed()) {
      const holdsHere = definition.region.effective.state === 'open' || (isSure && definition === definitions.at(-1));
      ev.cellOf(to, name).define({
        ...definition,
        region: holdsHere ? ev.region : definition.region,
      });
    }
  }
  to.unseen ??= from.unseen;
  to.taint ??= from.taint;
}

/** Runs the constructor that `decl` has for these arguments, after its base's. */
export function construct(
  ev: Evaluator,
  object: Obj,
  decl: TypeDecl | undefined,
  args: readonly Value[],
  syntax: readonly Argument[],
  at: Span,
  type = object.type,
): Value {
  if (!decl) {
    const call: Call = {
      at,
      name: type?.name ?? '',
      args,
      syntax,
      typeArgs: type?.args ?? [],
      use: 'used',
      module: type?.from,
    };
    return ev.ask((each) => each.construct?.(object, call, ev)) ?? constructInLibrary(ev, recognise(ev, object), call);
  }
  if (decl.kind === 'delegate') {
    const hasMethods = decl.methods.some((fn) => fn.body);
    return mapChoice(args[0] ?? object, (fn) => (hasMethods && fn.kind === 'closure' ? { ...fn, heldAs: decl } : fn));
  }
  const constructors = decl.methods.filter((fn) => fn.isConstructor && !fn.isStatic);
  const fn = chooseOverload(ev, constructors, args, syntax);
  if (fn) ev.invoke(fn, { at, self: object, args, syntax });
  else constructBase(ev, object, decl, ev.dialect.isDynamic ? args : [], ev.dialect.isDynamic ? syntax : [], at);
  if (!fn && args.length > 0) object.taint ??= derivedTaint(args);
  return object;
}

export function constructBase(
  ev: Evaluator,
  object: Obj,
  decl: TypeDecl,
  args: readonly Value[],
  syntax: readonly Argument[],
  at: Span,
): void {
  const [, base] = ev.index.ancestors({ name: decl.name, args: [] }, decl);
  const isCircular = base?.decl && ev.index.lineage(base.decl).includes(decl);
  if (base && base.decl?.kind !== 'interface' && !isCircular)
    construct(ev, object, base.decl, args, syntax, at, base.type);
}

/** The named and spread arguments of a call, as the entries of one map. */
export function namedArguments(
  ev: Evaluator,
  { at, args, syntax = [] }: Pick<Call, 'at' | 'args'> & Partial<Pick<Call, 'syntax'>>,
  takes: (name: string) => boolean = () => true,
): Obj {
  const map = allocate(ev, undefined, undefined, at);
  syntax.forEach(({ name, isNamedSpread, value: written }, position) => {
    const value = args[position];
    if (value && name !== undefined && takes(name))
      ev.writeMember(map, name, value, {
        site: written,
        at: written.at,
        valueAt: written.at,
        keyAt: syntax[position]?.nameAt,
      });
    for (const spread of isNamedSpread ? objectsOf(value) : []) {
      copyFields(ev, ready(spread), map);
      if (!spread.home) map.unseen ??= ev.quote(written.at);
    }
  });
  for (const name of map.fields.keys()) if (!takes(name)) map.fields.delete(name);
  return map;
}

function initialize(ev: Evaluator, object: Obj, entries: readonly Entry[]): void {
  for (const entry of entries) {
    const origin = { site: entry, at: entry.at, keyAt: entry.key?.at, valueAt: entry.value.at };
    const key = entry.key && ev.evaluate(entry.key);
    const name = object.collection ? undefined : textOf(key);
    const expected = name === undefined ? object.type?.args.at(-1) : ev.cellOf(object, name).type;
    const value = ev.evaluate(entry.value, { expected });
    if (name !== undefined) ev.writeMember(object, name, value, origin);
    else if (key) writeElement(ev, object, key, value, origin);
    else if (!entry.isSpread) addElement(ev, object, value, entry, entry.at);
    else if (object.collection && !object.collection.isKeyed) addElements(ev, object, value, entry.at);
    else
      for (const spread of objectsOf(value)) {
        copyFields(ev, spread, object);
        const handlers = spread.taint ? undefined : spread.collection?.element;
        if (handlers && holdsCode(handlers)) writeElement(ev, object, new Obj({ at: entry.at }), handlers, origin);
        if (!spread.home) object.unseen ??= ev.quote(entry.value.at);
      }
  }
}

export function createLiteral(ev: Evaluator, expr: ExprOf<'list' | 'record'>, expected: TypeRef | undefined): Obj {
  const object = expr.kind === 'list' ? newList(ev, expr.at) : allocate(ev, undefined, undefined, expr.at);
  if (object.collection)
    object.collection.isListed = expr.entries.length > 0 && !expr.entries.some((entry) => entry.isSpread);
  if (expr.kind === 'list') object.type = expected && ev.concrete(expected);
  initialize(ev, object, expr.entries);
  return object;
}

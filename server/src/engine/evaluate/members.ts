import type { Span } from '../../report/span';
import { Cell } from '../cells';
import { unwrittenCall } from '../extension';
import { getterName, type FieldDecl, type FunctionDecl, type TypeRef } from '../../ir/ir';
import { summaryOf } from '../../ir/walk';
import { libraryMember } from '../library/members';
import { roleOfType } from '../library/table';
import { substitute, type DeclaredField } from '../../index/program-index';
import { taintOf, type Taint } from '../taint';
import { isNull, literal, nothing, Obj, optionsOf, ready, test, type TypeValue, type Value } from '../values';
import { callExtension } from './calls';
import { codeOfAnyConstant, constantNamesOf, enumConstant, withMember } from './enums';
import type { Evaluator } from './evaluator';
import { typeArgumentsOf } from './invocation';
import { staticsOf } from './names';
import { derived } from './operators';
import { fillRegistry } from './registries';
import { asType, declarationOf } from './typing';
import { mapChoice, oneOf } from '../choices';

export function readMember(ev: Evaluator, target: Value, name: string, at: Span, typeArgs?: readonly TypeRef[]): Value {
  return mapChoice(target, (held) => {
    const option = withMember(ev, held, name);
    if (option.kind === 'object') return objectMember(ev, option, name, at);
    if (option.kind === 'type') return staticMember(ev, option, name, at, typeArgs ?? []);
    return libraryMember(ev, option, name, at) ?? (isNull(option) ? nothing : derived([option], at));
  });
}

function staticMember(
  ev: Evaluator,
  { decl, type }: TypeValue,
  name: string,
  at: Span,
  args: readonly TypeRef[],
): Value {
  if (!decl) return new Obj({ at, name, path: `${type.name}.${name}` });
  if (decl.kind === 'enum') {
    const declared = ev.index.field(decl, name)?.field;
    if (declared?.isEnumConstant) return enumConstant(decl, name, at);
    if (!declared?.isStatic || constantNamesOf(decl).length === 0) return literal(name, at);
  }
  if (!ev.index.field(decl, name) && ev.index.methods(decl, name).length === 0) {
    const nested = { name, args, qualifier: decl.name };
    const nestedDecl = ev.index.resolve(nested, decl.at.file);
    if (nestedDecl) return { kind: 'type', type: nested, decl: nestedDecl };
  }
  return objectMember(ev, staticsOf(ev, decl), name, at);
}

function objectMember(ev: Evaluator, object: Obj, name: string, at: Span): Value {
  const modelled = ready(object).native?.member?.(name, ev, at);
  if (modelled) return modelled;
  const decl = object.taint && !object.home ? object.decl : declarationOf(ev, object);
  const declared = decl && ev.index.field(decl, name);
  if (declared?.field.isEnumConstant) return enumConstant(declared.owner, name, at);
  if (declared?.field.isStatic) return readField(ev, staticsOf(ev, declared.owner), declared, at);
  if (declared) return codeOfAnyConstant(ev, object, name, at) ?? readField(ev, object, declared, at);
  const assigned = object.field(name)?.read();
  if (assigned) return assigned;
  const fns = decl && ev.index.methods(decl, name);
  if (fns?.length) return { kind: 'closure', fns, self: object };
  if (object.path !== undefined && !ev.dialect.modules) {
    const type = { name, args: [], qualifier: object.path };
    const named = ev.declarationOf(type);
    if (named) return { kind: 'type', type, decl: named };
  }
  return (
    ev.ask((each) => each.member?.(object, name, ev, at)) ??
    libraryMember(ev, object, name, at) ??
    callExtension(ev, object, { ...unwrittenCall(getterName(name), at), use: 'used' }) ??
    unseenMember(ev, object, name, at)
  );
}

function partOf(taint: Taint | undefined): Taint | undefined {
  return taint?.facet === 'whole' ? { ...taint, facet: 'part', isItem: false, hasPosition: false } : taint;
}

/** A member that the code does not show. It is the same object each time, so that what is learnt about it is kept. */
function unseenMember(ev: Evaluator, parent: Obj, name: string, at: Span, type?: TypeRef): Value {
  const known = parent.unseenMembers.get(name);
  if (known && (known.taint ?? !parent.taint)) return known;
  const path = parent.path && `${parent.path}.${name}`;
  const member = new Obj({
    at,
    name,
    parent,
    path,
    module: parent.module,
    randomAt: parent.randomAt,
    unseen: ev.quote(at),
    taint: partOf(taintOf(parent)),
  });
  parent.unseenMembers.set(name, member);
  return asType(ev, member, type);
}

/** The cell of an object's field, which starts with the field's initial value. */
export function cellOf(ev: Evaluator, object: Obj, name: string): Cell {
  const known = object.fields.get(name);
  if (known) return known;
  const declared = object.decl && ev.index.field(object.decl, name);
  const typeArgs = declared && typeArgumentsOf(ev, object, declared.owner);
  const type = declared?.field.type && substitute(declared.field.type, typeArgs);
  const cell = new Cell(object.home ?? ev.root, type);
  object.fields.set(name, cell);

  const initial =
    declared && (object.home ?? declared.field.writers === 'nobody') ? declared.field.initial?.() : undefined;
  if (initial && declared) {
    const { file } = declared.field.at;
    const value = ev.earlier(file, () => {
      const frame = ev.newFrame({
        file,
        callContext: ev.frame.callContext,
        owner: declared.owner,
        self: object,
        typeArgs,
      });
      return ev.inFrame(frame, () => asType(ev, ev.evaluate(initial, { expected: type }), type));
    });
    if (value.kind === 'object' && value.collection) value.collection.owner ??= object;
    cell.define({ site: initial, value, region: cell.home, at: declared.field.at, valueAt: initial.at });
  }
  return cell;
}

/** Methods that assign a field and that evaluation has not reached, such as `Start` and `Stop` beside a loop. */
function unreachedWriters(ev: Evaluator, { field, owner }: DeclaredField, object: Obj): FunctionDecl[] {
  if (field.writers === 'nobody' && !field.isStatic) return [];
  const isCalledOnTheWay = (fn: FunctionDecl) =>
    ev.frame.callContext.chain.some((callContext) => callContext.fn && summaryOf(callContext.fn).calls.has(fn.name));
  return ev.index
    .writers(object.decl ?? owner, field.name)
    .filter(
      (fn) =>
        (!fn.isConstructor || fn.isStatic) &&
        !ev.entered.has(fn) &&
        (field.type === undefined || ev.dialect.defaultOf(field.type) !== undefined || !isCalledOnTheWay(fn)),
    );
}

function readField(ev: Evaluator, object: Obj, declared: DeclaredField, at: Span): Value {
  const { field } = declared;
  if (field.getter) return ev.invoke(field.getter, { at, self: object, args: [] });
  const isComputed = field.isStatic && field.initial && !object.field(field.name) && field.initial().kind !== 'literal';
  if (isComputed && !ev.budget.allowsInitializer) return unseenMember(ev, object, field.name, at, field.type);
  const cell = cellOf(ev, object, field.name);
  if (object.home && !object.taint)
    fillRegistry(ev, cell, { name: field.name, file: field.at.file, owner: declared.owner, holder: object }, at);
  const unseen = () => unseenMember(ev, object, field.name, at, cell.type);
  const isOpen = !object.home || (object.unseen !== undefined && field.writers === 'anyone');
  if (isOpen) return (object.home && isInitialOnly(cell, field) ? undefined : cell.read()) ?? unseen();

  const fallback = cell.type && ev.dialect.defaultOf(cell.type);
  const isUnset = () => optionsOf(cell.read() ?? nothing).every(isNull);
  const isConstant = optionsOf(cell.read() ?? nothing).every((option) => option.kind === 'literal');
  // A flag such as `volatile boolean running` may change between any two reads.
  const isFlag =
    field.isVolatile && typeof fallback === 'boolean' && cell.reaching().definitions.every(({ at }) => at === field.at);
  if (isFlag) return test({ is: 'unknown' });
  const writers = isConstant && !object.taint ? unreachedWriters(ev, declared, object) : [];
  if (writers.length > 0 && (fallback === undefined || field.writers === 'nobody') && isUnset()) {
    for (const fn of writers)
      ev.earlier(fn.at.file, () => ev.invoke(fn, { at: fn.at, self: object, args: ev.suppliedArguments(fn, object) }));
  } else if (writers.length > 0) {
    // What this very path has just assigned is known; only the value from before may have been changed elsewhere.
    const { definitions, isSure } = cell.reaching();
    const [recent, oldest] = isSure ? [definitions.slice(0, -1), definitions.at(-1)] : [definitions, undefined];
    const value = oneOf([oldest?.value ?? literal(fallback ?? null), unseen()]);
    return recent.length > 0
      ? { kind: 'choice', gate: cell, options: [...recent, { site: oldest?.site ?? cell, value }] }
      : value;
  }

  // Code asks such a field whether a task has been started, or an item has come.
  const held = cell.read();
  if (fallback !== undefined || held?.kind === 'task' || (held?.kind === 'object' && held.taint?.isItem)) {
    const { definitions, isSure } = cell.reaching();
    const unassigned = { site: cell, value: literal(fallback ?? null) };
    if (!isSure && definitions.length > 0) return { kind: 'choice', gate: cell, options: [...definitions, unassigned] };
    return held ?? unassigned.value;
  }
  const isAssigned = () =>
    ev.index.writers(object.decl ?? declared.owner, field.name).length > 0 ||
    ev.index
      .lineage(object.decl ?? declared.owner)
      .some((type) => type.fields.some(({ getter }) => getter && ev.index.assigns(getter, field.name)));
  const mayBeFilledByBase = () =>
    !object.native &&
    cell.type !== undefined &&
    cell.type.args.length > 0 &&
    !roleOfType(ev.dialect.library, cell.type) &&
    declared.owner.bases.some((base) => !ev.index.resolve(base, declared.owner.at.file));
  const isFilledElsewhere =
    ((object.isService === true || mayBeFilledByBase()) && isUnset() && !isAssigned()) ||
    roleOfType(ev.dialect.library, cell.type) === 'delegate';
  return isFilledElsewhere && isUnset() ? unseen() : (cell.read() ?? nothing);
}

/** On an object that unseen code fills, a default says nothing; a collection is still the one that it started as. */
function isInitialOnly(cell: Cell, field: FieldDecl): boolean {
  const value = cell.read();
  return (
    cell.reaching().definitions.every((each) => each.at === field.at) && !(value?.kind === 'object' && value.collection)
  );
}

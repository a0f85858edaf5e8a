import type { Span } from '../../report/span';
import { getOrInsert } from '../../support/memo';
import type { Annotation, FunctionDecl, TypeDecl, TypeRef } from '../../ir/ir';
import { addElement, newList } from '../library/collections';
import { roleOfType } from '../library/table';
import { bindTypeParams, substitute, type Ancestor } from '../../index/program-index';
import { Obj, objectsOf, type TypeValue, type Value } from '../values';
import { allocate, construct } from './construction';
import type { Evaluator } from './evaluator';
import { typeArgumentsOf } from './invocation';
import { meaningOfAlias, recognise } from './typing';
import { oneOf } from '../choices';

/** Objects for parameters that no visible caller passes. */

export const typeKey = (type: TypeRef): string =>
  type.args.length > 0 ? `${type.name}<${type.args.map(typeKey).join(', ')}>` : type.name;

/** Whether two types can be the same, where a name that `isOpen` stands for any type. */
export function canBeSame(first: TypeRef, second: TypeRef, isOpen: (name: string) => boolean): boolean {
  if (isOpen(first.name) || isOpen(second.name)) return true;
  const pairsUp = (arg: TypeRef, index: number) => !second.args[index] || canBeSame(arg, second.args[index], isOpen);
  return first.name === second.name && first.args.every(pairsUp);
}

/** Type parameters that nothing has bound. */
export const openParameters = (ev: Evaluator): string[] => [
  ...(ev.frame.owner?.typeParams ?? []),
  ...(ev.frame.fn?.typeParams ?? []),
];

/**
 * The constructor that is marked for injection, else the widest. One that builds a dependency and passes it on, as in
 * `Reader(Options options) : this(new Consumer(options))`, comes first: the other is there for tests.
 */
function injectedConstructorOf({ dialect }: Evaluator, { methods }: TypeDecl): FunctionDecl | undefined {
  const isMarked = ({ annotations = [] }: FunctionDecl) =>
    annotations.some(({ name }) => dialect.injectionMarks?.includes(name));
  const builds = ({ chain }: FunctionDecl) =>
    chain?.to === 'this' && chain.args.some(({ value }) => value.kind === 'new' || value.kind === 'call');
  const rank = (fn: FunctionDecl) => Number(isMarked(fn)) * 2 + Number(builds(fn) && fn.params.length > 0);
  return methods
    .filter((fn) => fn.isConstructor && !fn.isStatic)
    .sort((a, b) => rank(b) - rank(a) || b.params.length - a.params.length)[0];
}

/** An object whose constructor gets supplied arguments, when it is first used. */
export function service(ev: Evaluator, type: TypeRef, decl: TypeDecl, given: readonly Value[] = []): Obj {
  const object = ev.earlier(decl.at.file, () => allocate(ev, type, decl, decl.at));
  object.isService = true;
  object.construct = () => {
    const fn = injectedConstructorOf(ev, decl);
    ev.earlier(decl.at.file, () =>
      fn
        ? ev.invoke(fn, { at: fn.at, self: object, args: suppliedArguments(ev, fn, object, given) })
        : construct(ev, object, decl, [], [], decl.at),
    );
  };
  return object;
}

/** A stand-in for an object that unseen code builds, and may change afterwards. */
export function standIn(ev: Evaluator, type: TypeRef, decl: TypeDecl, name: string): Obj {
  return Object.assign(service(ev, type, decl), { unseen: name });
}

/** A class, and the type arguments that it has as a subtype of another. */
export interface Subclass {
  readonly type: TypeRef;
  readonly decl: TypeDecl;
}

/** The classes below a type, which is an outside one where `decl` is absent. */
export function subclassesOf(ev: Evaluator, type: TypeRef, decl: TypeDecl | undefined): Subclass[] {
  const open = openParameters(ev);
  return ev.index.subtypes(decl?.name ?? type.name, decl).flatMap((subtype) => {
    const own = { name: subtype.name, args: subtype.typeParams.map((param) => ({ name: param, args: [] })) };
    const isBase = (each: Ancestor) => (decl ? each.decl === decl : each.type.name === type.name);
    const isOpen = (each: string) => open.includes(each) || subtype.typeParams.includes(each);
    const fits = (each: Ancestor) => isBase(each) && canBeSame(each.type, type, isOpen);
    const seenAs = subtype.kind === 'class' ? ev.index.ancestors(own, subtype).find(fits)?.type : undefined;
    const bound = bindTypeParams(seenAs?.args.map((arg) => arg.name) ?? [], type.args);
    return seenAs ? { type: substitute(own, bound), decl: subtype } : [];
  });
}

/** The one object that stands for a class wherever the code does not show which is meant. */
export const sharedStandIn = (ev: Evaluator, { type, decl }: Subclass, name: string): Value =>
  getOrInsert(ev.supplied, `class ${decl.at.file} ${typeKey(type)}`, () => standIn(ev, type, decl, name));

/** The object that a container holds of a class, or else its stand-in. */
export function instanceOf(ev: Evaluator, subclass: Subclass, name: string): Value {
  const { type, decl } = subclass;
  const held = ev.earlier(decl.at.file, () => ev.host.instancesOf(type.name, ev)).find((each) => each.decl === decl);
  return held ?? sharedStandIn(ev, subclass, name);
}

/** `IEnumerable<IHandler>` holds every handler, however they come to be registered. */
function everyImplementation(ev: Evaluator, type: TypeRef, name: string, at: Span): Value | undefined {
  const role = roleOfType(ev.dialect.library, type);
  const element = role === 'list' || role === 'map' ? type.args.at(-1) : undefined;
  const decl = element && ev.frame.fn?.isConstructor ? ev.index.resolve(element, at.file) : undefined;
  const isContract = decl?.kind === 'interface' || decl?.kind === 'abstract';
  const all = element && isContract ? subclassesOf(ev, element, decl) : [];
  if (all.length === 0) return undefined;
  const list = Object.assign(newList(ev, at, { isKeyed: role === 'map' }), { type });
  for (const each of all) addElement(ev, list, sharedStandIn(ev, each, name), each.decl, at);
  return list;
}

/** `Lazy<IHandler>` */
function lazily(ev: Evaluator, type: TypeRef, name: string, at: Span): Value | undefined {
  const [held] = roleOfType(ev.dialect.library, type) === 'lazy' ? type.args : [];
  const member = (asked: string) =>
    held && asked === ev.dialect.library.pair[1] ? supply(ev, held, name, at) : undefined;
  return held && new Obj({ type, at, name, native: { member } });
}

/** With more implementations than this, a call is only followed into them if it is given a record: see `dispatch`. */
export const MAX_EAGER_IMPLEMENTATIONS = 6;

/** By its registration, else its only implementation, else a guess among its implementations. */
export function supply(
  ev: Evaluator,
  type: TypeRef,
  name: string,
  at: Span,
  annotations: readonly Annotation[] = [],
): Value {
  const decl = ev.index.resolve(type, at.file);
  const meant = meaningOfAlias(ev, type, decl);
  if (decl && meant) return supply(ev, meant, name, decl.at, annotations);
  const injected = ev.ask((each) => each.inject?.(type, ev, annotations, name));
  if (injected) return injected;
  const unseen = () => recognise(ev, new Obj({ type, decl, at, name, unseen: name }));
  if (!decl) return everyImplementation(ev, type, name, at) ?? lazily(ev, type, name, at) ?? unseen();
  if (decl.kind === 'enum' || decl.kind === 'delegate') return unseen();

  return getOrInsert(ev.supplied, `${decl.at.file} ${typeKey(type)}`, () => {
    if (decl.kind === 'class') return Object.assign(sharedStandIn(ev, { type, decl }, name), { mayBeSubtype: true });
    const candidates = subclassesOf(ev, type, decl);
    if (candidates.length === 0 || candidates.length > MAX_EAGER_IMPLEMENTATIONS) return unseen();
    return oneOf(
      candidates.map((each) => sharedStandIn(ev, each, name)),
      true,
    );
  });
}

export const isOfType = (ev: Evaluator, type: TypeRef, decl: TypeDecl | undefined, name: string): boolean =>
  ev.index.ancestors(type, decl).some((each) => each.type.name === name);

/** Every class that a type stands for, as a container builds it. An open type such as `IHandler<>` stands for all. */
export function everyInstanceOf(ev: Evaluator, { type, decl }: TypeValue): Value[] {
  const open = { ...type, args: [] };
  const classes = decl?.kind === 'class' ? [{ type, decl }] : subclassesOf(ev, open, decl);
  return classes.map((each) => instanceOf(ev, each, type.name));
}

/** `given` values go to the first parameters that can take them. */
export function suppliedArguments(
  ev: Evaluator,
  fn: FunctionDecl,
  self: Obj | undefined,
  given: readonly Value[] = [],
): Value[] {
  const typeArgs = typeArgumentsOf(ev, self, fn.owner);
  const remaining = [...given];
  return ev.inFrame(
    ev.newFrame({ file: fn.at.file, callContext: ev.frame.callContext, fn, owner: fn.owner, typeArgs }),
    () =>
      fn.params.map(({ type, name, at, annotations, fallback }) => {
        if (!type) return new Obj({ at, name, unseen: name });
        // A container leaves out an optional dependency that nobody registered.
        if (fallback && fn.isConstructor && self?.registeredAt)
          return (
            ev.ask((each) => each.inject?.(ev.concrete(type), ev, annotations ?? [], name)) ?? ev.evaluate(fallback)
          );
        const fits = (value: Value) =>
          value.kind === 'literal'
            ? ev.dialect.accepts(type, value.value)
            : objectsOf(value).some((each) => each.type && isOfType(ev, each.type, each.decl, type.name));
        const position = remaining.findIndex(fits);
        return (
          (position < 0 ? undefined : remaining.splice(position, 1)[0]) ??
          supply(ev, ev.concrete(type), name, at, annotations)
        );
      }),
  );
}

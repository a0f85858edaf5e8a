import { distinctBy } from '../../support/groups';
import { getOrInsert, memoizeWeak } from '../../support/memo';
import { patternOf } from '../../support/patterns';
import type { Call } from '../extension';
import { typeRef, type FunctionDecl, type TypeDecl } from '../../ir/ir';
import { derivedTaint, hasContent } from '../taint';
import { lineageOf, Obj, objectsOf, optionsOf, unresolvedCode, type Value } from '../values';
import { constantsOf } from './enums';
import type { Evaluator } from './evaluator';
import { isProxy } from './hidden-code';
import { instanceOf, sharedStandIn, subclassesOf, supply, type Subclass } from './injection';
import { chooseOverload } from './overloads';
import { isRunning } from './activations';
import { oneOf } from '../choices';

/**
 * Which objects a call may run on, where the code does not show the class of its receiver. If the record picks the
 * receiver, every candidate is in use. Otherwise only one is, and the candidates are a guess.
 */

/** Receivers that are being tried as one of their own candidates. */
const taken = new WeakSet<Obj>();

/** A method that more files than this declare has a name that says nothing, such as `get`. */
const MAX_NAMESAKES = 24;

const isPickedByRecord = (receiver: Obj): boolean =>
  lineageOf(receiver).some((link) => hasContent(link.taint) || link.collection !== undefined);

const methodOf = (ev: Evaluator, decl: TypeDecl, { name, args, syntax }: Call): FunctionDecl | undefined =>
  chooseOverload(ev, ev.index.methods(decl, name), args, syntax);

/** `event.Apply()` works on what the event holds, while `handler.Handle(event)` needs the handler's dependencies. */
function asSubclass(ev: Evaluator, receiver: Obj, subclass: Subclass, { args, name }: Call): Value {
  const { at, taint, unseen } = receiver;
  const isData = hasContent(taint) && !hasContent(derivedTaint(args));
  return isData ? new Obj({ ...subclass, at, taint, unseen }) : instanceOf(ev, subclass, unseen ?? name);
}

function overriders(ev: Evaluator, receiver: Obj, decl: TypeDecl, call: Call): Value[] {
  const inherited = methodOf(ev, decl, call);
  if (decl.kind === 'enum') return inherited && hasContent(derivedTaint(call.args)) ? constantsOf(decl, call.at) : [];
  const overrides = (subclass: Subclass) => {
    const fn = methodOf(ev, subclass.decl, call);
    return fn?.body !== undefined && !fn.isStatic && fn !== inherited;
  };
  const found = subclassesOf(ev, receiver.type ?? typeRef(decl.name), decl).filter(overrides);
  const objects = found.map((subclass) => asSubclass(ev, receiver, subclass, call));
  return objects.length > 0 && inherited?.body ? [receiver, ...objects] : objects;
}

/** A text search for the head of a method. It only says which files to parse. */
const headTests = new Map<string, (text: string) => boolean>();

function headTestOf(name: string): (text: string) => boolean {
  return getOrInsert(headTests, name, () => {
    const head = new RegExp(`(?:^|[{};])[\\w\\s<>,?[\\]]{0,80}?(?<![\\w.])${patternOf(name)}\\s*[(<]`, 'm');
    return (text) => head.test(text);
  });
}

const classesByMethod = memoizeWeak((_: Evaluator) => new Map<string, TypeDecl[]>());

/** The classes that have a method of this name, their own or inherited. */
function classesWith(ev: Evaluator, name: string): TypeDecl[] {
  return getOrInsert(classesByMethod(ev), name, () => {
    const { index } = ev;
    const files = index.filesWith(name).filter((file) => index.modules.passes(file, headTestOf(name)));
    const owners = (files.length > MAX_NAMESAKES ? [] : files.filter((file) => !index.libraryOf(file)))
      .flatMap((file) => index.modules.module(file)?.types ?? [])
      .filter(({ methods }) => methods.some((fn) => fn.name === name && fn.body && !fn.isStatic));
    const classes = owners.flatMap((owner) => (owner.kind === 'class' ? owner : index.subtypes(owner.name, owner)));
    return distinctBy(
      classes.map((decl) => index.whole(decl)).filter(({ kind }) => kind === 'class'),
      (decl) => decl,
    );
  });
}

/** `prisma.order`, where the class of `prisma` has no such member and extends an outside class. */
const isInherited = ({ index }: Evaluator, { parent, name }: Obj): boolean =>
  parent?.decl !== undefined &&
  name !== undefined &&
  !index.field(parent.decl, name) &&
  index.ancestors(typeRef(parent.decl.name), parent.decl).some(({ decl }) => !decl);

/** Nothing says what it is: it has no type, and does not come from an outside module or out of an outside call. */
function isUntyped(ev: Evaluator, receiver: Obj): boolean {
  if (receiver.hiddenCode) return false;
  if (receiver.type) return receiver.type.name === ev.dialect.dynamicType;
  if (receiver.parent !== ev.frame.self && isInherited(ev, receiver)) return false;
  const isOutside = ({ module, path, native, inputs, type, decl, collection, parent }: Obj) =>
    !collection && (module ?? path ?? native ?? (decl ? undefined : type) ?? (parent?.collection ? undefined : inputs));
  return ev.dialect.isDynamic === true && !receiver.home && !lineageOf(receiver).some(isOutside);
}

/** The objects of the workspace that have the called method, with room for the call's arguments. */
export function namesakes(ev: Evaluator, call: Call): Value[] {
  const count = call.args.length;
  const fits = (fn: FunctionDecl | undefined) =>
    fn !== undefined &&
    !isRunning(ev, fn) &&
    (count <= fn.params.length || fn.params.some((param) => param.isRest)) &&
    fn.params.filter((param) => !(param.fallback ?? param.isRest ?? param.isNamedRest)).length <= count;
  return classesWith(ev, call.name)
    .filter((decl) => fits(methodOf(ev, decl, call)))
    .map((decl) => sharedStandIn(ev, { type: typeRef(decl.name), decl }, call.name));
}

function candidatesFor(ev: Evaluator, receiver: Obj, decl: TypeDecl | undefined, call: Call): Value | undefined {
  const isPicked = isPickedByRecord(receiver);
  const fn = decl && methodOf(ev, decl, call);
  if (fn && !fn.body && receiver.type && !receiver.home && !receiver.unseen && !isPicked) {
    const supplied = supply(ev, receiver.type, call.name, call.at);
    if (objectsOf(supplied).some((object) => object.home)) return supplied;
  }
  if (!hasContent(derivedTaint(decl ? [receiver, ...call.args] : call.args))) return undefined;
  const structural = decl?.kind === 'interface' && receiver.type && ev.host.implementationsOf?.(receiver.type, ev);
  if (structural) return oneOf(optionsOf(structural), !isPicked);
  if (decl) {
    const found = overriders(ev, receiver, decl, call);
    return found.length > 0 ? oneOf(found, !isPicked) : undefined;
  }
  const found = isUntyped(ev, receiver) ? namesakes(ev, call) : [];
  // A name alone does not rule out an object from outside the workspace.
  const isOwn = isPicked && receiver.type !== undefined;
  return found.length > 0 ? oneOf(isOwn ? found : [receiver, ...found], !isOwn) : undefined;
}

/** `Orders.place = lenient` puts another function in the place of a method, for every object of the class. */
const isReplaced = (ev: Evaluator, decl: TypeDecl | undefined, { name, args }: Call): boolean =>
  decl !== undefined &&
  ev.statics.get(decl)?.field(name)?.lastValue?.kind === 'closure' &&
  ev.index.methods(decl, name).length > 0 &&
  hasContent(derivedTaint(args));

/** Makes the call on each object that the receiver may be. Undefined where the receiver speaks for itself. */
export function dispatch(
  ev: Evaluator,
  receiver: Obj,
  decl: TypeDecl | undefined,
  call: Call,
  callOn: (candidates: Value) => Value,
): Value | undefined {
  if (isReplaced(ev, decl, call)) return callOn(unresolvedCode(call.at, call.name));
  const isExact = (receiver.home !== undefined && !receiver.mayBeSubtype) || receiver === ev.frame.self;
  if (isExact || receiver.native || receiver.collection || taken.has(receiver) || isProxy(receiver)) return undefined;
  const candidates = candidatesFor(ev, receiver, decl, call);
  if (!candidates) return undefined;
  const objects = objectsOf(candidates).filter((object) => !taken.has(object));
  for (const object of objects) taken.add(object);
  const result = callOn(candidates);
  for (const object of objects) taken.delete(object);
  return result;
}

/** `Handle((dynamic)message)` runs whichever overload takes the class that the message turns out to have. */
export function overloadsAtRunTime(
  ev: Evaluator,
  decl: TypeDecl,
  self: Obj | undefined,
  call: Call,
): Value | undefined {
  const { dynamicType } = ev.dialect;
  const isDynamic = (arg: Value, position: number) => {
    const written = call.syntax[position]?.value;
    const isCast = written?.kind === 'cast' && written.type.name === dynamicType;
    return objectsOf(arg).some(({ home, type }) => !home && (isCast || type?.name === dynamicType));
  };
  if (dynamicType === undefined || !call.args.some(isDynamic)) return undefined;
  const fns = ev.index.methods(decl, call.name).filter((fn) => fn.body && chooseOverload(ev, [fn], call.args));
  const distinct = distinctBy(fns, ({ params }) => params.map(({ type }) => type?.name).join());
  return distinct.length > 1 ? oneOf(distinct.map((fn) => ({ kind: 'closure', fns: [fn], self }))) : undefined;
}

/** A decorator is one of the implementations that it may be given. It does not wrap itself, so only plain ones remain. */
export function withoutDecorators(ev: Evaluator, target: Value, { name }: Call): Value {
  if (target.kind !== 'choice') return target;
  const options = optionsOf(target);
  const isInside = (option: Value) => ev.activations.some(({ fn, self }) => self === option && fn.name === name);
  if (!options.some(isInside)) return target;
  const wraps = ({ bases, methods }: TypeDecl) =>
    methods.some(
      (fn) => fn.isConstructor && fn.params.some(({ type }) => bases.some((base) => base.name === type?.name)),
    );
  const plain = options.filter((each) => !isInside(each) && !(each.kind === 'object' && each.decl && wraps(each.decl)));
  return plain.length > 0 ? oneOf(plain, target.isGuess) : target;
}

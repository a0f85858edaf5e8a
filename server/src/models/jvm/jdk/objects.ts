import type { Evaluator } from '../../../engine/evaluate/evaluator';
import { derived, isPresent, negate, orElse } from '../../../engine/evaluate/operators';
import type { Call } from '../../../engine/extension';
import { libraryMember } from '../../../engine/library/members';
import { anyOf, namesOf } from '../../../engine/library/table';
import { absorb, derivedTaint, hasContent, taintOf } from '../../../engine/taint';
import {
  literal,
  nothing,
  Obj,
  objectsIn,
  objectsOf,
  primitiveOf,
  textOf,
  type Closure,
  type Value,
} from '../../../engine/values';
import type { Span } from '../../../report/span';
import { uncapitalised } from '../../../support/casing';
import { REFERENCE_ARGUMENT } from '../../../frontends/java/lower-closures';
import { isTypeName } from '../../../frontends/java/source';
import { loadingCache } from '../loading-caches';
import { closuresIn } from '../../../engine/contents';

/** Java's ways with objects: functional interfaces, builders, setters, `Optional` and class literals. */

/** The property that a getter or a setter is for. */
export const propertyOf = (method: string): string =>
  uncapitalised(method.replace(/^(?:get|set|is|with)(?=[A-Z])/, ''));

/** The function that an object of a functional interface stands for: a lambda, or a method with one of these names. */
export function functionIn(ev: Evaluator, value: Value | undefined, ...names: string[]): Closure | undefined {
  const methodsOf = (object: Obj) =>
    names
      .filter(
        (name) => object.fields.has(name) || (object.decl && ev.index.methods(object.decl, name).some((fn) => fn.body)),
      )
      .flatMap((name) => (object.at ? ev.readMember(object, name, object.at) : []));
  return value && closuresIn([value, ...objectsOf(value).flatMap(methodsOf)])[0];
}

const staticNames = anyOf('valueOf parse\\w* of from\\w* isNull nonNull is(Not)?Blank hasText max min sum compare');

/** `Order::getId` calls a method of its first argument, unless that method is static. */
function callUnbound(ev: Evaluator, call: Call): Value | undefined {
  const { receiver, name, syntax } = call;
  const [self, ...args] = call.args;
  const written = syntax[0]?.value;
  const isOfType =
    receiver?.kind === 'type' || (receiver?.kind === 'object' && isTypeName(receiver.path ?? '') && !receiver.parent);
  const isReference = written?.kind === 'name' && written.name === REFERENCE_ARGUMENT;
  if (!self || !isOfType || !isReference || staticNames.test(name)) return undefined;
  if (namesOf(receiver).some((owner) => /Utils?$|Helper$/.test(owner))) return undefined;
  return ev.callMember(self, { ...call, args, syntax: syntax.slice(1) });
}

/** Each call on a builder sets a property of what it builds, and none of them is work. */
function builderFor(ev: Evaluator, { at, receiver, args }: Call): Obj {
  // In `OrderPlaced.newBuilder()`, only the receiver tells what is built.
  const inputs = args.length === 0 && receiver ? [receiver] : args;
  const known = receiver?.kind === 'type' ? { type: receiver.type, decl: receiver.decl } : { inputs };
  const built = new Obj({ at, home: ev.region, taint: derivedTaint([receiver, ...args]), ...known });
  const call = ({ name, args, at, syntax }: Call): Value | undefined => {
    if (/^(?:build\w*|register|create|connect|get)$/.test(name)) return loadingCache(args[0], at) ?? built;
    if (/^(?:execute|send|save|call|run)/.test(name)) return undefined;
    // A header or a parameter comes as a name and a value.
    const label = args.length === 2 ? textOf(args[0]) : undefined;
    const value = (args.length === 1 || label ? args.at(-1) : undefined) ?? derived(args, at);
    ev.writeMember(built, label ?? propertyOf(name), value, { site: at, at, valueAt: syntax.at(-1)?.value.at });
    return Object.assign(builder, { taint: built.taint });
  };
  const builder: Obj = new Obj({ at, inputs: [], native: { call } });
  return builder;
}

/** A setter only fills an object, unless that object is a service whose code cannot be seen. */
function fill(call: Call, object: Obj): Value | undefined {
  const isData = (object.home ?? object.taint) !== undefined && !object.isService;
  const isStatement =
    namesOf(object).some((name) => /Statement$|Query$/.test(name)) || object.name?.startsWith('prepare');
  if (!isData && !isStatement) return undefined;
  // A helper fills the message that it wraps.
  const wrapped = object.type?.name.endsWith('Helper') ? objectsOf(object.inputs?.[0]) : [];
  for (const each of [object, ...wrapped]) absorb(each, call.args);
  return object;
}

/** A builder's lambda fills a builder of its own. */
export function builtBy(ev: Evaluator, fn: Closure, at: Span): Value {
  const part = new Obj({ at, home: ev.region, type: { name: 'Builder', args: [] } });
  return derived([ev.callBack(fn, [part], at), part], at);
}

const dataTypes = /(?:Builder|Request|Message|Record|Entity|Document|Put|Get|Point|Event|Spec|Criteria)$/;

/** A chain of calls on a request or a message that the code has just made only fills it in. */
const isFluent = ({ name }: Call, { home, decl, type, collection }: Obj): boolean =>
  home !== undefined &&
  !decl &&
  !collection &&
  dataTypes.test(type?.name ?? '') &&
  !/^(?:get|has|execute|send|save)/.test(name);

/** An `Optional` is the value that it may hold. */
function callOptional(ev: Evaluator, call: Call, receiver: Value): Value | undefined {
  const { name, args, at } = call;
  const [fn, otherwise] = closuresIn(args);
  switch (name) {
    case 'of':
    case 'ofNullable':
      return objectsOf(receiver)[0]?.path === 'Optional' ? args[0] : undefined;
    case 'isPresent':
      return isPresent(receiver);
    case 'orElse':
      return orElse(receiver, () => args[0] ?? nothing);
    case 'orElseGet':
      return orElse(receiver, () => (fn ? ev.callBack(fn, [], at) : nothing));
    case 'orElseThrow':
      return receiver;
    case 'get':
      return args.length === 0 && (receiver.kind === 'literal' || objectsOf(receiver)[0]?.native)
        ? receiver
        : undefined;
    case 'ifPresent':
    case 'ifPresentOrElse': {
      const run = (closure: Closure | undefined, values: Value[]) => () => (
        closure && ev.callBack(closure, values, at),
        true
      );
      ev.branch(isPresent(receiver), run(fn, [receiver]), run(otherwise, []));
      return nothing;
    }
    default:
      return undefined;
  }
}

const millisecondsIn: Record<string, number | undefined> = { MILLISECONDS: 1, SECONDS: 1e3, MINUTES: 6e4, HOURS: 36e5 };
/** A buffer or a stream fills the array that it is given. */
const copiesOut = anyOf('get read readFully');
const measures = anyOf('record recordCallable time observe scoped');

export function callObject(call: Call, ev: Evaluator): Value | undefined {
  const { name, receiver, args, at } = call;
  if (!receiver || call.isOfValue) return undefined;
  // A lambda that evaluation has declined to enter comes back here as a declared call.
  if (receiver.kind === 'closure') return call.declared ? undefined : ev.callValue(receiver, call);
  const unbound = callUnbound(ev, call);
  if (unbound) return unbound;
  if (receiver.kind === 'type' && /^get(?:Canonical|Simple)?Name$/.test(name) && args.length === 0)
    return literal(receiver.type.name, at);
  const [fn] = closuresIn(args);
  if (fn && measures.test(name)) return ev.callBack(fn, [], at);
  if (/^(?:builder|newBuilder|toBuilder|withPayload)$/.test(name)) return builderFor(ev, call);

  const [object] = objectsOf(receiver);
  const owner = object?.path === undefined ? '' : (object.name ?? '');
  const [unit, amount] = [millisecondsIn[owner], primitiveOf(args[0])];
  if (unit && typeof amount === 'number' && (name === 'sleep' || name === 'toMillis')) {
    const length = literal(amount * unit, at);
    return name === 'sleep' ? ev.callLibrary({ ...call, args: [length] }) : length;
  }
  if (owner === 'Objects' && args[0] && /^(?:isNull|nonNull)$/.test(name))
    return name === 'isNull' ? negate(isPresent(args[0])) : isPresent(args[0]);
  if (object && name === 'addBatch' && args.length === 0) return ev.callLibrary({ ...call, args: [object] });
  if (object && /^set[A-Z]/.test(name) && !object.collection) return fill(call, object);
  if (object && args.length > 0 && !fn && isFluent(call, object)) return fill(call, object);
  if (object?.type?.name === 'Builder' && fn && isFluent(call, object))
    return fill({ ...call, args: [builtBy(ev, fn, at)] }, object);
  if (name === 'copyProperties') {
    // Spring and Apache Commons take the source and the target in opposite orders.
    const pair = args.slice(0, 2);
    for (const each of objectsIn(pair)) if (!taintOf(each)) absorb(each, pair);
    return derived(args, at);
  }
  const [array] = objectsOf(args[0]);
  if (call.use === 'dropped' && copiesOut.test(name) && array?.home && hasContent(taintOf(receiver)))
    return (absorb(array, [receiver]), receiver);
  if (object?.home && args.length === 0 && !object.collection && object.fields.has(propertyOf(name)))
    return ev.readMember(object, propertyOf(name), at);
  // A look-up in a part of the item is no work.
  if (name === 'get' && call.use === 'used' && object && !object.collection && hasContent(object.taint))
    return derived([object, ...args], at);
  const target = args.at(-1);
  if (target?.kind === 'type' && taintOf(args[0])) return ev.callLibrary({ ...call, typeArgs: [target.type] });
  return (args.length === 0 ? libraryMember(ev, receiver, name, at) : undefined) ?? callOptional(ev, call, receiver);
}

import type { Evaluator } from '../../engine/evaluate/evaluator';
import { unaliased } from '../../engine/evaluate/typing';
import { variableOf } from '../../engine/evaluate/frame';
import { chooseOverload, positionsOf } from '../../engine/evaluate/overloads';
import type { Call } from '../../engine/extension';
import { roleOfType } from '../../engine/library/table';
import type { FieldDecl, FunctionDecl, TypeDecl, TypeRef } from '../../ir/ir';
import { holdsCode, lineagesOf, nothing, objectsOf, type Value } from '../../engine/values';
import { inScopeOf } from '../jvm/spring/beans';
import { callCollection, keepingElements, makeCollection } from './collections';
import { callCoroutine, CoroutineScope } from './coroutines';
import { callFunction, receiversIn, runOn, scopeFunctions } from './lambdas';
import {
  asInstance,
  declarationsOf,
  enclosingHolder,
  extensionsFor,
  isExtension,
  isImported,
  typeValueOf,
  visibleAs,
} from './lookup';
import { DELEGATE, EXTENSION_FUNCTION } from './marks';
import { openReceiver } from './properties';
import { callResult } from './results';
import { callStandard } from './standard';
import { callStream } from './streams';

/** What a call means, in Kotlin's order: a member, a property that holds a function, an extension, and then the library. */

function fitting(ev: Evaluator, all: readonly FunctionDecl[], { args, syntax }: Call): FunctionDecl | undefined {
  const fns = all.filter((fn) => !isExtension(fn));
  // An override hides its base from the choice, but only the base has the defaults.
  return chooseOverload(ev, fns, args, syntax) ?? fns.find((fn) => chooseOverload(ev, [fn], args, syntax));
}

const methodOf = (ev: Evaluator, target: Value, call: Call): FunctionDecl | undefined =>
  declarationsOf(ev, target)
    .map((decl) => fitting(ev, ev.index.methods(decl, call.name), call))
    .find(Boolean);

const fieldOf = (ev: Evaluator, target: Value, name: string): FieldDecl | undefined =>
  declarationsOf(ev, target).flatMap((decl) => ev.index.field(decl, name)?.field ?? [])[0];

const isModelled = (target: Value, call: Call): boolean => objectsOf(target).some(({ native }) => native?.has?.(call));

/** `block(order)`, where `block` is an `Order.() -> Unit`, and `block()` where the order is an implicit receiver. */
function callHeld(ev: Evaluator, fn: Value, type: TypeRef | undefined, call: Call): Value {
  if (type?.name !== EXTENSION_FUNCTION) return callFunction(ev, fn, call);
  const implicit = receiversIn(ev.frame)[0]?.value ?? ev.frame.self ?? nothing;
  const [receiver = nothing, ...args] = call.args.length === type.args.length ? call.args : [implicit, ...call.args];
  return runOn(ev, call, fn, receiver, args);
}

/** An override may not repeat the defaults of its base, so a call that relies on them is given them by name. */
function withInheritedDefaults(ev: Evaluator, method: FunctionDecl, call: Call): Call {
  const { owner, params, name } = method;
  const positions = positionsOf(method, call.args.length, call.syntax);
  const left = params.filter((param, place) => param.fallback && positions[place] === -1);
  const overrides = (type: TypeDecl) => type.methods.some((fn) => fn.name === name);
  if (left.length === 0 || !owner || !ev.index.subtypes(owner.name, owner).some(overrides)) return call;
  const syntax = left.flatMap((param) => (param.fallback ? { name: param.name, value: param.fallback } : []));
  const args = inScopeOf(ev, method, owner, () => syntax.map(({ value }) => ev.evaluate(value)));
  return { ...call, args: [...call.args, ...args], syntax: [...call.syntax, ...syntax] };
}

/** A method or a function-valued property that the workspace declares on the target. */
function callDeclared(ev: Evaluator, target: Value, call: Call): Value | undefined {
  const method = methodOf(ev, target, call);
  if (method?.body) return ev.callMember(target, withInheritedDefaults(ev, method, call));
  const delegate = fieldOf(ev, target, DELEGATE) && ev.readMember(target, DELEGATE, call.at);
  if (delegate && (method ?? isModelled(delegate, call))) return callOn(ev, delegate, call);
  if (method) return ev.callMember(target, withInheritedDefaults(ev, method, call));
  const field = fieldOf(ev, target, call.name);
  const held = field && ev.readMember(target, call.name, call.at);
  const type = field && unaliased(ev, field.type, field.at.file);
  const isFunction = holdsCode(held) || roleOfType(ev.dialect.library, type) === 'delegate';
  return held && isFunction ? callHeld(ev, held, type, call) : undefined;
}

function callExtension(ev: Evaluator, target: Value, call: Call): Value | undefined {
  const variable = variableOf(ev.frame, call.name);
  const holder = variable ? undefined : enclosingHolder(ev, call.name);
  const type = variable?.type ?? (holder && fieldOf(ev, holder, call.name)?.type);
  const held = variable?.read();
  if (type?.name === EXTENSION_FUNCTION)
    return runOn(ev, call, held ?? (holder && ev.readMember(holder, call.name, call.at)), target, call.args);

  const local = held?.kind === 'closure' && held.fns.every(isExtension) ? [held] : [];
  const at = call.receiverAt ?? call.at;
  const args = [target, ...call.args];
  const syntax = [{ value: { kind: 'unknown', at, parts: [] } } as const, ...call.syntax];
  const found = [...local, ...extensionsFor(ev, call.name, target)].find(({ fns }) =>
    chooseOverload(ev, fns, args, syntax),
  );
  return found && ev.callValue({ ...found, kind: 'closure' }, { ...call, args, syntax });
}

/** A `KStream` has a `map`, a `filter` and a `to` of its own, and so may any other object that a framework models. */
const hasOwnOperators = (target: Value): boolean =>
  lineagesOf(target).some(({ type }) => type?.from?.startsWith('org.apache.kafka.streams')) ||
  objectsOf(target).some(({ native, collection }) => native?.call && !native.has && !collection);

/** The standard library and kotlinx.coroutines. `call.receiver` is absent for a bare call. */
function callKotlin(ev: Evaluator, call: Call): Value | undefined {
  const { receiver, name } = call;
  if (receiver && !scopeFunctions.test(name) && hasOwnOperators(receiver)) return undefined;
  return (
    callResult(ev, call) ??
    callStream(ev, call) ??
    callCoroutine(ev, call) ??
    (receiver ? callCollection(ev, call, receiver) : makeCollection(ev, call)) ??
    callStandard(ev, call)
  );
}

export function callOn(ev: Evaluator, target: Value, call: Call): Value {
  if (isModelled(target, call)) return ev.callMember(target, call);
  const made = { ...call, receiver: target };
  // `Order::total` on a property.
  const isRead = call.args.length === 1 && target.kind === 'type' && fieldOf(ev, target, call.name)?.isStatic === false;
  if (isRead && !methodOf(ev, target, call)) return ev.readMember(call.args[0] ?? nothing, call.name, call.at);
  return (
    callDeclared(ev, target, call) ??
    callExtension(ev, target, call) ??
    callKotlin(ev, made) ??
    keepingElements(ev, made, ev.callMember(target, call))
  );
}

export function callTopLevel(ev: Evaluator, call: Call): Value | undefined {
  for (const { decl, name } of visibleAs(ev, call.name)) {
    const result = callDeclared(ev, asInstance(ev, typeValueOf(decl)), { ...call, name });
    if (result) return result;
  }
  return undefined;
}

/** Undefined for a function of outside code that is imported, or that the class around inherits. */
export function callBare(ev: Evaluator, call: Call): Value | undefined {
  const { name } = call;
  const variable = variableOf(ev.frame, name);
  const held = variable?.read();
  const isLocal = held?.kind === 'closure' ? !held.fns.some(isExtension) : held?.kind === 'choice' && holdsCode(held);
  const type = unaliased(ev, variable?.type, call.at.file);
  if (held && (isLocal || roleOfType(ev.dialect.library, type) === 'delegate')) return callHeld(ev, held, type, call);

  const receivers = receiversIn(ev.frame).map(({ value }) => value);
  const { self } = ev.frame;
  for (const holder of [...receivers, enclosingHolder(ev, name) ?? [], self ?? []].flat()) {
    const result = isModelled(holder, call) ? ev.callMember(holder, call) : callDeclared(ev, holder, call);
    if (result) return result;
  }
  for (const receiver of [...receivers, self ?? []].flat()) {
    const result = callExtension(ev, receiver, call);
    if (result) return result;
  }
  const result = callTopLevel(ev, call) ?? (held && callFunction(ev, held, call)) ?? callKotlin(ev, call);
  if (result) return result;
  const receiver = openReceiver(ev) ?? receivers.find((each) => !CoroutineScope.of(each));
  // An imported function may be an extension of the library's, as `collect` is.
  const ofLibrary = (receiver ?? self) && callKotlin(ev, { ...call, receiver: receiver ?? self });
  return ofLibrary ?? (receiver && !isImported(ev, name) ? ev.callMember(receiver, call) : undefined);
}

import type { Evaluator } from '../../engine/evaluate/evaluator';
import { variableOf } from '../../engine/evaluate/frame';
import { lookUp, staticsOf } from '../../engine/evaluate/names';
import { unwrittenCall, type Call } from '../../engine/extension';
import type { ExprOf } from '../../ir/ir';
import { taintOf } from '../../engine/taint';
import { nothing, objectsOf, test, type Obj, type Value } from '../../engine/values';
import type { Span } from '../../report/span';
import { annotationOf } from '../jvm/annotations';
import { CoroutineScope } from './coroutines';
import { receiversIn } from './lambdas';
import {
  asInstance,
  declarationsOf,
  enclosingHolder,
  extensionsFor,
  isImported,
  typeValueOf,
  visibleAs,
} from './lookup';
import { getterOf, PROPERTY, setterOf } from './marks';
import { standardProperty } from './standard';
import { mapChoice } from '../../engine/choices';

/** Reading and assigning what Kotlin writes as a property, which may be a field, an accessor of Java's or an extension. */

const isOfJava = ({ at }: { readonly at: Span }): boolean => at.file.endsWith('.java');

const hasJavaMethod = (ev: Evaluator, holder: Value, name: string, count: number): boolean =>
  declarationsOf(ev, holder).some((decl) =>
    ev.index.methods(decl, name).some((fn) => isOfJava(fn) && fn.params.length === count),
  );

const declaresProperty = (ev: Evaluator, holder: Value, name: string): boolean =>
  declarationsOf(ev, holder).some((decl) => ev.index.field(decl, name)) || hasJavaMethod(ev, holder, getterOf(name), 0);

/** What a model makes of an accessor of an outside class, as in `factory.containerProperties.ackMode = MANUAL`. */
function askModels(ev: Evaluator, receiver: Obj, call: Call): Value | undefined {
  const made = { ...call, receiver };
  if (receiver.path !== undefined || receiver.collection || taintOf(receiver)) return undefined;
  if (receiver.native) return receiver.native.has?.(made) === false ? undefined : receiver.native.call?.(made, ev);
  return ev.ask((each) => each.call?.(made, ev));
}

/** `while (state.ready)`, where other threads assign `state.ready`. */
const isSharedFlag = (ev: Evaluator, holder: Value, name: string): boolean =>
  !taintOf(holder) &&
  declarationsOf(ev, holder).some((decl) => {
    const field = ev.index.field(decl, name)?.field;
    return field?.writers === 'anyone' && field.type?.name === 'boolean' && !field.getter;
  }) &&
  ev.index.filesWith(`.${name} = `).length > 0;

/** What this very path has assigned is known. The value from before may have been changed elsewhere. */
function unlessJustAssigned(value: Value): Value {
  const unknown = test({ is: 'unknown' });
  if (value.kind !== 'choice' || !value.gate) return unknown;
  const oldest = value.options.at(-1);
  return {
    ...value,
    options: value.options.map((option) => (option === oldest ? { ...option, value: unknown } : option)),
  };
}

export function readProperty(ev: Evaluator, target: Value, name: string, at: Span): Value {
  const getter = { ...unwrittenCall(getterOf(name), at), use: 'used' } as const;
  if (hasJavaMethod(ev, target, getter.name, 0)) return ev.callMember(target, getter);
  if (declaresProperty(ev, target, name)) {
    const value = ev.readMember(target, name, at);
    return isSharedFlag(ev, target, name) ? unlessJustAssigned(value) : value;
  }
  const [extension] = extensionsFor(ev, name, target).filter(({ fns }) => annotationOf(fns[0], PROPERTY));
  if (extension) return ev.callValue({ kind: 'closure', ...extension }, { ...getter, name, args: [target] });
  return mapChoice(target, (option) => {
    // An `object` has been made its instance, but the types that are nested in it belong to its class.
    const [decl] = /^[A-Z]/.test(name) ? declarationsOf(ev, option) : [];
    if (decl) return asInstance(ev, ev.readMember(typeValueOf(decl), name, at));
    const isAsked = option.kind === 'object' && !option.field(name);
    return (
      standardProperty(ev, option, name, at) ??
      (isAsked ? askModels(ev, option, getter) : undefined) ??
      asInstance(ev, ev.readMember(option, name, at))
    );
  });
}

/** The innermost receiver that may have members which the workspace does not declare. */
export const openReceiver = (ev: Evaluator): Value | undefined =>
  receiversIn(ev.frame)
    .map(({ value }) => value)
    .find((value) => !CoroutineScope.of(value) && declarationsOf(ev, value).every(({ bases }) => bases.length > 0));

/** What has the property that a bare name means, and what that calls it. */
function holderOfProperty(
  ev: Evaluator,
  name: string,
  isAssigned: boolean,
): { holder: Value; name: string } | undefined {
  const declaring = receiversIn(ev.frame).find(({ value }) => declaresProperty(ev, value, name));
  if (declaring) return { holder: declaring.value, name };
  const around = enclosingHolder(ev, name) ?? enclosingHolder(ev, getterOf(name));
  const candidates = [
    ...(around ? [{ holder: around, name }] : []),
    ...visibleAs(ev, name).map((found) => ({ holder: asInstance(ev, typeValueOf(found.decl)), name: found.name })),
  ];
  const own = candidates.find((each) => declaresProperty(ev, each.holder, each.name));
  const open = /^[A-Z]/.test(name) || isImported(ev, name) ? undefined : openReceiver(ev);
  // In `apply { groupId = "orders" }`, a `val groupId` of the class around cannot be what is assigned.
  const isConstant = () =>
    own && declarationsOf(ev, own.holder).some((decl) => ev.index.field(decl, own.name)?.field.writers === 'nobody');
  return open && (!own || (isAssigned && !ev.frame.fn?.isConstructor && isConstant())) ? { holder: open, name } : own;
}

export function readName(ev: Evaluator, expr: ExprOf<'name'>): Value | undefined {
  const { name, at } = expr;
  if (variableOf(ev.frame, name)) return undefined;
  const found = holderOfProperty(ev, name, false);
  if (found) return readProperty(ev, found.holder, found.name, at);
  return CoroutineScope.member(name) ?? asInstance(ev, lookUp(ev, expr));
}

/** Undefined for an assignment that means the same as in Java. */
export function writeProperty(ev: Evaluator, expr: ExprOf<'assign'>): Value | undefined {
  const { target, at } = expr;
  if (target.kind !== 'member' && (target.kind !== 'name' || variableOf(ev.frame, target.name))) return undefined;
  const found =
    target.kind === 'member'
      ? { holder: ev.evaluate(target.target), name: target.name }
      : holderOfProperty(ev, target.name, true);
  if (!found || (target.kind === 'name' && found.holder === ev.frame.self)) return undefined;
  const { holder, name } = found;
  const value = ev.evaluate(expr.value);
  // An implicit receiver is written as nothing.
  const receiverAt = target.kind === 'member' ? target.target.at : { ...at, end: at.start };
  const setter = { ...unwrittenCall(setterOf(name), at, [value]), syntax: [{ value: expr.value }], receiverAt };
  if (hasJavaMethod(ev, holder, setter.name, 1)) return ev.callMember(holder, setter);
  const isDeclared = declaresProperty(ev, holder, name);
  // A model that keeps the value itself gives nothing back.
  const rest = objectsOf(holder).filter((each) => isDeclared || askModels(ev, each, setter) !== nothing);
  const statics = holder.kind === 'type' && holder.decl ? [staticsOf(ev, holder.decl)] : [];
  const member = { kind: 'member', at: target.at, target: { kind: 'this', at }, name } as const;
  const origin = { site: expr, at, valueAt: expr.value.at };
  ev.assignTo(target.kind === 'member' ? target : member, value, origin, [...rest, ...statics]);
  return value;
}

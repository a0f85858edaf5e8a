import type { Call } from '../extension';
import { derivedTaint, hasContent } from '../taint';
import { holdsCode, lineageOf, objectsIn, optionsIn, type Obj, type Value } from '../values';
import type { Evaluator } from './evaluator';
import { inModuleScope } from './modules';
import { derived } from './operators';

/** A record that goes to unresolved code of the workspace is a doubt, and never a call that is taken on trust. */

const MAX_STEPS = 3;

/** It is unresolved code, or was read or computed from such. */
function isUnresolved(value: Obj, depth = MAX_STEPS): boolean {
  const sources = depth > 0 && !value.parent ? objectsIn(value.inputs ?? []) : [];
  return (
    lineageOf(value).some(({ hiddenCode }) => hiddenCode && !hiddenCode()) ||
    sources.some((source) => isUnresolved(source, depth - 1))
  );
}

/** Outside code made it of something that `fits`, as in `memoize(handle)` and `compose([log, save])`. */
function isMadeOf(value: Obj, fits: (input: Value) => boolean, depth = MAX_STEPS): boolean {
  const isSource = (input: Value) =>
    fits(input) || (input.kind === 'object' && !input.home && depth > 0 && isMadeOf(input, fits, depth - 1));
  return !value.native && optionsIn(value.inputs ?? []).some(isSource);
}

const isFunctions = (value: Value): boolean =>
  value.kind === 'closure' || (value.kind === 'object' && holdsCode(value.collection?.element));

/** `class Orders extends Guarded(Base)` inherits from whatever that function makes. */
function hasComputedBase(ev: Evaluator, { decl }: Obj): boolean {
  const classes = decl && ev.dialect.isDynamic ? ev.index.lineage(decl) : [];
  return classes.some(({ bases, at }) =>
    bases.some((base) => base.isComputed && inModuleScope(ev, base.name, at)?.kind === 'closure'),
  );
}

function hidesCode(ev: Evaluator, receiver: Obj, { isOfValue, declared, name }: Call): boolean {
  if (isUnresolved(receiver)) return true;
  if (receiver.home) return !isOfValue && !declared && hasComputedBase(ev, receiver);
  const isCalled = isOfValue === true || name === ev.dialect.reflectiveCall;
  return isCalled && isMadeOf(receiver, isFunctions);
}

/** `(Handler) Proxy.newProxyInstance(…, advice)` is none of the workspace's classes, and yet runs its code. */
export const isProxy = (receiver: Obj): boolean =>
  receiver.decl?.kind === 'interface' &&
  !receiver.taint &&
  /proxy/i.test(receiver.name ?? '') &&
  isMadeOf(receiver, (input) => input.kind !== 'type' && holdsCode(input));

export function callHiddenCode(ev: Evaluator, call: Call, callIt: (code: Value) => Value): Value | undefined {
  const { receiver, args, at } = call;
  if (receiver?.kind !== 'object' || receiver.collection) return undefined;
  const code = call.isOfValue ? receiver.hiddenCode?.() : undefined;
  if (code) return callIt(code);
  const taint = derivedTaint(args);
  if (!hasContent(taint) || !(hidesCode(ev, receiver, call) || isProxy(receiver))) return undefined;
  ev.doubt(at, { reason: 'dispatch', subject: ev.quote(at), call, taint });
  ev.noteWork(taint);
  return derived(args, at);
}

import { Cell } from '../../engine/cells';
import type { Evaluator } from '../../engine/evaluate/evaluator';
import type { Frame } from '../../engine/evaluate/frame';
import { declarationOf } from '../../engine/evaluate/typing';
import type { Call } from '../../engine/extension';
import { nothing, objectsOf, type Value } from '../../engine/values';
import { RECEIVER } from './marks';
import { mapChoice } from '../../engine/choices';

/** Calling a function value, and the implicit receivers that `apply { … }`, `launch { … }` and extensions put in scope. */

/** What `this@` calls the receiver of a lambda: the function that the lambda was given to. */
const labels = new WeakMap<Frame, string>();

/** What can be called on any value. */
export const scopeFunctions = /^(?:let|also|run|apply|use|takeIf|takeUnless|runCatching|toString)$/;

export interface Receiver {
  readonly value: Value;
  readonly label?: string;
}

/** Innermost first. The object whose method is running is not among them. */
export function receiversIn(frame: Frame | undefined): Receiver[] {
  if (!frame) return [];
  const value = frame.variables.get(RECEIVER)?.read();
  const outer = receiversIn(frame.captured);
  return value ? [{ value, label: labels.get(frame) ?? frame.fn?.name }, ...outer] : outer;
}

/** Calls a lambda, a function of unseen code, or an object that has `operator fun invoke`. */
export function callFunction(ev: Evaluator, fn: Value, call: Call): Value {
  const isInvokable = objectsOf(fn).some((object) => {
    const decl = declarationOf(ev, object);
    return decl && ev.index.methods(decl, 'invoke').length > 0;
  });
  return isInvokable ? ev.callMember(fn, { ...call, name: 'invoke' }) : ev.callValue(fn, call);
}

/** Runs a function that `call` was given, on behalf of the library. */
export function runGiven(ev: Evaluator, call: Call, fn: Value | undefined, args: readonly Value[] = []): Value {
  if (fn?.kind === 'closure') return ev.callBack(fn, args, call.at);
  const at = call.syntax[call.args.indexOf(fn ?? nothing)]?.value.at ?? call.at;
  const name = ev.quote(at);
  return fn ? callFunction(ev, fn, { ...call, name, args, syntax: [], receiver: undefined, receiverAt: at }) : nothing;
}

/** The same lambda with a receiver, which lies in a frame between its own and the one that it has captured. */
export const withReceiver = (ev: Evaluator, fn: Value, receiver: Value, label: string): Value =>
  mapChoice(fn, (option) => {
    if (option.kind !== 'closure' || !option.captured) return option;
    const cell = new Cell(ev.region);
    cell.define({ site: cell, value: receiver, region: ev.region });
    const captured = { ...option.captured, variables: new Map([[RECEIVER, cell]]), captured: option.captured };
    labels.set(captured, label);
    return { ...option, captured };
  });

/** Runs a function with a receiver. Anything but a lambda takes that as its first argument. */
export function runOn(
  ev: Evaluator,
  call: Call,
  fn: Value | undefined,
  receiver: Value,
  args: readonly Value[] = [],
): Value {
  const isLambda = fn?.kind === 'choice' || (fn?.kind === 'closure' && fn.fns.length === 1);
  if (isLambda) return runGiven(ev, call, withReceiver(ev, fn, receiver, call.name), args);
  return runGiven(ev, call, fn, [receiver, ...args]);
}

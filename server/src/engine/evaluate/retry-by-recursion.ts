import type { Call } from '../extension';
import type { Step } from '../../flow/flow';
import type { Expr, FunctionDecl } from '../../ir/ir';
import { lastName, nodesIn, summaryOf } from '../../ir/walk';
import { primitiveOf } from '../values';
import { countOf, steppedCounter } from './counting';
import type { Evaluator } from './evaluator';
import type { Frame } from './frame';
import { positionsOf } from './overloads';

/**
 * `catch { if (attempt < 3) return save(order, attempt + 1); … }` is a loop. The call steps the parameter and jumps to
 * the start of the function.
 */

/** The amount in `name + 1` or `name - 1`. */
function stepIn(arg: Expr | undefined, name: string): number | undefined {
  if (arg?.kind !== 'binary' || arg.left.kind !== 'name' || arg.left.name !== name) return undefined;
  const amount = arg.right.kind === 'literal' ? arg.right.value : undefined;
  if (typeof amount !== 'number') return undefined;
  return arg.operator === '+' ? amount : arg.operator === '-' ? -amount : undefined;
}

function stepsOf(fn: FunctionDecl, { args, syntax }: Call): (number | undefined)[] {
  const positions = positionsOf(fn, args.length, syntax);
  return fn.params.map(({ name }, index) => stepIn(syntax[positions[index] ?? -1]?.value, name));
}

/** The call is in a catch clause, or it counts and is the last thing that a function which can catch does. */
export function isRetryOfCaller(ev: Evaluator, fn: FunctionDecl, call: Call): boolean {
  if (ev.frame.fn !== fn || (fn.isAsync && call.use === 'dropped')) return false;
  if (ev.frame.catching > 0) return true;
  const nodes = nodesIn(fn.body?.());
  const isThisCall = (value: Expr | undefined) => (value?.kind === 'await' ? value.value : value)?.at === call.at;
  return (
    nodes.some((node) => node.kind === 'return' && isThisCall(node.value)) &&
    (ev.dialect.raisesOnReturn !== undefined || nodes.some(({ kind }) => kind === 'try')) &&
    stepsOf(fn, call).some((by) => by !== undefined)
  );
}

/** `save(order).catch((error) => left > 0 ? retry(left - 1) : log(error))` retries from a callback, which is no loop. */
export function doubtRetryInCallback(ev: Evaluator, fn: FunctionDecl, call: Call): void {
  const { fn: caller, captured } = ev.frame;
  if (!caller || captured?.fn !== fn || stepsOf(fn, call).every((by) => by === undefined)) return;
  const nodes = nodesIn(caller.body?.());
  const canFail = nodes.some((node) => node.kind === 'throw' || lastName(node) === 'reject');
  if (!canFail) ev.doubt(call.at, { reason: 'recursion', subject: fn.name, waitsFor: 'anything' });
}

export function jumpToStart(ev: Evaluator, fn: FunctionDecl, call: Call): void {
  const { frame } = ev;
  stepsOf(fn, call).forEach((by, index) => {
    const param = fn.params[index];
    const cell = param && frame.variables.get(param.name);
    if (!cell || by === undefined) return;
    ev.assign(cell, steppedCounter(cell, by < 0, by, call.at), { site: call.syntax, at: call.at });
  });
  ev.emit({ op: 'jump', label: (frame.nextAttempt ??= {}), at: call.at });
}

/** Tells the paths where the parameters that may count begin. */
function startsOfParameters({ fn, variables }: Frame, mayCount: (name: string) => boolean): Step[] {
  return (fn?.params ?? []).flatMap((param): Step[] => {
    const cell = mayCount(param.name) ? variables.get(param.name) : undefined;
    const value = cell?.read();
    const isNumber =
      value?.kind === 'object'
        ? !(value.taint ?? value.home ?? value.isCaughtFailure)
        : typeof primitiveOf(value) === 'number';
    return cell && value && isNumber ? [{ op: 'set', cell, site: param, ...countOf(value), isReset: true }] : [];
  });
}

/** Evaluates a function's body. If it retries itself, that pass was the first pass of a loop. */
export function withRetries(ev: Evaluator, fn: FunctionDecl, run: () => void): void {
  const { frame, region, steps } = ev;
  const { assigns, calls } = summaryOf(fn);
  steps.push(...startsOfParameters(frame, (name) => assigns.has(name) || calls.has(fn.name)));
  const length = steps.length;
  run();
  const label = frame.nextAttempt;
  if (!label) return;
  steps.length = length;
  for (; ev.region !== region && ev.region.parent; ev.region = ev.region.parent) ev.region.state = 'closed';
  const attempt: Step[] = [...ev.capture(run), { op: 'jump', label: frame.result, at: fn.at }];
  ev.emit({ op: 'loop', body: [{ op: 'block', label, body: attempt }], at: fn.at, callContext: frame.callContext });
}

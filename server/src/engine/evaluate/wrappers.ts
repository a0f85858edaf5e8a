import type { Span } from '../../report/span';
import { Cell } from '../cells';
import type { Call } from '../extension';
import type { Expr, FunctionDecl } from '../../ir/ir';
import { isNull, Obj, type Closure, type Value } from '../values';
import type { Evaluator } from './evaluator';
import { isRunning } from './activations';

/** Functions that a library makes out of the user's own, and code that a framework puts around a call. */

const PARAMETER_COUNTS = [3, 2, 1, 0];

/** A function value whose body is `run`, as `first.andThen(second)` gives. */
export function madeFunction(ev: Evaluator, at: Span, run: (args: Value[]) => Value): Closure {
  const call = ({ args }: Call) => run(args.slice(0, args.findLastIndex((arg) => !isNull(arg)) + 1));
  const captured = ev.newFrame({ file: at.file, callContext: ev.frame.callContext, distance: ev.frame.distance });
  const body = new Cell(ev.region);
  body.define({ site: at, value: new Obj({ at, native: { call } }), region: ev.region });
  captured.variables.set('the body', body);
  const named = (name: string): Expr => ({ kind: 'name', at, name });
  const overload = (count: number): FunctionDecl => {
    const params = Array.from({ length: count }, (_, index) => ({ at, name: `argument ${index}` }));
    const args = params.map(({ name }) => ({ value: named(name) }));
    const statement = { kind: 'return', at, value: { kind: 'call', at, callee: named('the body'), args } } as const;
    return { at, name: '', params, typeParams: [], isAsync: false, isStatic: false, body: () => statement };
  };
  const fns = PARAMETER_COUNTS.map(overload);
  return { kind: 'closure', fns, captured };
}

/**
 * Runs `inner` inside a method such as a pipeline behaviour or an aspect's advice, which goes on by calling `proceed`.
 * One that is running already has shown what it does with a failure.
 */
export function wrapIn(
  ev: Evaluator,
  wrapper: Closure,
  at: Span,
  argumentsWith: (proceed: () => Value) => Value[],
  inner: () => Value,
): Value {
  if (wrapper.fns.some((fn) => isRunning(ev, fn))) return inner();
  const { frame } = ev;
  const proceed = () => ev.inFrame(frame, inner);
  return ev.callBack(wrapper, argumentsWith(proceed), at);
}

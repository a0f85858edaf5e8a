import type { Evaluator } from '../../engine/evaluate/evaluator';
import type { Call } from '../../engine/extension';
import type { Annotation, Expr, FunctionDecl } from '../../ir/ir';
import { guarded } from '../../engine/library/failures-as-values';
import { iterate } from '../../engine/library/iteration';
import { strategiesOf } from '../../engine/policies/policies';
import { runUnder } from '../../engine/policies/strategies';
import { holdsCode, nothing, Obj, objectsOf, type Value } from '../../engine/values';
import { memoizeWeak } from '../../support/memo';
import { contextOf, isContextManager } from './contexts';
import { closuresIn } from '../../engine/contents';

/** Decorators decide what becomes of a handler's failure: the workspace's own are followed, and retry libraries modelled. */

type Run = () => Value;

const headOf = (ev: Evaluator, decorator: Expr): Value =>
  ev.evaluate(decorator.kind === 'call' ? decorator.callee : decorator);

/** Decorators that give the function back as it is, having put it in some table. */
const registering = memoizeWeak((_: Evaluator) => new Set<Annotation>());

/** Runs the workspace's decorators where a function is defined, so that tables of handlers are filled. */
export function define(ev: Evaluator, call: Call): Value {
  const [defined] = call.args;
  const declaration = defined?.kind === 'type' ? defined.decl : closuresIn(call.args)[0]?.fns[0];
  for (const annotation of declaration?.annotations ?? []) {
    const written = annotation.expression?.();
    if (!defined || !written || closuresIn([headOf(ev, written)]).length === 0) continue;
    const given = { ...call, at: annotation.at, syntax: [], use: 'used' } as const;
    if (ev.callValue(ev.evaluate(written), given) === defined) registering(ev).add(annotation);
  }
  return nothing;
}

/** loguru's `catch` logs a failure and returns, unless it is told otherwise. */
function swallows(head: Value, { name, args }: Annotation): boolean {
  const isTold = args.some((arg) => arg.name === 'reraise' || arg.name === 'onerror');
  return objectsOf(head)[0]?.module === 'loguru' && name === 'catch' && !isTold;
}

function decorate(ev: Evaluator, fn: FunctionDecl, annotation: Annotation, call: Call, run: Run): Value {
  const { at } = annotation;
  const written = annotation.expression?.();
  if (!written || registering(ev).has(annotation)) return run();
  const head = headOf(ev, written);
  let result: Value = nothing;
  if (swallows(head, annotation)) {
    const attempt = () => (result = ev.waitFor(run()));
    const logging = () => (guarded(ev, at, attempt, () => undefined), result);
    return fn.isAsync ? ev.start(call.at, fn.name, 'task', logging) : logging();
  }
  const isPolicy = objectsOf(head).some((each) => strategiesOf(ev, each));
  const strategies = isPolicy ? strategiesOf(ev, ev.evaluate(written)) : undefined;
  if (strategies) {
    const placed = strategies.map((strategy) => ({ ...strategy, at }));
    const retrying = () => runUnder(ev, placed, call.at, () => (fn.isAsync ? ev.waitFor(run()) : run()));
    return fn.isAsync ? ev.start(at, fn.name, 'task', retrying) : retrying();
  }
  let hasRun = false as boolean;
  const inner = new Obj({
    at,
    name: fn.name,
    isAsyncFunction: fn.isAsync,
    native: { call: ({ isOfValue }) => (isOfValue ? ((hasRun = true), run()) : undefined) },
  });
  if (!holdsCode(head)) return run();

  // The wrapper is taken to pass its arguments on as they are.
  const self = fn.owner && !fn.isStatic && call.receiver ? [call.receiver] : [];
  const syntax = [...self.map(() => ({ value: written })), ...call.syntax];
  const steps = ev.capture(() => {
    const decorator = ev.evaluate(written);
    const given = { ...call, at, args: [inner], syntax: [], use: 'used' } as const;
    if (isContextManager(ev, decorator)) {
      const { frame } = ev;
      const body = () => ev.inFrame(frame, () => (result = ev.waitFor(ev.callValue(inner, call))));
      const managed = () => (iterate(ev, contextOf(ev, { ...given, args: [decorator] }), at, body), result);
      result = fn.isAsync ? ev.start(call.at, fn.name, 'task', managed) : managed();
    } else result = ev.callValue(ev.callValue(decorator, given), { ...call, args: [...self, ...call.args], syntax });
  });
  if (!hasRun) return run();
  ev.steps.push(...steps);
  return result;
}

export const decorated = (ev: Evaluator, fn: FunctionDecl, call: Call, run: Run): Value =>
  (fn.annotations ?? []).reduceRight((inner, each) => () => decorate(ev, fn, each, call, inner), run)();

import { callValue } from '../../program/evaluate/calls';
import type { Evaluator } from '../../program/evaluate/evaluator';
import { evaluate } from '../../program/evaluate/expressions';
import { invoke } from '../../program/evaluate/invocation';
import type { Call } from '../../program/extension';
import type { Annotation, Expr, FunctionDecl, Stmt } from '../../program/ir';
import { summaryOf } from '../../program/ir-walk';
import { closuresIn } from '../../program/library/collection-calls';
import { guarded } from '../../program/library/failures-as-values';
import { iterate } from '../../program/library/iteration';
import { anyOf } from '../../program/library/table';
import { waitFor } from '../../program/library/tasks';
import { holdsCode, nothing, Obj, objectsOf, type Value } from '../../program/values';
import { perObject } from '../../support/memo';
import { asStatement, block, constant, declared, named, plainFunction, stepped } from '../ir-builders';
import { contextOf, isContextManager } from './contexts';

/** Decorators decide what becomes of a handler's failure: the workspace's own are followed, and retry libraries modelled. */

type Run = () => Value;

const retryLibraries = anyOf('tenacity backoff retry retrying stamina');
const limits = anyOf('stop stop_max_attempt_number stop_max_delay max_tries max_time tries attempts');

/** The library is told to return after the last attempt, and runs nothing that could keep the record. */
function givesUpQuietly(args: Annotation['args']): boolean {
  const given = (name: string) => args.find((arg) => arg.name === name)?.value;
  const [raises, fallback] = [given('raise_on_giveup'), given('retry_error_callback')];
  if (raises?.kind === 'literal') return raises.value === false && !given('on_giveup');
  return fallback?.kind === 'function' && summaryOf(fallback.fn).calls.size === 0;
}

/** The function that a retry library would have written. With no limit, it never gives up. */
function retrying({ at, args }: Annotation, isAsync: boolean): FunctionDecl {
  const count = named('failures', at);
  const attempt: Expr = { kind: 'call', at, callee: named('attempt', at), args: [] };
  const isSpent: Expr = { kind: 'binary', at, operator: '>=', left: count, right: { kind: 'unknown', at, parts: [] } };
  const givingUp: Stmt[] = [
    asStatement(stepped(count, true, at)),
    {
      kind: 'if',
      at,
      test: isSpent,
      then: givesUpQuietly(args) ? { kind: 'return', at } : asStatement({ kind: 'throw', at }),
    },
  ];
  const recovery = block(args.some(({ name }) => limits.test(name ?? '')) ? givingUp : [], at);
  const round: Stmt = {
    kind: 'try',
    at,
    catches: [{ at, headAt: at, types: [], body: recovery }],
    body: { kind: 'return', at, value: isAsync ? { kind: 'await', at, value: attempt } : attempt },
  };
  const body = block([asStatement(declared('failures', constant(0, at), at)), { kind: 'loop', at, body: round }], at);
  return { ...plainFunction('', [{ at, name: 'attempt' }], at, () => body), isAsync };
}

const headOf = (ev: Evaluator, decorator: Expr): Value =>
  evaluate(ev, decorator.kind === 'call' ? decorator.callee : decorator);

/** Decorators that give the function back as it is, having put it in some table. */
const registering = perObject((_: Evaluator) => new Set<Annotation>());

/** Runs the workspace's decorators where a function is defined, so that tables of handlers are filled. */
export function define(ev: Evaluator, call: Call): Value {
  const [defined] = call.args;
  const declaration = defined?.kind === 'type' ? defined.decl : closuresIn(call.args)[0]?.fns[0];
  for (const annotation of declaration?.annotations ?? []) {
    const written = annotation.expression?.();
    if (!defined || !written || closuresIn([headOf(ev, written)]).length === 0) continue;
    const given = { ...call, at: annotation.at, syntax: [], use: 'used' } as const;
    if (callValue(ev, evaluate(ev, written), given) === defined) registering(ev).add(annotation);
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
    const attempt = () => (result = waitFor(ev, run()));
    const logging = () => (guarded(ev, at, attempt, () => undefined), result);
    return fn.isAsync ? ev.start(call.at, fn.name, 'task', logging) : logging();
  }
  let hasRun = false as boolean;
  const inner = new Obj({
    at,
    name: fn.name,
    isAsyncFunction: fn.isAsync,
    native: { call: ({ isOfValue }) => (isOfValue ? ((hasRun = true), run()) : undefined) },
  });
  if (retryLibraries.test(objectsOf(head)[0]?.module ?? '')) {
    const wrapper = ev.frame.trail.stable(annotation, 'retry', () => retrying(annotation, fn.isAsync));
    return invoke(ev, wrapper, { at: call.at, args: [inner] });
  }
  if (!holdsCode(head)) return run();

  // The wrapper is taken to pass its arguments on as they are.
  const self = fn.owner && !fn.isStatic && call.receiver ? [call.receiver] : [];
  const syntax = [...self.map(() => ({ value: written })), ...call.syntax];
  const steps = ev.capture(() => {
    const decorator = evaluate(ev, written);
    const given = { ...call, at, args: [inner], syntax: [], use: 'used' } as const;
    if (isContextManager(ev, decorator)) {
      const { frame } = ev;
      const body = () => ev.inFrame(frame, () => (result = waitFor(ev, callValue(ev, inner, call))));
      const managed = () => (iterate(ev, contextOf(ev, { ...given, args: [decorator] }), at, body), result);
      result = fn.isAsync ? ev.start(call.at, fn.name, 'task', managed) : managed();
    } else result = callValue(ev, callValue(ev, decorator, given), { ...call, args: [...self, ...call.args], syntax });
  });
  if (!hasRun) return run();
  ev.steps.push(...steps);
  return result;
}

export const decorated = (ev: Evaluator, fn: FunctionDecl, call: Call, run: Run): Value =>
  (fn.annotations ?? []).reduceRight((inner, each) => () => decorate(ev, fn, each, call, inner), run)();

import type { Evaluator } from '../../../engine/evaluate/evaluator';
import type { Call } from '../../../engine/extension';
import type { Annotation, FunctionDecl } from '../../../ir/ir';
import { roleOfType } from '../../../engine/library/table';
import { runUnder, type Strategy } from '../../../engine/policies/strategies';
import { objectsOf, type Obj, type Value } from '../../../engine/values';
import { annotationOf, attributeOf } from '../annotations';

/** The annotations of Spring Retry and Resilience4j, as the strategies that a bean's proxy runs a method under. */

const DEFAULT_ATTEMPTS = 3;

/** Resilience4j's, outermost first. */
const guards = ['Retry', 'CircuitBreaker', 'RateLimiter', 'TimeLimiter', 'Bulkhead'];

type Proxied = Pick<Call, 'at' | 'receiver' | 'args'>;

/** Spring's retry annotations all allow the same number unless they say otherwise. */
export function attemptsIn(annotation: Annotation, attribute: string): number | undefined {
  const limit = attributeOf(annotation, attribute);
  if (!limit) return DEFAULT_ATTEMPTS;
  return limit.kind === 'literal' ? Number(limit.value) || undefined : undefined;
}

const isFailure = ({ type }: FunctionDecl['params'][number]) => /(?:Exception|Throwable|Error)$/.test(type?.name ?? '');

/** A method that takes over is a catch clause for the type of the failure among its parameters. */
function fallbackTo(fn: FunctionDecl, { receiver, args }: Proxied): Strategy {
  const place = fn.params.findIndex(isFailure);
  const type = fn.params[place]?.type;
  return {
    does: 'fallBack',
    at: fn.at,
    handles: type ? [type] : [],
    given: [{ kind: 'closure', fns: [fn], self: objectsOf(receiver)[0] }],
    argumentsFor: (failure: Obj) => (place < 0 ? args : args.toSpliced(place, 0, failure)).slice(0, fn.params.length),
  };
}

const takesAll = ({ handles }: Strategy) =>
  handles.every(({ name }) => /^(?:Throwable|(?:Runtime)?Exception)$/.test(name));

/** The one for the narrowest failure is asked first, so it is innermost. */
const fallbacksTo = (fns: readonly FunctionDecl[], call: Proxied): Strategy[] =>
  fns.map((fn) => fallbackTo(fn, call)).sort((a, b) => Number(takesAll(b)) - Number(takesAll(a)));

function strategiesOn(fn: FunctionDecl, call: Proxied, isRetryEnabled: () => boolean): Strategy[] {
  const methods = fn.owner?.methods ?? [];
  const retry = ({ at }: Annotation, attempts?: number): Strategy => ({
    does: 'retry',
    at,
    attempts,
    handles: [],
    given: [],
  });
  const retryable = annotationOf(fn, 'Retryable');
  if (retryable && isRetryEnabled()) {
    const named = attributeOf(retryable, 'recover');
    const fits = (each: FunctionDecl) =>
      named?.kind === 'literal' ? each.name === named.value : each.returns?.name === fn.returns?.name;
    const recoveries = methods.filter((each) => annotationOf(each, 'Recover') && fits(each));
    const isCounted = !retryable.args.some(({ name }) => name === 'maxAttemptsExpression' || name === 'maxRetries');
    const attempts = isCounted ? attemptsIn(retryable, 'maxAttempts') : undefined;
    return [...fallbacksTo(recoveries, call), retry(retryable, attempts)];
  }
  return guards.flatMap((name) => {
    const guard = annotationOf(fn, name);
    const named = attributeOf(guard, 'fallbackMethod');
    const fallbacks = named?.kind === 'literal' ? methods.filter((each) => each.name === named.value) : [];
    return [...fallbacksTo(fallbacks, call), ...(guard && name === 'Retry' ? [retry(guard)] : [])];
  });
}

/** Runs a bean's method as its proxy does. */
export function underRetryAnnotations(
  ev: Evaluator,
  fn: FunctionDecl,
  call: Proxied,
  isRetryEnabled: () => boolean,
  run: () => Value,
): Value {
  const isBlocking = roleOfType(ev.dialect.library, fn.returns) !== 'task';
  const strategies = fn.annotations?.length && isBlocking ? strategiesOn(fn, call, isRetryEnabled) : [];
  return runUnder(ev, strategies, call.at, run);
}

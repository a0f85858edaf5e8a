import type { Span } from '../../report/span';
import { Cell } from '../cells';
import type { Evaluator } from '../evaluate/evaluator';
import type { TypeRef } from '../../ir/ir';
import { nothing, Obj, type Value } from '../values';

/** Runs `body` as if in a try whose catch, at `at`, runs `recover`. For frameworks and for library combinators. */
export function guarded(
  ev: Evaluator,
  at: Span,
  body: () => void,
  recover: (failure: Obj) => void,
  types: readonly TypeRef[] = [],
  remedy?: string,
): void {
  const attempt = ev.maybe(body);
  const { flow } = ev.maybe(() => {
    recover(new Obj({ at, isCaughtFailure: true }));
  });
  attempt.region.state = 'merged';
  const handler = { at, headAt: at, callContext: ev.frame.callContext, types, body: flow, isImplicit: true };
  ev.emit({ op: 'try', body: attempt.flow, handlers: [{ ...handler, remedy }], cleanup: [] });
}

/** Runs a call that returns its failure instead of raising it: `failure` is null on the paths where it succeeded. */
export function failable(ev: Evaluator, at: Span, run: () => Value): { result: Value; failure: Value } {
  const outcome = new Cell(ev.region);
  const [succeeded, failed] = ['succeeded', 'failed'].map((purpose) =>
    ev.frame.callContext.stable(at, purpose, () => ({})),
  );
  let result: Value = nothing;
  const body = () => {
    result = run();
    ev.assign(outcome, nothing, { site: succeeded ?? at });
  };
  guarded(ev, at, body, (failure) => {
    ev.assign(outcome, failure, { site: failed ?? at });
  });
  return { result, failure: outcome.readAny() ?? nothing };
}

/** Passes on the failure that was caught. The path does not go on. */
export function raiseAgain(ev: Evaluator, at: Span): false {
  ev.emit({ op: 'throw', types: [], rethrows: true, at, callContext: ev.frame.callContext });
  return false;
}

/** What the call at `at` gives, or else what the fallback gives after a failure of one of its types. */
export function withFallback(
  ev: Evaluator,
  at: Span,
  run: () => Value,
  fallback: { readonly at: Span; readonly types: readonly TypeRef[]; give(failure: Obj): Value },
): Value {
  const result = new Cell(ev.region);
  const end = (value: Value, isFailed: boolean) =>
    void ev.assign(result, value, { site: outcomeSite(ev, at, isFailed) });
  guarded(
    ev,
    fallback.at,
    () => end(run(), false),
    (failure) => end(fallback.give(failure), true),
    fallback.types,
  );
  return result.readAny() ?? nothing;
}

/** The site that assigns how a call ended. */
export const outcomeSite = (ev: Evaluator, at: Span, hasFailed: boolean): object =>
  ev.frame.callContext.stable(at, `failed: ${hasFailed}`, () => ({ hasFailed }));

/** Undefined for any other site. */
export const hasFailed = (site: object): boolean | undefined =>
  'hasFailed' in site ? site.hasFailed === true : undefined;

/** Whether a value depends on how some call ended. */
export const tellsOutcome = (value: Value): boolean =>
  value.kind === 'choice' && value.options.some((option) => 'hasFailed' in option.site || tellsOutcome(option.value));

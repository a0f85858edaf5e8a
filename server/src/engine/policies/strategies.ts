import type { Span } from '../../report/span';
import type { Evaluator } from '../evaluate/evaluator';
import { eventsIn, type Flow } from '../../flow/flow';
import type { TypeRef } from '../../ir/ir';
import { guarded, raiseAgain, withFallback } from '../library/failures-as-values';
import { literal, nothing, test, type Obj, type Value } from '../values';
import { closuresIn } from '../contents';

/** What a retry or a fallback does to the code that it runs. Every library's policies come down to these. */

export interface Strategy {
  readonly does: 'retry' | 'fallBack';
  /** Where a finding about it sits, if not at the call that runs it. */
  readonly at?: Span;
  /** Of a retry. Infinity where it never gives up, and undefined where the limit cannot be seen. */
  readonly attempts?: number;
  /** Empty where it handles every failure. */
  readonly handles: readonly TypeRef[];
  /** A predicate lets some of those through. */
  readonly isChoosy?: boolean;
  /** A fallback's value or function comes first. All functions here run after a failure. */
  readonly given: readonly Value[];
  /** The arguments of those functions. Without it, they get the failure alone. */
  readonly argumentsFor?: (failure: Obj) => readonly Value[];
}

const goOn = () => true;

/** Runs the strategy's own callbacks, and gives what the first of them returns. */
function react(ev: Evaluator, { isChoosy, given, argumentsFor }: Strategy, failure: Obj, at: Span): Value {
  if (isChoosy) ev.branch(test({ is: 'unknown' }), goOn, () => raiseAgain(ev, at));
  const args = argumentsFor?.(failure) ?? [failure];
  return closuresIn(given).map((fn) => ev.waitFor(ev.callBack(fn, args, at)))[0] ?? nothing;
}

const touchesItem = (flow: Flow): boolean => eventsIn(flow).some((event) => 'taint' in event && event.taint);

function retrying(ev: Evaluator, strategy: Strategy, at: Span, run: () => Value): Value {
  const { attempts, handles } = strategy;
  let result: Value = nothing;
  const attempt = ev.capture(() => (result = run()));
  if (!touchesItem(attempt) || attempts === 1) return (ev.steps.push(...attempt), result);
  const label = {};
  const giveUpOrGoOn = (failure: Obj) => {
    react(ev, strategy, failure, at);
    const isOver = attempts === Infinity ? literal(false) : test({ is: 'unknown', isComparison: true, attempts });
    ev.branch(isOver, () => raiseAgain(ev, at), goOn);
  };
  const body = ev.capture(() => {
    guarded(ev, strategy.at ?? at, () => ev.steps.push(...attempt, { op: 'jump', label, at }), giveUpOrGoOn, handles);
  });
  ev.emit({ op: 'block', label, body: [{ op: 'loop', body, at, callContext: ev.frame.callContext }] });
  return result;
}

function fallingBack(ev: Evaluator, strategy: Strategy, at: Span, run: () => Value): Value {
  const [first] = strategy.given;
  const give = (failure: Obj) => {
    const answer = react(ev, strategy, failure, at);
    return first?.kind === 'literal' ? first : answer;
  };
  return withFallback(ev, at, run, { at: strategy.at ?? at, types: strategy.handles, give });
}

/** Runs `attempt`, which finishes before it returns, under the strategies. The outermost comes first. */
export const runUnder = (ev: Evaluator, strategies: readonly Strategy[], at: Span, attempt: () => Value): Value =>
  strategies.reduceRight(
    (inner, strategy) => () => (strategy.does === 'retry' ? retrying : fallingBack)(ev, strategy, at, inner),
    attempt,
  )();

import type { Evaluator } from '../../program/evaluate/evaluator';
import { callBack } from '../../program/evaluate/invocation';
import { branch } from '../../program/evaluate/statements';
import type { Call, Native } from '../../program/extension';
import { actsIn, type Flow } from '../../program/flow';
import type { TypeRef } from '../../program/ir';
import { runCallbacks } from '../../program/library/callbacks';
import { callLibrary } from '../../program/library/calls';
import { closuresIn } from '../../program/library/collection-calls';
import { failable, guarded, raiseAgain, withFallback } from '../../program/library/failures-as-values';
import { anyOf } from '../../program/library/table';
import { waitFor } from '../../program/library/tasks';
import { isNull, literal, mapChoice, nothing, Obj, objectsOf, test, type Value } from '../../program/values';
import type { Span } from '../../report/span';
import { library } from './library';

/** Polly's policies and pipelines: what becomes of a failure in the callback that they run. */

interface Strategy {
  readonly does: 'retry' | 'retryForever' | 'fallBack';
  /** Empty where it handles every failure. */
  readonly handles: readonly TypeRef[];
  /** A predicate lets some of those through. */
  readonly isChoosy: boolean;
  /** Among them are the callbacks that it runs after a failure. */
  readonly given: readonly Value[];
}

const clauses = anyOf('(Handle|Or)(Inner)?');
const retries = anyOf('(WaitAnd)?Retry(Async)? AddRetry');
const endlessRetries = anyOf('(WaitAnd)?RetryForever(Async)?');
const fallbacks = anyOf('Fallback(Async)? AddFallback');
const executions = anyOf('Execute(AndCapture)?(Async)?');
const captures = anyOf('ExecuteAndCapture(Async)?');
const builders = anyOf('ResiliencePipelineBuilder PredicateBuilder');

export const pollyConstants: Record<string, Value> = {
  'OutcomeType.Successful': literal('Successful'),
  'OutcomeType.Failure': literal('Failure'),
};

/** Runs the strategy's own callbacks, and gives what the first of them returns. */
function react(ev: Evaluator, { isChoosy, given }: Strategy, failure: Obj, at: Span): Value {
  const goOn = () => true;
  if (isChoosy) branch(ev, test({ is: 'unknown' }), goOn, () => raiseAgain(ev, at));
  return closuresIn(given).map((fn) => waitFor(ev, callBack(ev, fn, [failure], at)))[0] ?? nothing;
}

const touchesItem = (flow: Flow): boolean => actsIn(flow).some((act) => 'taint' in act && act.taint);

function retrying(ev: Evaluator, strategy: Strategy, at: Span, run: () => Value): Value {
  let result: Value = nothing;
  const attempt = ev.capture(() => (result = run()));
  if (!touchesItem(attempt)) return (ev.steps.push(...attempt), result);
  const label = {};
  const giveUpOrGoOn = (failure: Obj) => {
    react(ev, strategy, failure, at);
    const isSpent = strategy.does === 'retry' ? test({ is: 'unknown', isComparison: true }) : literal(false);
    branch(
      ev,
      isSpent,
      () => raiseAgain(ev, at),
      () => true,
    );
  };
  const body = ev.capture(() => {
    guarded(ev, at, () => ev.steps.push(...attempt, { op: 'jump', label, at }), giveUpOrGoOn, strategy.handles);
  });
  ev.emit({ op: 'block', label, body: [{ op: 'loop', body, at, trail: ev.frame.trail }] });
  return result;
}

function fallingBack(ev: Evaluator, strategy: Strategy, at: Span, run: () => Value): Value {
  const [first] = strategy.given;
  const give = (failure: Obj) => {
    const answer = react(ev, strategy, failure, at);
    return first?.kind === 'literal' ? first : answer;
  };
  return withFallback(ev, at, run, { at, types: strategy.handles, give });
}

/** Gives a `PolicyResult`, which holds the failure. */
function capturing(ev: Evaluator, at: Span, run: () => Value): Value {
  const { result, failure } = failable(ev, at, run);
  const members: Record<string, Value | undefined> = {
    Result: result,
    FinalException: failure,
    Outcome: mapChoice(failure, (option) => literal(isNull(option) ? 'Successful' : 'Failure')),
  };
  return new Obj({ at, native: { member: (name) => members[name] } });
}

function execute(ev: Evaluator, call: Call, strategies: readonly Strategy[]): Value {
  const at = call.receiverAt ?? call.at;
  const isAsync = library.asynchronous.test(call.name);
  const once = () => runCallbacks(ev, call, isAsync).at(-1) ?? waitFor(ev, callLibrary(ev, call));
  const wrapped = strategies.reduceRight(
    (inner, strategy) => () => (strategy.does === 'fallBack' ? fallingBack : retrying)(ev, strategy, at, inner),
    once,
  );
  const run = captures.test(call.name) ? () => capturing(ev, at, wrapped) : wrapped;
  // The inner call starts a task under the call's own name, and one name would make the two the same.
  return isAsync ? ev.start(call.at, `${ev.quote(at)}.${call.name}`, 'task', run) : run();
}

/** A policy, a pipeline, or a builder of either. */
class Policy implements Native {
  constructor(
    /** Outermost first. */
    private strategies: readonly Strategy[] = [],
    private readonly clause: Pick<Strategy, 'handles' | 'isChoosy'> = { handles: [], isChoosy: false },
  ) {}

  static in(value: Value | undefined): Policy | undefined {
    const [{ native } = {}, ...others] = objectsOf(value);
    return native instanceof Policy && others.length === 0 ? native : undefined;
  }

  call(call: Call, ev: Evaluator): Value | undefined {
    const { name, args, at, receiver } = call;
    if (executions.test(name)) return execute(ev, call, this.strategies);
    const next = this.after(call);
    // A pipeline's builder changes in place.
    if (name.startsWith('Add')) this.strategies = next.strategies;
    return new Obj({ at, name, inputs: args, parent: objectsOf(receiver)[0], native: next });
  }

  private after({ name, args, typeArgs }: Call): Policy {
    const { strategies, clause } = this;
    if (clauses.test(name)) {
      const isChoosy = clause.isChoosy || args.length > 0;
      return new Policy(strategies, { handles: [...clause.handles, ...typeArgs], isChoosy });
    }
    // One that handles only results lets every exception through.
    if (name.endsWith('Result')) return new Policy(strategies, { ...clause, isChoosy: clause.handles.length === 0 });
    const isRetry = retries.test(name);
    if (!isRetry && !endlessRetries.test(name) && !fallbacks.test(name))
      return new Policy([...strategies, ...args.flatMap((arg) => Policy.in(arg)?.strategies ?? [])]);

    const options = name.startsWith('Add') ? objectsOf(args[0])[0] : undefined;
    const option = (key: string) => options?.field(key)?.read() ?? [];
    const [predicate] = [option('ShouldHandle')].flat();
    const handled = predicate ? (Policy.in(predicate)?.clause ?? { handles: [], isChoosy: true }) : clause;
    const given = options ? ['FallbackAction', 'OnFallback', 'OnRetry'].flatMap(option) : args;
    const does = isRetry ? 'retry' : fallbacks.test(name) ? 'fallBack' : 'retryForever';
    return new Policy([...strategies, { does, ...handled, given }]);
  }
}

export function constructInPolly(object: Obj): Obj | undefined {
  return builders.test(object.type?.name ?? '') ? Object.assign(object, { native: new Policy() }) : undefined;
}

/** Calls on `Policy` itself, and a capture by a policy whose making cannot be seen. */
export function callPolly(call: Call, ev: Evaluator): Value | undefined {
  const isStatic = objectsOf(call.receiver)[0]?.path?.split('.').at(-1) === 'Policy';
  return isStatic || captures.test(call.name) ? new Policy().call(call, ev) : undefined;
}

import { visitSteps, type Flow } from '../../flow/flow';
import type { FunctionDecl } from '../../ir/ir';
import { idOf } from '../../support/ids';
import { memoizeWeak } from '../../support/memo';
import { assuming } from '../assumptions';
import { roleOfType } from '../library/table';
import { taintOf } from '../taint';
import { nothing, primitiveOf, type Obj, type Value } from '../values';
import type { Evaluator } from './evaluator';
import type { Invocation } from './invocation';

/**
 * A framework starts one consumer from many places: at start-up, after a change of workers, from its admin API.
 *
 *     async Task Restart() { await Stop(); feeder.Start(); }
 *
 * Each start holds the whole poll loop, and the same call on the same object shows nothing new.
 */

/** A smaller loop is evaluated again, which keeps it in the flow of each caller. */
const LARGE_LOOP = 5000;

const startedIn = memoizeWeak((_: Evaluator) => new Set<string>());

function keyOfArgument(value: Value): unknown {
  if (value.kind === 'literal') return primitiveOf(value);
  // Whatever comes from outside the workspace, such as a token, is alike.
  return value.kind === 'object' && !value.home && !value.decl && !value.native && !value.collection ? {} : idOf(value);
}

/** `worker.topic = 'refunds'; worker.run()` starts another consumer. */
const settingsOf = ({ knownFields }: Obj): unknown[] =>
  [...knownFields].flatMap(([, { lastValue }]) =>
    lastValue?.kind === 'closure' || (lastValue?.kind === 'literal' && lastValue.value !== null)
      ? [keyOfArgument(lastValue)]
      : [],
  );

function pollsInLoop(flow: Flow): boolean {
  let isFound = false;
  visitSteps(flow, (step, around) => {
    isFound ||= step.op === 'event' && step.kind === 'poll' && around.some(({ op }) => op === 'loop');
  });
  return isFound;
}

/** Makes a call that leads to a poll, unless it only starts a large loop again. */
export function unlessRestart(ev: Evaluator, fn: FunctionDecl, call: Invocation, run: () => Value): Value {
  if (!call.self || !ev.leadingToPoll.has(fn)) return run();
  const key = JSON.stringify([idOf(fn), call.self.id, settingsOf(call.self), call.args.map(keyOfArgument)]);
  const givesTask = fn.isAsync || roleOfType(ev.dialect.library, fn.returns) === 'task';
  if (startedIn(ev).has(key))
    return assuming('restart', givesTask ? { kind: 'task', ids: [], result: nothing } : nothing);
  const [{ spent }, firstStep] = [ev.budget, ev.steps.length];
  const result = run();
  const isLarge = !ev.isFirstPass && ev.budget.spent - spent >= LARGE_LOOP;
  const givesNothing = result === nothing || (givesTask && !taintOf(result) && !fn.returns?.args.length);
  if (isLarge && givesNothing && pollsInLoop(ev.steps.slice(firstStep))) startedIn(ev).add(key);
  return result;
}

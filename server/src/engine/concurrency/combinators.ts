import type { Span } from '../../report/span';
import { contains } from '../../report/span';
import { Cell } from '../cells';
import type { Evaluator } from '../evaluate/evaluator';
import type { Call } from '../extension';
import { eventsIn, flowsIn, type Flow } from '../../flow/flow';
import type { Expr } from '../../ir/ir';
import { lastName, nodesIn } from '../../ir/walk';
import { addElement, newList } from '../library/collections';
import { derivedTaint, type Taint } from '../taint';
import { isSignal, nothing, Obj, type Task, type Value } from '../values';
import { byOutcome, isResultIgnored, join, timeOut } from './waits';
import { collectionIn, tasksIn } from '../contents';

/** Waiting for several tasks: for the first to end, or for all of them with their outcomes as values. */

const idsOf = (tasks: readonly Task[]) => tasks.flatMap(({ ids }) => ids);

/** `tasks.Count > 0`, `tasks.Any()`, `!tasks.isEmpty()` or plain `tasks`, where `tasks.Count >= 10` only throttles. */
function asksIfAnyLeft(test: Expr, name: string | undefined): boolean {
  const nodes = nodesIn(test);
  const isLimit = (node: (typeof nodes)[number]) =>
    node.kind === 'binary' && !(node.right.kind === 'literal' && node.right.value === 0);
  return nodes.some((node) => lastName(node) === name) && !nodes.some(isLimit);
}

/** The call is in a loop that goes on until it has seen every task of the list end. */
export function emptiesList(ev: Evaluator, { at, syntax: [list] }: Call): boolean {
  const loop = nodesIn(ev.frame.fn?.body?.()).findLast((node) => node.kind === 'loop' && contains(node.at, at));
  const name = list && nodesIn(list.value).map(lastName).findLast(Boolean);
  return loop?.kind === 'loop' && loop.test !== undefined && name !== undefined && asksIfAnyLeft(loop.test, name);
}

const throws = (flow: Flow): boolean => flow.some((step) => step.op === 'throw' || flowsIn(step).some(throws));

/** A timer that ends by rejecting. */
function isFailingTimer({ ids }: Task): boolean {
  const flow = ids.flatMap(({ body = [] }) => body);
  const events = eventsIn(flow);
  const fails = throws(flow) || events.some((event) => event.kind === 'signal' && event.does === 'fail');
  return fails && events.every((event) => event.kind === 'log' || !('taint' in event && event.taint));
}

/** Ends when one of the tasks among `given` does, and gives what `won` makes of that one. The others run on. */
function firstOf(ev: Evaluator, call: Call, given: readonly Value[], won: (winner: Task) => Value): Value {
  const all = given.flatMap(tasksIn);
  const list = collectionIn(given[0])?.collection;
  if (list && emptiesList(ev, call)) {
    const result = won({ kind: 'task', ids: idsOf(all), result: new Obj({ at: call.at }), taint: derivedTaint(all) });
    ev.emitEvent('hold', call.at, { location: list.location, replaces: true });
    return result;
  }
  // A list that the code has filled holds the tasks of other records too.
  const another: Task[] = list && !list.isListed ? [{ kind: 'task', ids: [], result: new Obj({ at: call.at }) }] : [];
  const entrants = [...all, ...another];
  const result = new Cell(ev.region);
  const winning = (winner: Task, place: number) => () => {
    const isTimer =
      !winner.taint && !another.includes(winner) && !winner.ids.some((id) => isSignal(id) && id.isFromWork);
    if (isFailingTimer(winner)) return timeOut(ev, idsOf(all), call.at);
    if (isTimer && !isResultIgnored(ev, call)) join(ev, idsOf(entrants.filter((other) => other !== winner)), 'timeout');
    ev.assign(result, won(winner), { site: ev.frame.callContext.stable(call.at, `winner ${place}`, () => ({})) });
    return true;
  };
  ev.emit({ op: 'either', options: ev.alternatives(entrants.map(winning)).flows });
  return result.readAny() ?? nothing;
}

const racing =
  (won: (ev: Evaluator, winner: Task, call: Call) => Value) =>
  (ev: Evaluator, call: Call): Value | undefined =>
    call.args.some((arg) => tasksIn(arg).length > 0)
      ? ev.start(call.at, call.name, 'task', () => firstOf(ev, call, call.args, (winner) => won(ev, winner, call)))
      : undefined;

/** Outlasts the tasks, and gives a list of what `describe` makes of each one's result or failure. */
export function outcomesOf(
  ev: Evaluator,
  given: readonly Value[],
  at: Span,
  describe: (outcome: Obj, hasFailed: boolean, taint: Taint | undefined) => Value,
): Value {
  const ids = idsOf(given.flatMap(tasksIn));
  const from = derivedTaint(given);
  const taint = from && ({ ...from, facet: 'part', isOutcome: true } as const);
  join(ev, ids, 'outlast');
  const outcomes = newList(ev, at);
  const make = (hasFailed: boolean) =>
    describe(new Obj({ at, taint, isCaughtFailure: hasFailed || undefined }), hasFailed, taint);
  addElement(ev, outcomes, byOutcome(ev, ids, at, make), at, at);
  return outcomes;
}

export const combinatorModels = {
  /** It ends as the first task does, with that one's result or failure. */
  races: racing((ev, winner, { at, args }) => {
    const result = ev.waitFor(winner);
    // Where the timer gives nothing, unseen work gives a value by which the code can tell the two apart.
    const isTimerMarked = args.flatMap(tasksIn).some((task) => !task.taint && task.result !== nothing);
    return result === nothing && winner.taint && !isTimerMarked ? new Obj({ at, taint: winner.taint }) : result;
  }),
  /** It gives the first task to end, and raises nothing. */
  givesFirst: racing((ev, winner) => (join(ev, winner.ids, 'outlast'), winner)),
};

import { addTo } from '../../support/groups';
import type { Evaluator } from '../evaluate/evaluator';
import type { Call } from '../extension';
import { eventsIn, type Flow } from '../../flow/flow';
import type { FunctionDecl, StmtOf } from '../../ir/ir';
import { lastName, nodesIn, summaryOf } from '../../ir/walk';
import { derivedTaint, hasContent } from '../taint';
import { lineagesOf, objectsIn, objectsOf, type Activity, type Obj } from '../values';
import { dropLoggingContinuations } from './logging-continuations';
import { tasksIn } from '../contents';

/** A call that has no model may be the wait for a task: if it is given that task, or an object that the task uses. */

const usersOf = new WeakMap<Evaluator, Map<Obj, Set<Activity>>>();

/** After `await store.Load()` nothing of that call is left to wait for. */
function unfinishedAmong(users = new Set<Activity>()): Activity[] {
  for (const each of users) if (each.isAwaitedAtOnce) users.delete(each);
  return [...users];
}

export function doubtIfMayWait(ev: Evaluator, call: Call): void {
  const users = usersOf.get(ev) ?? new Map<Obj, Set<Activity>>();
  usersOf.set(ev, users);
  const operands = call.receiver ? [call.receiver, ...call.args] : call.args;
  // `{pool.submit(…): order}` keeps its tasks as keys.
  const keys = objectsIn(operands).flatMap(({ collection }) => collection?.key ?? []);
  const given = [...operands, ...keys].flatMap(tasksIn).flatMap(({ ids }) => ids);
  dropLoggingContinuations(given);
  // `store.IndexAsync(record)` is more work, where `store.Drain()` may wait for the earlier.
  const shared = hasContent(derivedTaint(call.args)) ? [] : objectsIn(operands);
  const using = shared.flatMap((object) => unfinishedAmong(users.get(object)));
  const waitsFor = [...given, ...using.filter((each) => !ev.activities.includes(each))];
  if (waitsFor.length > 0) {
    const behaviour = ev.ask((each) => each.behaviourOf?.(call, ev));
    if (!behaviour) ev.doubt(call.at, { reason: 'wait', subject: call.name, call, waitsFor });
    else if (behaviour !== 'starts-callback') ev.emit({ op: 'join', ids: waitsFor, how: 'wait' });
  }
  // `jobs.all_tasks_done.wait_for(…)` is a way to wait on a signal that no row describes.
  else if (lineagesOf(call.receiver).some(({ signal }) => signal?.isFromWork === true || signal?.kind === 'counter'))
    ev.doubt(call.at, { reason: 'wait', subject: call.name, call, waitsFor: 'anything' });
  for (const object of objectsOf(call.receiver)) for (const activity of ev.activities) addTo(users, object, activity);
}

/** `while (inFlight.get() > 0) Thread.sleep(10);`: a loop that only idles, on a variable that running tasks use. */
export function doubtIfSpinWait(ev: Evaluator, { test }: StmtOf<'loop'>, body: Flow): void {
  const isIdle = eventsIn(body).every((event) => event.kind === 'wait' || (event.kind === 'call' && !event.taint));
  if (!test || !ev.hasPolled || !isIdle) return;
  const asked = nodesIn(test).flatMap((node) => (node.kind === 'call' ? [] : (lastName(node) ?? [])));
  const called = nodesIn(test).flatMap((node) => (node.kind === 'call' ? (lastName(node.callee) ?? []) : []));
  const uses = (fn: FunctionDecl) => asked.some((name) => !called.includes(name) && summaryOf(fn).mentions.has(name));
  const waitsFor = [...ev.started].filter(
    (each) => !ev.activities.includes(each) && [...(each.entered ?? [])].some(uses),
  );
  if (waitsFor.length > 0) ev.doubt(test.at, { reason: 'wait', subject: ev.quote(test.at), waitsFor });
}

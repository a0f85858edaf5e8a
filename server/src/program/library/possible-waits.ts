import { addTo } from '../../support/groups';
import type { Evaluator } from '../evaluate/evaluator';
import type { Call } from '../extension';
import { derivedTaint, hasContent } from '../taint';
import { objectsIn, objectsOf, type Activity, type Obj } from '../values';
import { tasksIn } from './tasks';

/** A call that has no model may be the wait for a task: if it is given that task, or an object that the task uses. */

const usersOf = new WeakMap<Evaluator, Map<Obj, Set<Activity>>>();

export function doubtIfMayWait(ev: Evaluator, call: Call): void {
  const users = usersOf.get(ev) ?? new Map<Obj, Set<Activity>>();
  usersOf.set(ev, users);
  const operands = call.receiver ? [call.receiver, ...call.args] : call.args;
  const given = operands.flatMap(tasksIn).flatMap(({ ids }) => ids);
  // `store.IndexAsync(record)` is more work, where `store.Drain()` may wait for the earlier.
  const shared = hasContent(derivedTaint(call.args)) ? [] : objectsIn(operands);
  const using = shared.flatMap((object) => [...(users.get(object) ?? [])]);
  const waitsFor = [...given, ...using.filter((each) => !ev.activities.includes(each))];
  if (waitsFor.length > 0) {
    const behaviour = ev.ask((each) => each.behaviourOf?.(call, ev));
    if (!behaviour) ev.doubt(call.at, { reason: 'wait', subject: call.name, call, waitsFor });
    else if (behaviour !== 'starts-callback') ev.emit({ op: 'join', ids: waitsFor, how: 'wait' });
  }
  for (const object of objectsOf(call.receiver)) for (const activity of ev.activities) addTo(users, object, activity);
}

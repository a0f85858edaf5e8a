import { startedBy } from '../../engine/concurrency/pools';
import type { Evaluator } from '../../engine/evaluate/evaluator';
import type { Call } from '../../engine/extension';
import { eventsIn, joinedIn, repeats, type Flow } from '../../flow/flow';
import { lastName } from '../../ir/walk';
import { anyOf } from '../../engine/library/table';
import { isSignal, nothing, objectsOf, test, type Activity, type Value } from '../../engine/values';
import type { Span } from '../../report/span';
import { fallibleResults } from './errors';
import { closuresIn } from '../../engine/contents';

/** Goroutines, and the groups and pools that start them. */

export const currentGoroutine = (ev: Evaluator): Activity | undefined => ev.activities.at(-1);

/** Says what follows for any code that waits for the running goroutine. */
export function onceAwaited(ev: Evaluator, consequence: () => void): void {
  for (const activity of ev.activities) (activity.onceAwaited ??= []).push(consequence);
}

/** It works on a record that it was given, rather than on those that it takes; or it only waits for others that do. */
function isShortWork(flow: Flow): boolean {
  const events = eventsIn(flow);
  const isWorker = events.some(({ kind }) => kind === 'poll' || kind === 'take');
  const waitsForGroup = [...joinedIn(flow)].some((id) =>
    isSignal(id) ? id.kind === 'counter' || id.isFromWork : 'startedAs' in id,
  );
  return !isWorker && (waitsForGroup || events.some((event) => 'taint' in event && event.taint !== undefined));
}

/** The element of the innermost `range` that is being evaluated. */
const rangeElements = new WeakMap<Evaluator, Value>();

export function withElement(ev: Evaluator, element: Value, run: () => void): void {
  const outer = rangeElements.get(ev) ?? nothing;
  rangeElements.set(ev, element);
  run();
  rangeElements.set(ev, outer);
}

/** Each round of a `range` has its own copy of whatever an earlier loop built for its element. */
function renewElement(ev: Evaluator, value: Value | undefined, at: Span, depth = 0): void {
  for (const { native, home, fields } of depth > 2 ? [] : objectsOf(value)) {
    if (home?.effective.state === 'closed') native?.renew?.(ev, at);
    for (const cell of native ? [] : fields.values()) renewElement(ev, cell.read(), at, depth + 1);
  }
}

/** A loop that empties a shared buffer is often started before the code that fills it has been evaluated. */
function revisitLater(ev: Evaluator, flow: Flow, at: Span, run: () => void): void {
  const worksOnRecords = (steps: Flow) =>
    eventsIn(steps).some((event) => event.kind === 'poll' || ('taint' in event && event.taint));
  if (ev.isFirstPass || !repeats(flow) || worksOnRecords(flow)) return;
  const { frame } = ev;
  const again = () => {
    const later = ev.inFrame(frame, () => ev.maybe(run).flow);
    if (worksOnRecords(later)) ev.steps.push(...later);
  };
  ev.deferred.push({ at, run: again });
}

export function startGoroutine(ev: Evaluator, at: Span, name: string, body: () => void, group?: Value): Activity[] {
  const run = () => void withElement(ev, nothing, body);
  renewElement(ev, rangeElements.get(ev), at);
  const ids: Activity[] = [];
  const { flow } = ev.maybe(() =>
    ids.push(...ev.start(at, name, group ? 'task' : 'detached', () => (run(), nothing)).ids),
  );
  // What follows does not wait for a worker's loop to end, or for a signal to arrive.
  if (isShortWork(flow)) ev.steps.push(...flow);
  else ev.emit({ op: 'branch', test: test({ is: 'unknown' }), then: flow, otherwise: [] });
  revisitLater(ev, flow, at, run);
  for (const id of ids) id.isPlainCall = true;
  startedBy(group, { kind: 'task', ids, result: nothing });
  return ids;
}

/** The `go` statement, whose call is the body of the function that it is given. */
export function go(ev: Evaluator, { args, at }: Call): Value {
  const fn = closuresIn(args)[0]?.fns[0];
  const body = fn?.body?.();
  if (fn) ev.noteEntered(fn);
  const call = body?.kind === 'expression' && body.value.kind === 'call' ? body.value : undefined;
  const name = (call && lastName(call.callee)) ?? 'the goroutine';
  for (const id of body ? startGoroutine(ev, at, name, () => ev.execute(body)) : [])
    id.fallibleResults = call && fallibleResults.get(call.at);
  return nothing;
}

const submits = anyOf('(Try)?(Go|Submit)\\w* AfterFunc Spawn Enqueue Schedule Add(Task|Job)');

/** Error groups and worker pools. */
export function callOnGroup(ev: Evaluator, call: Call): Value | undefined {
  const { name, receiver, at } = call;
  const [fn] = closuresIn(call.args);
  if (fn && submits.test(name) && !name.endsWith('Wait'))
    return (startGoroutine(ev, at, name, () => ev.callBack(fn, [], at), receiver), nothing);
  const [worker] = name === 'Invoke' ? objectsOf(receiver).flatMap((pool) => closuresIn(pool.inputs ?? [])) : [];
  if (worker) return (startGoroutine(ev, at, name, () => ev.callBack(worker, call.args, at), receiver), nothing);
  return undefined;
}

import { Cell } from '../../engine/cells';
import { outcomesOf } from '../../engine/concurrency/combinators';
import { fire, openSignal, Resolver, taskOf, type Signal } from '../../engine/concurrency/signals';
import { allocate } from '../../engine/evaluate/construction';
import type { Evaluator } from '../../engine/evaluate/evaluator';
import type { Call } from '../../engine/extension';
import { eventsIn, mapSteps, type FlowEvent, type Flow } from '../../flow/flow';
import { guarded } from '../../engine/library/failures-as-values';
import { isNull, literal, nothing, type Obj, type Value } from '../../engine/values';
import type { Span } from '../../report/span';
import { closuresIn, tasksIn } from '../../engine/contents';

/** Promises: making one, going on from one, and waiting for several. */

const resolversOf = (signal: Signal, at: Span): Obj[] =>
  (['complete', 'fail'] as const).map((does) => new Resolver(signal, does).asValue(at));

/** `new Promise((resolve) => setTimeout(resolve, 100))` is a sleep, and with `reject` one that ends by throwing. */
function asSleep(flow: Flow, signal: Signal): Flow | undefined {
  const events = eventsIn(flow);
  const isIdle = (event: FlowEvent) =>
    event.kind === 'wait' || event.kind === 'signal' || ('taint' in event && !event.taint && !('client' in event));
  if (!events.some(({ kind }) => kind === 'wait') || !events.every(isIdle)) return undefined;
  return mapSteps(
    flow.flatMap(function inPlace(step): Flow {
      return step.op === 'start'
        ? step.body
        : step.op === 'block'
          ? [{ ...step, body: step.body.flatMap(inPlace) }]
          : [step];
    }),
    (step) => {
      if (step.op !== 'event' || step.kind !== 'signal' || step.signal !== signal) return [step];
      return step.does === 'fail'
        ? [{ op: 'throw', types: [], rethrows: false, at: step.at, callContext: step.callContext }]
        : [];
    },
  );
}

export function newPromise(ev: Evaluator, { args, at }: Call): Value | undefined {
  const [executor] = closuresIn(args);
  if (!executor) return undefined;
  const { recentWork } = ev;
  let opened: Signal | undefined;
  const opening = ev.capture(() => (opened = openSignal(ev, at, 'once')));
  const signal = opened as Signal;
  const flow = ev.capture(() => ev.callBack(executor, resolversOf(signal, at), at));
  const sleep = asSleep(flow, signal);
  if (sleep)
    return ev.start(at, 'the promise', 'task', () => (ev.steps.push(...sleep), signal.result.readAny() ?? nothing));
  ev.steps.push(...opening);
  // What the executor throws rejects the promise.
  guarded(
    ev,
    at,
    () => ev.steps.push(...flow),
    () => fire(ev, signal, at, 'fail'),
  );
  const worked = ev.recentWork === recentWork ? undefined : ev.recentWork;
  return { ...taskOf(signal), taint: worked && { ...worked, isOutcome: true } };
}

export function withResolvers(ev: Evaluator, { at }: Call): Value {
  const signal = openSignal(ev, at, 'once');
  const [resolve = nothing, reject = nothing] = resolversOf(signal, at);
  return recordOf(ev, at, { promise: taskOf(signal), resolve, reject });
}

function recordOf(ev: Evaluator, at: Span, members: Readonly<Record<string, Value>>): Obj {
  const record = allocate(ev, undefined, undefined, at);
  for (const [name, value] of Object.entries(members)) ev.writeMember(record, name, value, { site: at });
  return record;
}

/** `then`, `catch` and `finally`. A chain is one activity, named after its first call. */
export function continuation(ev: Evaluator, call: Call): Value {
  const { name, args, at, receiver = nothing } = call;
  const [onValue, onFailure] = name === 'catch' ? [undefined, args[0]] : args;
  const last = ev.steps.at(-1);
  const first = last?.op === 'start' && tasksIn(receiver).some(({ ids }) => ids.includes(last.id)) ? last : undefined;
  if (first) ev.steps.pop();
  const give = (fn: Value | undefined, value: Value) =>
    !fn || isNull(fn) ? value : ev.waitFor(ev.callValue(fn, { ...call, args: [value], syntax: [], use: 'awaited' }));
  const settle = () => {
    if (first) ev.emit(first);
    return ev.waitFor(receiver);
  };

  return ev.start(at, first?.name ?? name, 'task', () => {
    let result: Value = nothing;
    if (name === 'finally') {
      const body = ev.capture(() => (result = settle()));
      ev.emit({ op: 'try', body, handlers: [], cleanup: ev.capture(() => give(onValue, nothing)) });
      return result;
    }
    const succeed = () => (result = give(onValue, settle()));
    if (!onFailure) return succeed();
    const outcome = new Cell(ev.region);
    const end = (value: Value, purpose: string) =>
      void ev.assign(outcome, value, { site: ev.frame.callContext.stable(at, purpose, () => ({})) });
    guarded(
      ev,
      call.syntax.at(-1)?.value.at ?? at,
      () => end(succeed(), 'fulfilled'),
      (failure) => end(give(onFailure, failure), 'recovered'),
    );
    return outcome.readAny() ?? nothing;
  });
}

export function allSettled(ev: Evaluator, { args, at }: Call): Value {
  const describe = (outcome: Obj, hasFailed: boolean) =>
    recordOf(
      ev,
      at,
      hasFailed ? { status: literal('rejected'), reason: outcome } : { status: literal('fulfilled'), value: outcome },
    );
  return ev.start(at, 'allSettled', 'task', () => outcomesOf(ev, args, at, describe));
}

import { Cell } from '../../engine/cells';
import { join } from '../../engine/concurrency/waits';
import type { Evaluator } from '../../engine/evaluate/evaluator';
import { madeFunction } from '../../engine/evaluate/wrappers';
import type { Call } from '../../engine/extension';
import { collectionModels } from '../../engine/library/collection-calls';
import { addElement, newList } from '../../engine/library/collections';
import { guarded, raiseAgain } from '../../engine/library/failures-as-values';
import { iterate, repeat, takeFrom } from '../../engine/library/iteration';
import { rows, rowsFor } from '../../engine/library/table';
import { literal, nothing, Obj, objectsOf, type Activity, type Value } from '../../engine/values';
import { callCoroutine } from './coroutines';
import { runGiven, runOn, scopeFunctions } from './lambdas';

/** Flows and lazy sequences. Nothing runs until one is collected, and then each element goes down the whole chain. */

type Emit = (element: Value) => void;
/** Runs the stream, and gives each of its elements to `emit`. */
type Run = (emit: Emit) => void;

const STREAM = 'Flow';

const streamOf = (ev: Evaluator, { at }: Call, run: Run): Obj =>
  new Obj({ at, home: ev.region, type: { name: STREAM, args: [] }, native: { iterate: (emit) => run(emit) } });

const isStream = (value: Value | undefined): boolean =>
  objectsOf(value).some(({ type, native }) => type?.name === STREAM && native?.iterate);

/** A loop over a channel takes its elements as they come, for as long as it is open. */
export function recogniseChannel(object: Obj): void {
  const { type, collection } = object;
  if (!collection?.isQueue || !/Channel$|Flow$/.test(type?.name ?? '')) return;
  object.native ??= { iterate: (emit, ev, at) => repeat(ev, at, () => emit(takeFrom(ev, collection, at))) };
}

/** The receiver of `flow { … }`, of `sequence { … }` and of `transform { … }`. */
function collectorOf(ev: Evaluator, { at }: Call, emit: Emit): Obj {
  const has = ({ name }: Call) => /^(?:emit|yield|send|trySend)(?:All|Blocking)?$/.test(name);
  const call = (made: Call) => {
    const [given = nothing] = made.args;
    if (made.name.endsWith('All')) iterate(ev, given, made.at, emit);
    else if (has(made)) emit(given);
    return has(made) ? nothing : undefined;
  };
  return new Obj({ at, home: ev.region, native: { has, call } });
}

/** Behind a buffer, the code that emits goes on before the element has been dealt with. */
function buffered(ev: Evaluator, { at, name }: Call, upstream: Run, emit: Emit): void {
  const ids = new Set<Activity>();
  upstream((element) => {
    for (const id of ev.start(at, name, 'task', () => (emit(element), nothing)).ids) ids.add(id);
  });
  join(ev, [...ids], 'wait');
}

/** `catch` and `retry` see the failures of what comes before them, and not of what comes after. */
function catching(ev: Evaluator, { at }: Call, upstream: Run, emit: Emit, recover: (failure: Obj) => void): void {
  const isDownstream = new Cell(ev.region);
  const note = (value: boolean) =>
    ev.assign(isDownstream, literal(value), { site: ev.frame.callContext.stable(at, `after ${value}`, () => ({})) });
  note(false);
  guarded(
    ev,
    at,
    () => upstream((element) => (note(true), emit(element), note(false))),
    (failure) =>
      ev.branch(
        isDownstream.readAny() ?? nothing,
        () => raiseAgain(ev, at),
        () => (recover(failure), true),
      ),
  );
}

type Operator = (ev: Evaluator, call: Call, upstream: Run, emit: Emit) => void;

const given = (ev: Evaluator, call: Call, ...args: Value[]): Value => runGiven(ev, call, call.args.at(-1), args);

const operators = {
  same: (_, __, upstream, emit) => upstream(emit),
  map: (ev, call, upstream, emit) => upstream((element) => emit(given(ev, call, element))),
  onEach: (ev, call, upstream, emit) => upstream((element) => (given(ev, call, element), emit(element))),
  flatMap: (ev, call, upstream, emit) =>
    upstream((element) => iterate(ev, call.args.length > 0 ? given(ev, call, element) : element, call.at, emit)),
  transform: (ev, call, upstream, emit) =>
    upstream((element) => void runOn(ev, call, call.args.at(-1), collectorOf(ev, call, emit), [element])),
  buffer: buffered,
  concurrently: (ev, call, upstream, emit) =>
    buffered(ev, call, upstream, (element) => iterate(ev, given(ev, call, element), call.at, emit)),
  onStart: (ev, call, upstream, emit) => (given(ev, call), upstream(emit)),
  onCompletion: (ev, call, upstream, emit) => {
    const body = ev.capture(() => upstream(emit));
    ev.emit({ op: 'try', body, handlers: [], cleanup: ev.capture(() => given(ev, call, new Obj({ at: call.at }))) });
  },
  catch: (ev, call, upstream, emit) =>
    catching(ev, call, upstream, emit, (failure) =>
      runOn(ev, call, call.args[0], collectorOf(ev, call, emit), [failure]),
    ),
  // It may drop, hold back or repeat elements in ways that are not followed.
  unknown: (ev, call, upstream, emit) =>
    upstream((element) => (ev.doubt(call.at, { reason: 'callback', subject: call.name, call }), emit(element))),
} satisfies Record<string, Operator>;

const collecting =
  /^(?:collect|forEach|consumeEach|launchIn|to(?:Mutable)?(?:List|Set)|count|first|single|last)(?:OrNull)?$/;

const operatorRows = rows<keyof typeof operators>([
  [
    'same',
    'as(Flow|Sequence|Iterable) (receive|consume)AsFlow asSharedFlow cancellable filter(NotNull|IsInstance) take',
  ],
  ['map', 'map(NotNull)?'],
  ['onEach', 'onEach filter(Not)? takeWhile'],
  ['flatMap', 'flatMap(Concat)? flatten(Concat)?'],
  ['transform', 'transform'],
  ['buffer', 'buffer flowOn'],
  ['concurrently', 'flatMapMerge'],
  ['onStart', 'onStart'],
  ['onCompletion', 'onCompletion'],
  ['catch', 'catch'],
  ['unknown', '.*'],
]);

function collect(ev: Evaluator, call: Call, run: Run): Value {
  const { name, args, at } = call;
  if (name === 'launchIn') {
    const body = madeFunction(ev, at, () => (run(() => undefined), nothing));
    return callCoroutine(ev, { ...call, name: 'launch', receiver: args[0], args: [body], syntax: [] }) ?? nothing;
  }
  if (/^(?:collect|forEach|consumeEach)$/.test(name))
    return (run((element) => args.length > 0 && given(ev, call, element)), nothing);
  const list = newList(ev, at);
  run((element) => addElement(ev, list, element, at, at));
  return name.startsWith('to') ? list : (collectionModels.pick(ev, { ...call, receiver: list }) ?? nothing);
}

function makeStream(ev: Evaluator, call: Call): Value | undefined {
  const { name, args, at } = call;
  const produce: Run = (emit) => void runOn(ev, call, args.at(-1), collectorOf(ev, call, emit));
  if (name === 'flowOf') return streamOf(ev, call, (emit) => args.forEach((arg) => emit(arg)));
  if (args.at(-1)?.kind !== 'closure') return undefined;
  if (name === 'flow' || name === 'sequence') return streamOf(ev, call, produce);
  if (name === 'channelFlow' || name === 'callbackFlow')
    return streamOf(ev, call, (emit) => buffered(ev, call, produce, emit));
  if (name !== 'generateSequence' || args.length > 1) return undefined;
  return streamOf(ev, call, (emit) => repeat(ev, at, () => emit(given(ev, call))));
}

const opensStream = /^(?:asFlow|(?:receive|consume)AsFlow|asSharedFlow|consumeEach)$/;

export function callStream(ev: Evaluator, call: Call): Value | undefined {
  const { name, receiver, at } = call;
  if (!receiver) return makeStream(ev, call);
  const isShared = objectsOf(receiver).some(({ type }) => type?.name === 'MutableSharedFlow') && !/mit$/.test(name);
  if (!(isStream(receiver) || isShared || opensStream.test(name)) || scopeFunctions.test(name) || name === 'to')
    return undefined;
  const upstream: Run = (emit) => iterate(ev, receiver, at, emit);
  if (collecting.test(name)) return collect(ev, call, upstream);
  const [{ role } = { role: 'unknown' as const }] = rowsFor(operatorRows, name);
  return streamOf(ev, call, (emit) => operators[role](ev, call, upstream, emit));
}

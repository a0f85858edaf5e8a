import { Cell } from '../../engine/cells';
import type { Evaluator } from '../../engine/evaluate/evaluator';
import type { Call, Native } from '../../engine/extension';
import { guarded, raiseAgain, withFallback } from '../../engine/library/failures-as-values';
import { anyOf } from '../../engine/library/table';
import { derivedTaint, taintOf } from '../../engine/taint';
import { isNull, literal, nothing, Obj, objectsIn, objectsOf, type Value } from '../../engine/values';
import type { Span } from '../../report/span';
import { collectionIn, tasksIn } from '../../engine/contents';
import { mapChoice, oneOf } from '../../engine/choices';

/**
 * RxJS observables that give one result, as a promise does. Unlike a promise, `await` does not wait for one: only a
 * subscriber learns how it ends. Subjects, which give many, are in `callbacks.ts`.
 */

interface Subscriber {
  /** An observable that ends without a value is no failure to it, as it is to `lastValueFrom`. */
  readonly mayBeEmpty: boolean;
}

/** Emits the steps up to its end, and gives its value. */
type Run = (ev: Evaluator, subscriber: Subscriber) => Value;

class Observable implements Native {
  constructor(
    readonly run: Run,
    /** The task that has been started for it. */
    readonly task?: Value,
  ) {}

  call(call: Call, ev: Evaluator): Value | undefined {
    if (call.name === 'pipe') return piped(this, call);
    if (call.name === 'toPromise') return this.subscribe(ev, call, () => this.run(ev, { mayBeEmpty: true }));
    if (call.name !== 'subscribe') return undefined;
    const { next, error, complete } = callbacksOf(call);
    const deliver = () =>
      void [notify(ev, next, this.run(ev, { mayBeEmpty: true }), call), notify(ev, complete, nothing, call)];
    this.subscribe(ev, call, () => {
      if (error) guarded(ev, call.at, deliver, (failure) => notify(ev, error, failure, call));
      else deliver();
      return nothing;
    });
    return new Obj({ at: call.at });
  }

  /** Like a chain of promises, `client.emit(…).subscribe(…)` is one activity, named after its first call. */
  subscribe(ev: Evaluator, { at, name }: Pick<Call, 'at' | 'name'>, run: () => Value): Value {
    const last = ev.steps.at(-1);
    const first =
      last?.op === 'start' && tasksIn(this.task).some(({ ids }) => ids.includes(last.id)) ? last : undefined;
    if (first) ev.steps.pop();
    return ev.start(at, first?.name ?? name, 'task', () => (first && ev.emit(first), run()));
  }
}

/** What an operator's call gives. Its callback runs only in a pipe. */
class Operator implements Native {
  constructor(readonly made: Call) {}

  call(): undefined {
    return undefined;
  }
}

const observableIn = ({ native }: Obj): Observable | undefined => (native instanceof Observable ? native : undefined);
const operatorIn = (value: Value): Call | undefined =>
  value.kind === 'object' && value.native instanceof Operator ? value.native.made : undefined;

const observable = (at: Span, run: Run, task?: Value): Obj =>
  new Obj({ at, native: new Observable(run, task), taint: taintOf(task) });

export const isObservable = (value: Value): boolean => objectsOf(value).some(observableIn);
export const observableOfTask = (task: Value, at: Span): Value => observable(at, (ev) => ev.waitFor(task), task);
export const deferredObservable = (run: () => Value, at: Span): Value => observable(at, run);
export const emptyObservable = (at: Span): Value =>
  observable(at, (ev, { mayBeEmpty }) => (mayBeEmpty || raiseAgain(ev, at), nothing));

/** Waits for a value that may be a promise or an observable. */
export function settle(ev: Evaluator, given: Value, subscriber: Subscriber): Value {
  const value = ev.waitFor(given);
  const streams = [...new Set(objectsOf(value).filter(observableIn))];
  if (value.kind !== 'choice' || streams.length === 0)
    return (streams[0] && observableIn(streams[0])?.run(ev, subscriber)) ?? value;
  const result = new Cell(ev.region);
  const give = (site: object, outcome: Value) => (ev.assign(result, outcome, { site }), true);
  const among = ([stream, ...others]: readonly Obj[]): boolean =>
    stream
      ? ev.branch(
          mapChoice(value, (option) => literal(option === stream)),
          () => give(stream.at ?? stream, settle(ev, stream, subscriber)),
          () => among(others),
        )
      : give(result, value);
  among(streams);
  return result.readAny() ?? nothing;
}

/** Subscribes to what may be an observable, and goes on at once. */
export function subscribeBeside(ev: Evaluator, value: Value, at: Span): Value {
  const isLazy = objectsOf(value).some((object) => observableIn(object) && !observableIn(object)?.task);
  if (isLazy) ev.start(at, 'the observable', 'detached', () => settle(ev, value, { mayBeEmpty: true }));
  return isObservable(value) ? nothing : value;
}

/** `(next, error, complete)`, or an observer with those members. */
function callbacksOf({ args }: Call): Partial<Record<'next' | 'error' | 'complete', Value>> {
  const observer = objectsOf(args[0]).find(({ home, native }) => home && !native);
  const [next, error, complete] = ['next', 'error', 'complete'].map((name, position) => {
    const callback = observer ? observer.field(name)?.read() : args[position];
    return callback && !isNull(callback) ? callback : undefined;
  });
  return { next, error, complete };
}

const notify = (ev: Evaluator, callback: Value | undefined, value: Value, call: Call): Value =>
  callback ? ev.callValue(callback, { ...call, args: [value], syntax: [], use: 'used' }) : nothing;

const flattening = anyOf('(merge|concat|switch|exhaust|flat)Map');
/** They change neither when it ends nor whether a failure gets through. */
const neutral = anyOf('take first last timeout retry delay share(Replay)? timestamp');
const operators = anyOf(`catchError tap map finalize defaultIfEmpty ${flattening.source} ${neutral.source}`);

function applied(source: Run, made: Call): Run {
  const {
    name,
    at,
    args: [callback],
  } = made;
  return (ev, subscriber) => {
    const run = () => source(ev, subscriber);
    const following = (value: Value) => settle(ev, notify(ev, callback, value, made), subscriber);
    if (name === 'catchError') return withFallback(ev, at, run, { at, types: [], give: following });
    if (name === 'defaultIfEmpty') return source(ev, { mayBeEmpty: true });
    if (name === 'map') return notify(ev, callback, run(), made);
    if (flattening.test(name)) return following(run());
    if (neutral.test(name)) return run();
    let result: Value = nothing;
    const attempt = () => (result = run());
    if (name === 'finalize') {
      const body = ev.capture(attempt);
      ev.emit({ op: 'try', body, handlers: [], cleanup: ev.capture(() => notify(ev, callback, nothing, made)) });
      return result;
    }
    const { next, error } = callbacksOf(made);
    if (error) guarded(ev, at, attempt, (failure) => (notify(ev, error, failure, made), raiseAgain(ev, at)));
    else attempt();
    notify(ev, next, result, made);
    return result;
  };
}

/** An operator of which there is no model may swallow a failure, or end early. */
const doubted =
  (source: Run, at: Span): Run =>
  (ev, subscriber) => {
    let result: Value = nothing;
    const body = ev.capture(() => (result = source(ev, subscriber)));
    const cleanup = ev.capture(() => ev.doubt(at, { reason: 'policy', subject: ev.quote(at) }));
    ev.emit({ op: 'try', body, handlers: [], cleanup });
    return result;
  };

function piped({ run, task }: Observable, { args, syntax, at }: Call): Value {
  const apply = (source: Run, arg: Value, position: number) => {
    const made = operatorIn(arg);
    return made ? applied(source, made) : doubted(source, syntax[position]?.value.at ?? at);
  };
  return observable(at, args.reduce(apply, run), task);
}

/** In `from(store.save(record))`, only this use shows that the outside call, which was the last step, gave a promise. */
function asStarted(ev: Evaluator, value: Value | undefined): Value | undefined {
  if (value?.kind === 'task') return value;
  const last = ev.steps.at(-1);
  if (value?.kind !== 'object' || last?.op !== 'event' || last.kind !== 'call' || last.at !== value.at || !last.taint)
    return undefined;
  ev.steps.pop();
  return ev.start(last.at, last.call.name, 'task', () => (ev.emit(last), value));
}

const joining = anyOf('forkJoin zip combineLatest concat merge');

function callFunction(ev: Evaluator, call: Call): Value | undefined {
  const { name, args, at } = call;
  const [first = nothing, options] = args;
  if (operators.test(name)) return new Obj({ at, native: new Operator(call) });
  if (name === 'throwError') return observable(at, () => (raiseAgain(ev, at), nothing));
  if (name === 'of')
    return Object.assign(
      observable(at, () => oneOf(args)),
      { taint: derivedTaint(args) },
    );
  if (name === 'defer')
    return observable(at, (_, subscriber) =>
      settle(ev, ev.callValue(first, { ...call, args: [], syntax: [] }), subscriber),
    );
  if (name === 'from' && isObservable(first)) return first;
  const task = name === 'from' ? asStarted(ev, first) : undefined;
  if (task) return observableOfTask(task, at);

  const streams = objectsIn(args.map((arg) => collectionIn(arg)?.collection.element ?? arg)).filter(observableIn);
  const source = streams.map(observableIn)[0];
  if (!source) return undefined;
  if (name === 'firstValueFrom' || name === 'lastValueFrom')
    return source.subscribe(ev, call, () => settle(ev, first, { mayBeEmpty: options !== undefined }));
  const all: Run = (_, subscriber) => oneOf(streams.map((each) => settle(ev, each, subscriber)));
  return observable(at, joining.test(name) ? all : doubted(all, at));
}

/** Undefined for a call that has nothing to do with these observables. */
export function callRxjs(ev: Evaluator, call: Call): Value | undefined {
  const { args, module, name, receiver, at } = call;
  const isOfRxjs = (module === 'rxjs' || module === 'rxjs/operators') && !objectsOf(receiver)[0]?.parent;
  const made = isOfRxjs ? callFunction(ev, call) : undefined;
  if (made ?? !args.some(operatorIn)) return made;
  // `http.post(url, record).pipe(catchError(…))`
  const task = name === 'pipe' ? asStarted(ev, receiver) : undefined;
  if (task) return piped(new Observable((): Value => ev.waitFor(task), task), { ...call, at });
  // To any other code, such as a subject's `pipe`, an operator is a call like any other.
  const plain = (arg: Value) => {
    const operator = operatorIn(arg);
    return operator ? ev.callLibrary(operator) : arg;
  };
  return ev.callLibrary({ ...call, args: args.map(plain) });
}

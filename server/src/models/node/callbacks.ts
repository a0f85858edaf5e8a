import { Resolver } from '../../engine/concurrency/signals';
import type { Evaluator } from '../../engine/evaluate/evaluator';
import { supply } from '../../engine/evaluate/injection';
import type { Call } from '../../engine/extension';
import { typeRef, type Annotation } from '../../ir/ir';
import { defer, listenLater } from '../../engine/library/deferring';
import { failable } from '../../engine/library/failures-as-values';
import { repeat } from '../../engine/library/iteration';
import { anyOf, namesOf, rowsFor } from '../../engine/library/table';
import { spawn, taskModels } from '../../engine/library/tasks';
import { derivedTaint, hasContent, taintOf } from '../../engine/taint';
import {
  lineageOf,
  lineagesOf,
  literal,
  nothing,
  Obj,
  objectsOf,
  textOf,
  type Closure,
  type Value,
} from '../../engine/values';
import { library, logNames } from './library';
import { capturedBy, closuresIn, tasksIn } from '../../engine/contents';

/** Functions that Node calls later: timers, listeners, and callbacks that take an error first. */

const failureNames = /err(?:or)?$/i;
const overElements = anyOf('forEach map flatMap filter find some every');
const observing = anyOf('with withScope start(Active)?Span startSegment');
const listening = anyOf('on once addListener addEventListener prependListener');
const feeding = anyOf('push write');
const serving = anyOf(
  'get post put patch delete all use route listen subscribe schedule scheduleJob createServer addHook',
);

/** It works on the item in hand. A collection that it empties may outlive any one item. */
const holdsItem = (fn: Closure): boolean =>
  capturedBy(fn).some(
    (value) => taintOf(value) && !objectsOf(value).some((object) => object.collection ?? object.decl),
  );

export function startTimer(ev: Evaluator, call: Call): Value | undefined {
  const { name, at } = call;
  const [callback, ...rest] = call.args;
  const [fn] = closuresIn(callback ? [callback] : []);
  const [delay, args] = name === 'setTimeout' || name === 'setInterval' ? [rest[0], rest.slice(1)] : [undefined, rest];
  const settles = callback !== undefined && Resolver.in(fn ? capturedBy(fn) : [callback]).length > 0;
  if (settles && name !== 'setInterval') {
    ev.start(at, name, 'task', () => {
      taskModels.sleep(ev, { ...call, args: [delay ?? literal(0)], use: 'awaited' });
      return ev.waitFor(ev.callValue(callback, { ...call, args, syntax: [] }));
    });
  } else if (!fn) {
    return undefined;
  } else if (name !== 'setInterval' && (holdsItem(fn) || derivedTaint(args))) {
    spawn(ev, fn, args, call, 'task');
  } else {
    const run = () => void ev.waitFor(ev.callBack(fn, args, at));
    listenLater(ev, fn, at);
    defer(ev, { at, site: at, stage: 'timer', run: () => void repeat(ev, at, run) });
  }
  return new Obj({ at });
}

/** A package's sleep as a promise, so that it can enter a race. That of `timers/promises` gives its second argument. */
export function promisedSleep(ev: Evaluator, call: Call): Value | undefined {
  const isSleep = call.use !== 'dropped' && rowsFor(library.calls, call.name, call.receiver)[0]?.role === 'sleep';
  const [task] = isSleep ? tasksIn(taskModels.sleep(ev, { ...call, use: 'used' })) : [];
  return task && { ...task, result: call.args[1] ?? nothing };
}

/** The methods that NestJS subscribes to an event. One whose event cannot be read is left out. */
function decoratedListeners(ev: Evaluator, { receiver, args, at }: Call, event: string | undefined): Closure[] {
  if (!namesOf(receiver).includes('EventEmitter2') || !hasContent(derivedTaint(args))) return [];
  const hears = ({ name, args: [first] }: Annotation) => {
    const heard = name === 'OnEvent' && first ? textOf(ev.evaluate(first.value)) : undefined;
    return heard !== undefined && heard === (event ?? heard);
  };
  const types = ev.index.filesWith('@OnEvent').flatMap((file) => ev.index.modules.module(file)?.types ?? []);
  return types.flatMap((type) =>
    type.methods
      .filter((fn) => fn.annotations?.some(hears))
      .flatMap((fn) => closuresIn([ev.readMember(supply(ev, typeRef(type.name), type.name, fn.at), fn.name, at)])),
  );
}

/** Listeners and routes. Those of an emitter that the code fires itself run inside `emit`, which waits for none. */
export class Listeners {
  private readonly byEmitter = new Map<Obj, { event?: string; fn: Closure }[]>();

  call(ev: Evaluator, call: Call): Value | undefined {
    const { name, args, at } = call;
    const [[emitter], fns, event] = [objectsOf(call.receiver), closuresIn(args), textOf(args[0])];
    const known = (emitter && this.byEmitter.get(emitter)) ?? [];
    if (name === 'emit') {
      const heard = known.filter((each) => event === undefined || (each.event ?? event) === event);
      const listeners = [...heard.map(({ fn }) => fn), ...decoratedListeners(ev, call, event)];
      for (const fn of listeners) ev.callBack(fn, args.slice(1), at);
      return listeners.length > 0 ? literal(true) : undefined;
    }
    // An RxJS subject waits for its subscribers, and a stream for its `data` listeners, no more than an emitter does.
    const fed = name === 'next' ? known : feeding.test(name) ? known.filter((each) => each.event === 'data') : [];
    if (fed.length > 0) {
      for (const { fn } of fed) ev.callBack(fn, args, at);
      return nothing;
    }
    const isForLater = (listening.test(name) || serving.test(name)) && fns.length > 0 && !emitter?.collection;
    if (!isForLater || derivedTaint([...objectsOf(emitter), ...args]) || fns.some(holdsItem)) return undefined;
    for (const fn of fns) listenLater(ev, fn, at);
    // What follows the first subscriber is for the stream's failure and its end.
    const hearing = name === 'subscribe' ? fns.slice(0, 1) : fns;
    const isOwn = emitter && lineageOf(emitter).some((link) => link.home);
    if (isOwn && !ev.isFirstPass) this.byEmitter.set(emitter, [...known, ...hearing.map((fn) => ({ event, fn }))]);
    return emitter ?? new Obj({ at });
  }
}

/** A tracer or a timer runs the function that it is given, and adds no work of its own. */
export function callObserved(ev: Evaluator, { name, receiver, args, at }: Call): Value | undefined {
  const [fn] = closuresIn(args);
  const isObserving = (each: string) => library.observers.test(each) || each === 'AsyncLocalStorage';
  if (!fn || !(observing.test(name) || logNames.test(name) || namesOf(receiver).some(isObserving))) return undefined;
  return ev.callBack(fn, [new Obj({ at, type: typeRef('Span') })], at);
}

/** The request of an observable only starts with `subscribe`, which does not wait for it. */
export function subscribeToRequest(ev: Evaluator, call: Call): Value | undefined {
  if (call.name !== 'subscribe') return undefined;
  const request = lineagesOf(call.receiver);
  const isHttp = request.some(({ type }) => type?.name === 'HttpService');
  if (!isHttp || !hasContent(taintOf(call.receiver))) return undefined;
  ev.start(call.at, call.name, 'detached', () => ev.callLibrary({ ...call, use: 'dropped' }));
  return new Obj({ at: call.at });
}

/** Work on an item that reports to a callback runs beside its caller, and hands its failure to that callback. */
export function callWithCallback(ev: Evaluator, call: Call): Value | undefined {
  const { at, name } = call;
  const [callback] = closuresIn(call.args.slice(-1));
  const [resolver] = Resolver.in(call.args.slice(-1));
  const [args, syntax] = [call.args.slice(0, -1), call.syntax.slice(0, -1)];
  const [receiver] = objectsOf(call.receiver);
  const isWork =
    hasContent(derivedTaint([...args, ...objectsOf(receiver)])) && !receiver?.collection && !overElements.test(name);
  const takesFailure = callback && failureNames.test(callback.fns[0]?.params[0]?.name ?? '');
  if (!isWork || !(takesFailure ?? resolver)) return undefined;
  ev.start(at, name, 'task', () => {
    const work = () => ev.waitFor(ev.callLibrary({ ...call, args, syntax, use: 'awaited' }));
    const { result, failure } = failable(ev, at, work);
    return ev.waitFor(ev.callValue(call.args.at(-1) ?? nothing, { ...call, args: [failure, result], syntax: [] }));
  });
  return new Obj({ at, name });
}

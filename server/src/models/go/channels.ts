import { fire, openSignal, signalsIn, type Signal } from '../../engine/concurrency/signals';
import { join } from '../../engine/concurrency/waits';
import { either } from '../../engine/evaluate/branch-values';
import type { Evaluator } from '../../engine/evaluate/evaluator';
import { negate, truthOf } from '../../engine/evaluate/operators';
import { asType } from '../../engine/evaluate/typing';
import type { Call, Native } from '../../engine/extension';
import { addElement } from '../../engine/library/collections';
import { tellsOutcome } from '../../engine/library/failures-as-values';
import { repeat, takeFrom } from '../../engine/library/iteration';
import { hasContent, taintOf } from '../../engine/taint';
import { isNull, nothing, Obj, objectsOf, optionsOf, primitiveOf, test, type Value } from '../../engine/values';
import type { Span } from '../../report/span';
import { addError, errorIn, onError } from './error-lists';
import { errorOf, isSet, tuple, withoutFailure } from './errors';
import { startGoroutine } from './goroutines';
import { lateFailure } from './late-failure';
import { loopUntilLeft } from './steps';
import { closuresIn, collectionIn } from '../../engine/contents';

/** A channel that a library feeds or empties. */
export class OutsideChannel implements Native {
  constructor(
    readonly ends: {
      receive?(evaluator: Evaluator, at: Span): Value;
      send?(evaluator: Evaluator, call: Call): void;
      /** It is ready, or with `receive` it is closed, once a shutdown has been asked for. */
      readonly endsOnShutdown?: boolean;
      readonly isTimer?: boolean;
    },
  ) {}

  has(): boolean {
    return false;
  }
}

const cancelled = test({ is: 'cancelled' });
const unknown = (): Value => test({ is: 'unknown' });

const endsOf = (channel: Value | undefined) =>
  objectsOf(channel).flatMap(({ native }) => (native instanceof OutsideChannel ? native.ends : []))[0];

const elementTypeOf = (channel: Value | undefined) => objectsOf(channel)[0]?.type?.args[0];
const carries = (channel: Value | undefined, ...types: string[]) => types.includes(elementTypeOf(channel)?.name ?? '');

const nameOfSend = (ev: Evaluator, { syntax, at }: Call) => `the send to ${ev.quote(syntax[0]?.value.at ?? at)}`;

/** A `select` gives up a send because the channel is full. */
export function refuse(ev: Evaluator, call: Call): Value {
  const [channel, value] = call.args;
  const full = collectionIn(channel)?.collection.location;
  if (full && (!taintOf(value) || hasContent(taintOf(value))))
    ev.emitEvent('fail', call.at, { full, call: { ...call, name: nameOfSend(ev, call) } });
  return nothing;
}

/** A buffered channel of tokens is a semaphore too: a send waits for room, and a receive makes it. */
const rooms = new WeakMap<Signal, Signal>();
const roomIn = (ev: Evaluator, channel: Value | undefined) =>
  signalsIn(ev, channel).flatMap((each) => rooms.get(each) ?? []);

export function openChannel(ev: Evaluator, channel: Obj, { args: [capacity], at }: Call): void {
  channel.signal = openSignal(ev, at, 'permits');
  if (capacity && primitiveOf(capacity) !== 0 && carries(channel, 'struct', 'bool', 'int'))
    rooms.set(channel.signal, openSignal(ev, at, 'permits', capacity, 'room'));
}

function put(ev: Evaluator, call: Call): void {
  const { at, syntax } = call;
  const [channel, value = nothing] = call.args;
  const [fn] = closuresIn([value]);
  const [outside, queue] = [endsOf(channel), collectionIn(channel)];
  const name = nameOfSend(ev, call);
  if (outside) {
    const sending = ev.capture(() => outside.send?.(ev, { ...call, args: [value], syntax: syntax.slice(1) }));
    withoutFailure(ev, sending, at);
  } else if (fn) startGoroutine(ev, at, name, () => ev.callBack(fn, [], at));
  else if (addError(ev, channel, value, at)) return;
  else if (taintOf(value)) addElement(ev, queue ?? unseenQueue(ev, channel, at), value, at, at, { ...call, name });
  else if (queue && !queue.collection.element && objectsOf(value)[0]?.decl) addElement(ev, queue, value, at, at);
}

export function send(ev: Evaluator, call: Call): Value {
  const [channel = nothing, given = nothing] = call.args;
  // `done <- store.Save(…)`: only the channel's type says that the outside call gives an error.
  const failing =
    carries(channel, 'error') && objectsOf(given)[0]?.inputs && !tellsOutcome(given)
      ? lateFailure(ev, { ...call, receiver: given })
      : [];
  const value = failing.length > 0 ? errorOf(ev, failing, call.at) : given;
  join(ev, roomIn(ev, channel), 'outlast');
  put(ev, { ...call, args: [channel, value] });
  for (const signal of signalsIn(ev, channel)) fire(ev, signal, call.at, 'complete', value);
  return nothing;
}

export function closeChannel(ev: Evaluator, { args: [channel], at }: Call): Value {
  for (const signal of signalsIn(ev, channel)) fire(ev, signal, at, 'complete');
  return nothing;
}

function waitOn(ev: Evaluator, channel: Value, at: Span): void {
  const signals = signalsIn(ev, channel);
  join(ev, signals, 'outlast');
  for (const room of roomIn(ev, channel)) fire(ev, room, at, 'complete');
  // `<-job.Acked()`, on a channel that outside code has made for the record.
  if (signals.length === 0 && hasContent(taintOf(channel)) && !collectionIn(channel))
    ev.doubt(at, { reason: 'signal', subject: ev.quote(at), waitsFor: 'anything' });
}

/** Whatever a value is sent to is a channel, although the code may not show where it is made. */
function unseenQueue(ev: Evaluator, channel: Value | undefined, at: Span): Obj {
  const object = objectsOf(channel).find((each) => !each.taint) ?? new Obj({ at });
  object.collection ??= { location: ev.locationAt(object.at ?? at, 'collection'), added: new Map(), isQueue: true };
  return object;
}

function nextOf(ev: Evaluator, channel: Value, at: Span): Value {
  const outside = endsOf(channel);
  // A timer or a deadline, in a `select` beside the wait for some work.
  if (outside?.isTimer) ev.emit({ op: 'join', ids: [], how: 'timeout' });
  if (outside) return outside.receive?.(ev, at) ?? nothing;
  waitOn(ev, channel, at);
  const queue = carries(channel, 'struct', 'bool', 'Signal', 'error') ? undefined : collectionIn(channel);
  const sent = signalsIn(ev, channel)[0]?.result.readAny();
  if (!queue) return errorIn(channel) ?? sent ?? new Obj({ at, parent: objectsOf(channel)[0] });
  if (sent && !taintOf(sent) && !taintOf(queue)) return sent;
  return asType(ev, takeFrom(ev, queue.collection, at), elementTypeOf(channel));
}

export function receive(ev: Evaluator, { args: [channel = nothing], results = 1, at }: Call): Value {
  if (results === 1) return nextOf(ev, channel, at);
  let value: Value = nothing;
  const take = () => ((value = nextOf(ev, channel, at)), { kind: 'literal', value: true } as const);
  const isQueue = collectionIn(channel) !== undefined && !errorIn(channel);
  const closes = endsOf(channel)?.endsOnShutdown ?? isQueue;
  // Whoever closes a channel of replies has answered by that.
  const closed = () => (waitOn(ev, channel, at), { kind: 'literal', value: false } as const);
  const isOpen = closes ? either(ev, negate(cancelled), at, take, closed) : (take(), unknown());
  return tuple(ev, [value, isOpen], at);
}

/** The test of a `select` case. The second argument says that the case only takes a signal, and then leaves. */
export function isReady(ev: Evaluator, { args: [channel, leaves] }: Call): Value {
  const [outside, error] = [endsOf(channel), errorIn(channel)];
  if (outside) return outside.endsOnShutdown && !outside.receive ? cancelled : unknown();
  const [signal] = signalsIn(ev, channel);
  // Where only failures are sent, the channel is ready only after one.
  const isForFailures = !signal?.isFromWork || truthOf(isSet(signal.result.readAny() ?? nothing)) === true;
  // `done <- nil` ahead of the work is no failure, and no request to shut down.
  const sent = signal?.result.readAny();
  if (error && sent && optionsOf(sent).every(isNull)) return unknown();
  if (error && isForFailures) return isSet(error);
  if (signal?.isFromWork) return unknown();
  const isTimer = objectsOf(channel)[0]?.parent?.type?.name.startsWith('Time');
  return carries(channel, 'Signal') || (primitiveOf(leaves) === true && !isTimer) ? cancelled : unknown();
}

/** Undefined for anything but a channel. */
export function rangeOver(channel: Value, at: Span): Native['iterate'] {
  const outside = endsOf(channel);
  if (!outside && !errorIn(channel) && !collectionIn(channel)?.collection.isQueue) return undefined;
  return (body, ev, loopAt) => {
    if (errorIn(channel)) {
      repeat(ev, loopAt, () => waitOn(ev, channel, at));
      onError(ev, channel, body);
      return;
    }
    if (outside && outside.endsOnShutdown === undefined) {
      repeat(ev, loopAt, () => void body(nextOf(ev, channel, at)));
      return;
    }
    loopUntilLeft(ev, loopAt, (label) => {
      const goOnIf = (test: Value) =>
        ev.emit({ op: 'branch', test, then: [], otherwise: [{ op: 'jump', label, at }], isLoopHead: true });
      goOnIf(negate(cancelled));
      body(nextOf(ev, channel, at));
      // The sender may close it after any element.
      if (!outside) goOnIf(unknown());
    });
  };
}

import type { Span } from '../../report/span';
import { Cell } from '../cells';
import type { Evaluator } from '../evaluate/evaluator';
import type { Call } from '../extension';
import type { EventOf } from '../../flow/flow';
import { guarded } from '../library/failures-as-values';
import { outlivesRound } from '../library/lasting';
import { rowsFor } from '../library/table';
import { hasContent, taintOf, type AbstractLocation } from '../taint';
import {
  isSignal,
  literal,
  nothing,
  Obj,
  objectsOf,
  optionsOf,
  primitiveOf,
  type Activity,
  type Task,
  type Value,
} from '../values';
import { tasksIn } from '../contents';

/**
 * Signal and wait. One task says that it has got so far, and another waits to hear it. Promises that are completed by
 * hand, events, latches, wait groups, semaphores and done channels differ only in how many signals a wait takes.
 */

export type SignalKind =
  /** The first signal ends every wait: a promise, an event. */
  | 'once'
  /** A wait ends after a number of signals that is fixed when it is made. */
  | 'latch'
  /** A wait ends when every task that was announced has signalled: a wait group. */
  | 'counter'
  /** Each signal lets one wait through: a semaphore, a channel. */
  | 'permits';

/** It is waited for as a task is, so it can stand among a task's activities. */
export interface Signal extends Activity {
  readonly kind: SignalKind;
  /** For a latch its count, and for a semaphore its permits at the start. NaN where that is not a constant. */
  count: number;
  /** What the signals carry, such as a promise's result. */
  result: Cell;
  /** The code is seen to make it, and never to reset it, so one that outlives a record is set already for the next. */
  isForOneUse: boolean;
  /** A task gives it while a record is being worked on, so it is no request to shut down. */
  isFromWork?: boolean;
  /** The queues that its signallers empty before they signal. */
  readonly drains: Set<AbstractLocation>;
  /** For a wait on it where no signaller is in sight. */
  readonly doubt: EventOf<'doubt'>;
}

function signalAt(ev: Evaluator, at: Span, kind: SignalKind, purpose: string, isForOneUse: boolean): Signal {
  const { callContext } = ev.frame;
  const doubt = { op: 'event', kind: 'doubt', at, callContext, reason: 'signal', waitsFor: 'anything' } as const;
  return callContext.stable<Signal>(at, `signal ${purpose}`, () => ({
    kind,
    count: NaN,
    result: new Cell(ev.root),
    isForOneUse,
    drains: new Set(),
    doubt: { ...doubt, subject: ev.quote(at) },
  }));
}

/** The signal that this piece of syntax makes, anew each time that it runs. */
export function openSignal(ev: Evaluator, at: Span, kind: SignalKind, count?: Value, purpose = ''): Signal {
  const signal = signalAt(ev, at, kind, purpose, kind === 'once' || kind === 'latch');
  const constant = count ? primitiveOf(count) : 0;
  signal.count = typeof constant === 'number' || typeof constant === 'boolean' ? Number(constant) : NaN;
  signal.result = ev.cellAt(ev.frame.callContext, signal);
  ev.emitEvent('signal', at, { signal, does: 'open' });
  return signal;
}

const kindOfType = (ev: Evaluator, { type, decl }: Obj) =>
  type && !decl ? rowsFor(ev.dialect.library.signals, type.name)[0] : undefined;

/** A task that ends when the signal comes. */
export const taskOf = (signal: Signal): Task => ({ kind: 'task', ids: [signal], result: nothing });

/** Gives a new object its signal, if its type has one. A future that the code completes by hand is its own task. */
export function constructSignal(ev: Evaluator, object: Obj, { at, args }: Call): Value | undefined {
  const row = kindOfType(ev, object);
  if (!row || object.signal) return undefined;
  const count = row.role === 'once' ? undefined : (args[0] ?? literal(row.count ?? 0));
  object.signal = openSignal(ev, at, row.role, count);
  return row.isTask ? taskOf(object.signal) : object;
}

/** An object that comes from unseen code is a signal if its type says so. */
export function signalsIn(ev: Evaluator, value: Value | undefined): Signal[] {
  const ofObject = (object: Obj) => {
    const row = object.signal ? undefined : kindOfType(ev, object);
    if (row && object.at) object.signal = signalAt(ev, object.at, row.role, `of ${object.name}`, false);
    return object.signal ?? [];
  };
  const signals = (value ? optionsOf(value) : []).flatMap((option) =>
    option.kind === 'task' ? option.ids.filter(isSignal) : option.kind === 'object' ? ofObject(option) : [],
  );
  return [...new Set(signals)];
}

export function fire(ev: Evaluator, signal: Signal, at: Span, does: 'complete' | 'fail', value?: Value): void {
  for (const { takesFrom = [] } of ev.activities) for (const queue of takesFrom) signal.drains.add(queue);
  signal.isFromWork ||= ev.activities.length > 0 && ev.recentWork !== undefined;
  signal.onceAwaited = ev.activities.flatMap(({ onceAwaited = [] }) => onceAwaited);
  if (value) ev.assign(signal.result, value, { site: ev.frame.callContext.stable(at, 'signalled', () => ({})) });
  ev.emitEvent('signal', at, { signal, does });
}

/** Runs `work`, and signals how it ended. */
export function signalOutcome(ev: Evaluator, signal: Signal, at: Span, work: () => Value): void {
  guarded(
    ev,
    at,
    () => fire(ev, signal, at, 'complete', work()),
    () => fire(ev, signal, at, 'fail'),
  );
}

/** A function that signals when it is called, such as a promise's `resolve`. */
export class Resolver {
  constructor(
    readonly signal: Signal,
    readonly does: 'complete' | 'fail',
  ) {}

  static in(values: readonly Value[]): Resolver[] {
    return values.flatMap(objectsOf).flatMap(({ native }) => (native instanceof Resolver ? native : []));
  }

  asValue(at: Span): Obj {
    return new Obj({ at, home: this.signal.result.home, native: this });
  }

  call({ args: [value = nothing], at, name, isOfValue }: Call, ev: Evaluator): Value | undefined {
    if (!isOfValue) return undefined;
    const { signal, does } = this;
    // `eachMessage: ({ message }) => deliver(message)` hands the record to code that awaits it outside the loop.
    const taint = taintOf(value);
    if (hasContent(taint) && !taint.isOutcome && outlivesRound(ev, at, this))
      ev.doubt(at, { reason: 'subscribers', subject: name, taint });
    if (does === 'fail' || tasksIn(value).length === 0) fire(ev, signal, at, does, does === 'fail' ? undefined : value);
    // `resolve(save(record))` settles as that promise does.
    else ev.start(at, 'the promise', 'task', () => (signalOutcome(ev, signal, at, () => ev.waitFor(value)), nothing));
    return nothing;
  }
}

const onSignals =
  (event: (ev: Evaluator, signal: Signal, call: Call) => void) =>
  (ev: Evaluator, call: Call): Value | undefined => {
    const signals = signalsIn(ev, call.receiver);
    for (const signal of signals) event(ev, signal, call);
    return signals.length > 0 ? new Obj({ at: call.at }) : undefined;
  };

export const signalModels = {
  signals: onSignals((ev, signal, { at, args }) => fire(ev, signal, at, 'complete', args[0])),
  signalsFailure: onSignals((ev, signal, { at }) => fire(ev, signal, at, 'fail')),
  resets: onSignals((ev, signal, { at }) => {
    Object.assign(signal, { isForOneUse: false, count: signal.kind === 'latch' ? NaN : signal.count });
    ev.emitEvent('signal', at, { signal, does: 'open' });
  }),
  announces: onSignals((ev, signal, { at }) => {
    Object.assign(signal, { isForOneUse: false, count: NaN });
    ev.emitEvent('signal', at, { signal, does: 'announce' });
  }),
  newPromise: (ev: Evaluator, { at }: Call): Value => taskOf(openSignal(ev, at, 'once')),
};

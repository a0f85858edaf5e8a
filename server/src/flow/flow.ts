import type { Span } from '../report/span';
import { memoizeWeak } from '../support/memo';
import type { Cell } from '../engine/cells';
import type { Signal } from '../engine/concurrency/signals';
import type { Doubt } from '../engine/doubts';
import type { Call } from '../engine/extension';
import type { FunctionDecl, TypeRef } from '../ir/ir';
import type { AbstractLocation, Taint } from '../engine/taint';
import { test, type Activity, type Value } from '../engine/values';

/**
 * The flow is what evaluation leaves of a program: its events, and the control flow between them, with every callee inlined.
 *
 * Code that bears on no record or client leaves no step. `_ = SaveAsync(record);` leaves a `start` around a `call`, and an
 * `await` would add a `join`. The engine writes a flow, `paths/` explores it, and it is dropped once its application is judged.
 * `oncewise debug flow FILE:LINE` prints one consumer's.
 */

/** The things that were made for one piece of syntax. */
interface Made {
  readonly purpose: string | FunctionDecl;
  readonly thing: unknown;
  readonly next?: Made;
}

/** A chain of calls. The same chain is always the same object. */
export class CallContext {
  /** Outermost first. */
  readonly chain: readonly CallContext[];
  private made?: Map<object, Made>;

  constructor(
    readonly fn?: FunctionDecl,
    /** The call that entered `fn`. */
    readonly at?: Span,
    readonly caller?: CallContext,
  ) {
    this.chain = caller ? caller.chain.concat(this) : [this];
  }

  into(fn: FunctionDecl, at: Span): CallContext {
    return this.stable(at, fn, () => new CallContext(fn, at, this));
  }

  /** One thing for each piece of syntax, however often a loop evaluates it. A purpose always makes one type. */
  stable<Thing>(site: object, purpose: Made['purpose'], make: () => Thing): Thing {
    this.made ??= new Map();
    for (let made = this.made.get(site); made; made = made.next)
      if (made.purpose === purpose) return made.thing as Thing;
    const thing = make();
    this.made.set(site, { purpose, thing, next: this.made.get(site) });
    return thing;
  }
}

export interface Place {
  readonly at: Span;
  readonly callContext: CallContext;
}

/** A doubt that another event carries, and that holds only in some flows. */
export type DoubtEvent = Place & Doubt & { readonly op: 'event'; readonly kind: 'doubt' };

/** The kinds of event, by name. A client model adds its own to this interface. */
export interface EventKinds {
  /** A call into code that cannot be seen. It is work on the items in `taint`, if any. */
  call: { call: Call; taint?: Taint; isCancellable: boolean; mayTimeOut?: boolean; finishes?: boolean };
  /** `unchecked` is the doubt that holds if this is the work, since its failure would go unnoticed. */
  log: { call: Call; taint: Taint; unchecked?: DoubtEvent };
  parse: { call: Call; taint: Taint };
  wait: { milliseconds?: number; isCancellable: boolean };
  /** From here `location` stands for what `from` stands for, as well as (or with `replaces`, instead of) the earlier. */
  hold: {
    location: AbstractLocation;
    from?: Taint;
    replaces: boolean;
    isCreation?: boolean;
    /** The collection whose place a new one takes. */
    supersedes?: AbstractLocation;
    isQueue?: boolean;
    isExplicit?: boolean;
    /** Under a key, where a later value replaces it. */
    isKeyed?: boolean;
    isLookedInto?: boolean;
    isListed?: boolean;
    isOnePartition?: boolean;
    isShard?: boolean;
    /** The item may be discarded instead, and nothing says so. */
    mayDrop?: boolean;
    /** It is a writer's buffer, and the item is lost with the process unless a flush comes. */
    needsFlush?: boolean;
    /** It takes only the first elements of `from`. The doubt holds if nothing works on the rest. */
    cutsOff?: DoubtEvent;
    call?: Call;
  };
  /** One element leaves `from`, and `location` stands for it. */
  take: { from: AbstractLocation; location: AbstractLocation; isByPartition?: boolean; isOnePartition?: boolean };
  /** A failure is made as a value, to be returned; or `call` is refused room in the `full` queue, or a permit. */
  fail: { full?: AbstractLocation; lacksPermit?: boolean; call?: Call; taint?: Taint; isCancellation?: boolean };
  /** `exit` ends the process at once; `cancel` asks it to stop. */
  stop: { how: 'exit' | 'cancel' };
  doubt: Doubt;
  /** A signal is made or reset, is told to expect one more task, or is given. */
  signal: { signal: Signal; does: 'open' | 'announce' | 'complete' | 'fail' };
}

export type EventOf<Kind extends keyof EventKinds> = Kind extends unknown
  ? Place &
      Readonly<EventKinds[Kind]> & {
        readonly op: 'event';
        readonly kind: Kind;
        /** It comes from a summary, without the code around it, which the first such event has. */
        readonly isRepeat?: boolean;
      }
  : never;
export type FlowEvent = EventOf<keyof EventKinds>;

export interface Handler extends Place {
  readonly headAt: Span;
  /** A framework or a library call catches; the code has no clause for it. */
  readonly isImplicit?: boolean;
  /** The failure is a value, which lives on after the handler and can reach another. */
  readonly isOfValue?: boolean;
  /** What to do about it, where a rethrow would be caught too. */
  readonly remedy?: string;
  /** Empty where it catches everything. */
  readonly types: readonly TypeRef[];
  readonly filter?: Value;
  readonly body: Flow;
}

export type Step =
  | FlowEvent
  | {
      readonly op: 'set';
      readonly cell: Cell;
      readonly site: object;
      /** It gives a new value, and is no step of a counter. */
      readonly isReset: boolean;
      /** The number that it gives, or the size of the step, where that is known. */
      readonly amount?: number;
      readonly assignedAt?: Span;
      readonly assignedIn?: CallContext;
    }
  | {
      readonly op: 'branch';
      readonly test: Value;
      readonly then: Flow;
      readonly otherwise: Flow;
      readonly isLoopHead?: boolean;
    }
  /** One of several callees runs. */
  | { readonly op: 'either'; readonly options: readonly Flow[]; readonly guess?: string }
  | { readonly op: 'block'; readonly label: object; readonly body: Flow }
  | { readonly op: 'jump'; readonly label: object; readonly at: Span }
  /** Repeats until a jump or a failure leaves it. */
  | ({ readonly op: 'loop'; readonly body: Flow } & Place)
  | ({
      readonly op: 'each';
      readonly over: readonly AbstractLocation[];
      readonly cursor: AbstractLocation;
      readonly isByPartition: boolean;
      /** Its elements are the items as they were handed over. */
      readonly isOverItems: boolean;
      /** They may belong to several partitions. */
      readonly isMixed: boolean;
      readonly body: Flow;
    } & Place)
  | { readonly op: 'try'; readonly body: Flow; readonly handlers: readonly Handler[]; readonly cleanup: Flow }
  /** With `rethrows`, the failure that was caught goes on, under the new type if there is one. */
  | ({ readonly op: 'throw'; readonly types: readonly string[]; readonly rethrows: boolean } & Place)
  /** The body runs beside what follows, until a join. */
  | ({
      readonly op: 'start';
      readonly id: Activity;
      readonly body: Flow;
      readonly name: string;
      readonly how: StartKind;
      /** It is a worker's round for the job that is put into its queue here. */
      readonly isQueued?: boolean;
    } & Place)
  /** `wait` raises the activity's failure, and `outlast` waits without; `timeout` has stopped waiting, and the activity runs on. */
  | {
      readonly op: 'join';
      /** Activities, signals, and queues that are empty afterwards. */
      readonly ids: readonly object[];
      readonly how: 'wait' | 'outlast' | 'timeout';
      /** How many signals or permits it waits for. */
      readonly takes?: number;
      /** What the awaited value was read from. */
      readonly locations?: readonly AbstractLocation[];
    };

/** `task` gives the caller something to wait for; `detached` does not; `eager` finishes at once but keeps its failure. */
export type StartKind = 'task' | 'detached' | 'eager';

export type Flow = readonly Step[];
export type StepOf<Op extends Step['op']> = Step & { readonly op: Op };

export function flowsIn(step: Step): readonly Flow[] {
  switch (step.op) {
    case 'branch':
      return [step.then, step.otherwise];
    case 'either':
      return step.options;
    case 'try':
      return [step.body, ...step.handlers.map((handler) => handler.body), step.cleanup];
    case 'block':
    case 'loop':
    case 'each':
    case 'start':
      return [step.body];
    default:
      return [];
  }
}

/** Visits every step in order, with the steps around it (outermost first; the array is reused). */
export function visitSteps(
  flow: Flow,
  visit: (step: Step, around: readonly Step[]) => void,
  around: Step[] = [],
): void {
  for (const step of flow) {
    visit(step, around);
    const { op } = step;
    if (op === 'event' || op === 'set' || op === 'jump') continue;
    around.push(step);
    for (const inner of flowsIn(step)) visitSteps(inner, visit, around);
    around.pop();
  }
}

/** A copy of the flow in which each step without a flow of its own is replaced. */
export function mapSteps(flow: Flow, replace: (step: Step) => Flow): Flow {
  const map = (inner: Flow) => mapSteps(inner, replace);
  return flow.flatMap((step): Flow => {
    if (step.op === 'branch') return [{ ...step, then: map(step.then), otherwise: map(step.otherwise) }];
    if (step.op === 'either') return [{ ...step, options: step.options.map(map) }];
    if (step.op !== 'try') return 'body' in step ? [{ ...step, body: map(step.body) }] : replace(step);
    const handlers = step.handlers.map((handler) => ({ ...handler, body: map(handler.body) }));
    return [{ ...step, body: map(step.body), handlers, cleanup: map(step.cleanup) }];
  });
}

export const isRepeating = (step: Step): step is StepOf<'loop' | 'each'> => step.op === 'loop' || step.op === 'each';

export const repeats = (flow: Flow): boolean => flow.some((step) => step.op === 'loop' || flowsIn(step).some(repeats));

/** Whether some path gets to the end of a flow, or jumps out of it, without a failure. */
export function canSucceed(flow: Flow): boolean {
  const jumps = (step: Step): boolean => step.op === 'jump' || flowsIn(step).some((inner) => inner.some(jumps));
  const fails = (step: Step): boolean => {
    if (step.op === 'throw') return true;
    if (step.op === 'try') return ![step.body, ...step.handlers.map(({ body }) => body)].some(canSucceed);
    return ['block', 'branch', 'either'].includes(step.op) && !flowsIn(step).some(canSucceed);
  };
  const failing = flow.findIndex(fails);
  return failing < 0 || flow.slice(0, failing).some((step) => step.op !== 'block' && jumps(step));
}

/** Repeats a flow an unknown number of times, but at least once. */
export function repeated(flow: Flow, { at, callContext }: Place): Step {
  const label = {};
  const leave: Step = { op: 'branch', test: test({ is: 'unknown' }), then: [], otherwise: [{ op: 'jump', label, at }] };
  return { op: 'block', label, body: [{ op: 'loop', body: [...flow, leave], at, callContext }] };
}

/** Only for a flow that is complete. */
export const joinedIn = memoizeWeak((flow: Flow): ReadonlySet<object> => {
  const joined = new Set<object>();
  visitSteps(flow, (step) => step.op === 'join' && step.how !== 'timeout' && step.ids.forEach((id) => joined.add(id)));
  return joined;
});

/** Whether a flow waits for a started activity, or asks about its end. */
export const joins = (flow: Flow, { id, body }: StepOf<'start'>): boolean =>
  joinedIn(flow).has(id) || signalsOf(body).some((signal) => joinedIn(flow).has(signal) && !joinedIn(body).has(signal));

/** The signals that a complete flow gives. */
export const signalsOf = memoizeWeak((flow: Flow) =>
  eventsIn(flow).flatMap((event) => (event.kind === 'signal' && event.does === 'complete' ? event.signal : [])),
);

function collectEvents(flow: Flow, events: FlowEvent[]): FlowEvent[] {
  for (const step of flow) {
    const { op } = step;
    if (op === 'event') events.push(step);
    else if (op !== 'set' && op !== 'jump') for (const inner of flowsIn(step)) collectEvents(inner, events);
  }
  return events;
}

export const eventsIn = (flow: Flow): FlowEvent[] => collectEvents(flow, []);

/** Where two places sit within the innermost function that leads to both. */
export function sideBySide(first: Place, second: Place): [Span, Span] {
  const [left, right] = [first.callContext.chain, second.callContext.chain];
  let shared = 0;
  while (shared < left.length && left[shared] === right[shared]) shared++;
  if (shared === 0) return [first.at, second.at];
  return [left[shared]?.at ?? first.at, right[shared]?.at ?? second.at];
}

/** The innermost catch clause that a step is in. */
export function handlerAround(step: Step, around: readonly Step[] = []): Handler | undefined {
  for (let depth = around.length - 1; depth >= 0; depth--) {
    const [outer, inner = step] = [around[depth], around[depth + 1]];
    const handler = outer?.op === 'try' ? outer.handlers.findLast(({ body }) => body.includes(inner)) : undefined;
    if (handler) return handler;
  }
  return undefined;
}

/** Whether a step is in a catch clause or a `finally`. */
export const isOnFailurePath = (step: Step, around: readonly Step[] = []): boolean =>
  around.some((outer, depth) => outer.op === 'try' && !outer.body.includes(around[depth + 1] ?? step));

/** For each collection that the flow makes and that `accepts` picks, the event that empties it. */
export function emptyings(flow: Flow, accepts: (making: EventOf<'hold'>) => boolean): FlowEvent[] {
  const makings = eventsIn(flow)
    .filter((event) => event.kind === 'hold')
    .filter((event) => event.replaces && accepts(event));
  return [...new Map(makings.map((event) => [event.location, { ...event }])).values()];
}

/** A client's event that hands over items. */
export const isFetch = (event: FlowEvent): boolean => 'client' in event && 'location' in event;

/** A client's event that says how far the items are done, or where to read on. */
export const setsPosition = (event: FlowEvent): boolean => 'client' in event && 'to' in event;

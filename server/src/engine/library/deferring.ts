import type { Span } from '../../report/span';
import type { Evaluator } from '../evaluate/evaluator';
import { suppliedArguments } from '../evaluate/injection';
import { callBack } from '../evaluate/invocation';
import type { Closure } from '../values';
import { waitFor } from './tasks';

/** Listeners may set flags that a loop reads, and timers may empty what it fills. */
const stages = ['listener', 'loop', 'timer'] as const;

/** Code that runs at some later time, and is evaluated once the code around it has been. */
export interface Deferred {
  readonly at: Span;
  readonly run: () => void;
  readonly stage?: (typeof stages)[number];
  /** The same site is deferred only once for each owner, and never by its own run. */
  readonly site?: object;
  readonly owner?: object;
  /** The sites whose runs led to it. */
  readonly causes?: readonly (object | undefined)[];
  state?: 'running' | 'done';
}

const MAX_CAUSES = 4;
const MAX_OWNERS = 12;

export function defer(ev: Evaluator, deferred: Deferred): void {
  if (ev.isFirstPass) return;
  const running = ev.deferred.find((each) => each.state === 'running');
  const causes = running ? [...(running.causes ?? []), running.site] : [];
  const peers = ev.deferred.filter(({ site }) => site === deferred.site);
  const isNew = !causes.includes(deferred.site) && peers.every(({ owner }) => owner !== deferred.owner);
  if (isNew && causes.length < MAX_CAUSES && peers.length < MAX_OWNERS) ev.deferred.push({ ...deferred, causes });
}

/** A listener, which may never be called. */
export function listenLater(ev: Evaluator, listener: Closure, at: Span): void {
  const [fn] = listener.fns;
  if (!fn) return;
  const hear = () => waitFor(ev, callBack(ev, listener, suppliedArguments(ev, fn, listener.self), at));
  const run = () => void ev.steps.push(...ev.maybe(hear).flow);
  defer(ev, { at, run, stage: 'listener', site: fn, owner: listener.captured ?? listener.self });
}

export const nextDeferred = (ev: Evaluator): Deferred | undefined =>
  stages.flatMap((stage) => ev.deferred.filter((each) => !each.state && (each.stage ?? 'timer') === stage))[0];

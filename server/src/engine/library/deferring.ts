import { eventsIn, isFetch, setsPosition } from '../../flow/flow';
import type { FunctionDecl } from '../../ir/ir';
import { summaryOf } from '../../ir/walk';
import type { Span } from '../../report/span';
import { memoizeWeak } from '../../support/memo';
import { assuming } from '../assumptions';
import type { Evaluator } from '../evaluate/evaluator';
import type { Closure } from '../values';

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

/** It is written beside a client's calls, or names code that leads to a poll: `server.on('listening', () => consume())`. */
function mayStartOrStop(ev: Evaluator, listener: FunctionDecl): boolean {
  const { mentions } = summaryOf(listener);
  const isNamed = ({ name, owner }: FunctionDecl) => mentions.has(name) || mentions.has(owner?.name ?? name);
  return (
    [...ev.callSites.keys()].some(({ at }) => at.file === listener.at.file) ||
    [...ev.leadingToPoll].some((fn) => fn === listener || isNamed(fn))
  );
}

/** A larger listener that has no part in a consumer is evaluated for one of its owners only. */
const LARGE_LISTENER = 1000;
const heardEnough = memoizeWeak((_: Evaluator) => new Set<FunctionDecl>());

/** A listener, which may never be called. */
export function listenLater(ev: Evaluator, listener: Closure, at: Span): void {
  const [fn] = listener.fns;
  if (!fn) return;
  const hear = () => ev.waitFor(ev.callBack(listener, ev.suppliedArguments(fn, listener.self), at));
  const listen = () => {
    const { spent } = ev.budget;
    const { flow } = ev.maybe(hear);
    ev.steps.push(...flow);
    const readsOrCommits = eventsIn(flow).some((event) => isFetch(event) || setsPosition(event));
    if (ev.budget.spent - spent > LARGE_LISTENER && !readsOrCommits) heardEnough(ev).add(fn);
  };
  const run = () => {
    if (assuming('listener', heardEnough(ev).has(fn))) return;
    if (mayStartOrStop(ev, fn)) listen();
    else if (ev.hasConsumer || ev.deferred.some(({ stage }) => stage === 'loop')) ev.budget.forListener(listen);
  };
  defer(ev, { at, run, stage: 'listener', site: fn, owner: listener.captured ?? listener.self });
}

export const nextDeferred = (ev: Evaluator): Deferred | undefined =>
  stages.flatMap((stage) => ev.deferred.filter((each) => !each.state && (each.stage ?? 'timer') === stage))[0];

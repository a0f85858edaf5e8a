import { assuming } from '../../engine/assumptions';
import type { Signal } from '../../engine/concurrency/signals';
import { isRepeating, type EventOf, type Step, type StepOf } from '../../flow/flow';
import { tellsOutcome } from '../../engine/library/failures-as-values';
import { taintOf } from '../../engine/taint';
import { memoizeWeak } from '../../support/memo';
import { summaryOfStep } from '../../flow/paths/summary';
import type { MachineContext } from './machine-context';

/** What a wait on a signal is sure to have waited for, judged by the loops that it and its signallers stand in. */

type Around = MachineContext['around'];
type Join = StepOf<'join'>;
type Start = StepOf<'start'>;

const signalEventsIn = memoizeWeak((around: Around) =>
  [...around.keys()].filter((step): step is EventOf<'signal'> => step.op === 'event' && step.kind === 'signal'),
);

const eventsOn = (around: Around, signal: Signal, ...kinds: EventOf<'signal'>['does'][]) =>
  signalEventsIn(around).filter((event) => event.signal === signal && kinds.includes(event.does));

const loopsAround = (around: Around, step: Step | undefined): Step[] =>
  ((step && around.get(step)) ?? []).filter(isRepeating);

/** Those around `inner` and within `outer`. */
function stepsBetween(around: Around, outer: Step, inner: Step): readonly Step[] {
  const steps = around.get(inner) ?? [];
  return steps.includes(outer) ? steps.slice(steps.indexOf(outer) + 1) : [];
}

const polls = (loop: Step): boolean => summaryOfStep(loop).events.some(({ kind }) => kind === 'poll');

export const fires = (task: Start, signal: Signal): boolean =>
  summaryOfStep(task).events.some(
    (event) =>
      event.kind === 'signal' && event.signal === signal && (event.does === 'complete' || event.does === 'fail'),
  );

/** It is made anew for each record or batch. */
export const isMadeInLoop = (around: Around, signal: Signal): boolean =>
  eventsOn(around, signal, 'open').some((opening) => loopsAround(around, opening).some(polls));

export const isMadeIn = (around: Around, signal: Signal, outer: Step): boolean =>
  eventsOn(around, signal, 'open').some((opening) => around.get(opening)?.includes(outer));

export const isFiredInSight = (around: Around, signal: Signal): boolean =>
  eventsOn(around, signal, 'complete').length > 0;

/**
 * `all`: it returns once every task has signalled. `one`: once any has. `none`: it may return on the signal of
 * another record's task, or on one that was left from an earlier round.
 */
export function reachOf(around: Around, wait: Join, signal: Signal, tasks: readonly Start[]): 'all' | 'one' | 'none' {
  const [opening] = eventsOn(around, signal, 'open');
  const [ofWait, ofOpening] = [loopsAround(around, wait), loopsAround(around, opening)];
  const ofTasks = tasks.flatMap((task) => loopsAround(around, task));
  const shared = ofTasks.filter((loop) => !ofWait.includes(loop) && !ofOpening.includes(loop));
  const isRepeated = ofWait.some((loop) => !ofTasks.includes(loop) && !ofOpening.includes(loop));
  const isInside = (step: Step) => tasks.some((task) => around.get(step)?.includes(task));
  const { kind, count } = signal;
  const takes = wait.takes ?? 1;

  if (
    signal.isForOneUse &&
    (kind === 'once' || kind === 'latch') &&
    ofWait.some(polls) &&
    !isMadeInLoop(around, signal)
  )
    return 'none';
  if (kind === 'counter') {
    // `go func() { wg.Add(1); … }()` may not have counted itself yet.
    const announcements = eventsOn(around, signal, 'announce');
    return announcements.length > 0 && announcements.every(isInside) ? 'none' : 'all';
  }
  if (kind === 'permits' && count !== 0) {
    // A task that takes its own permit may not have got to that yet.
    const waits = [...around.keys()].filter((step) => step.op === 'join' && step.ids.includes(signal));
    return (takes >= count || takes === Infinity || isRepeated) && !waits.some(isInside) ? 'all' : 'none';
  }
  // `if (--pending === 0) resolve()` is a latch made by hand.
  const isCount = (step: Step) => step.op === 'branch' && !tellsOutcome(step.test) && !taintOf(step.test);
  const isCounted = (event: Step) => tasks.some((task) => stepsBetween(around, task, event).some(isCount));
  if (kind === 'once' && shared.length > 0 && eventsOn(around, signal, 'complete').every(isCounted))
    return assuming('counts', 'all');
  const needed = kind === 'latch' ? count : kind === 'once' ? 1 : isRepeated ? NaN : takes;
  if (Number.isNaN(needed) || needed === Infinity) return assuming('counts', 'all');
  // A constant cannot be the number of records in a batch.
  if (needed === 1 ? shared.length > 0 : shared.some(({ op }) => op === 'each')) return 'none';
  return needed === 1 ? 'one' : 'all';
}

import type { EntryFlow } from '../../engine/entries';
import { eventsIn, isRepeating, joins, type FlowEvent, type EventOf, type Step, type StepOf } from '../../flow/flow';
import { hasContent, type AbstractLocation } from '../../engine/taint';
import { groupBy } from '../../support/groups';
import { getOrInsert, memoizeWeak } from '../../support/memo';
import { type Poll } from '../model/events';

/** Which steps touch a consumer's records, and on which thread. */

export interface Located<Found> {
  readonly step: Found;
  readonly entryFlow: EntryFlow;
  readonly around: readonly Step[];
}

export function sourcesOf(step: Step): readonly AbstractLocation[] {
  if (step.op === 'each') return step.over;
  if (step.op !== 'event') return [];
  if (step.kind === 'take') return [step.from];
  if (step.kind === 'hold') return step.from?.locations ?? [];
  return ('taint' in step ? step.taint?.locations : undefined) ?? [];
}

export function targetOf(step: Step): AbstractLocation | undefined {
  if (step.op === 'each') return step.cursor;
  return step.op === 'event' && (step.kind === 'hold' || step.kind === 'take') ? step.location : undefined;
}

/** Every location for whose records these can come to stand. */
export function originsOf(steps: readonly Step[], ends: readonly AbstractLocation[]): Set<AbstractLocation> {
  const byTarget = groupBy(steps, targetOf);
  const origins = new Set(ends);
  for (const location of origins)
    for (const source of byTarget.get(location)?.flatMap(sourcesOf) ?? []) origins.add(source);
  return origins;
}

/** For each location, the steps that read it. */
export const usersAmong = memoizeWeak(
  (steps: readonly Located<Step>[]): ReadonlyMap<AbstractLocation, Located<Step>[]> => {
    const users = new Map<AbstractLocation, Located<Step>[]>();
    for (const each of steps)
      for (const source of sourcesOf(each.step)) getOrInsert(users, source, () => []).push(each);
    return users;
  },
);

/** Every location that can come to stand for what these stand for. */
export function reachOf(steps: readonly Located<Step>[], from: readonly AbstractLocation[]): Set<AbstractLocation> {
  const [reach, users] = [new Set(from), usersAmong(steps)];
  for (const location of reach) {
    for (const { step } of users.get(location) ?? []) {
      const target = targetOf(step);
      if (target) reach.add(target);
    }
  }
  return reach;
}

/** The started activity that holds the step's loop, or else its entry flow. */
export function threadOf({ entryFlow, around }: Located<Step>): StepOf<'start'> | EntryFlow {
  const innermostLoop = around.findLastIndex((step) => step.op === 'loop');
  return around.slice(0, Math.max(innermostLoop, 0)).findLast((step) => step.op === 'start') ?? entryFlow;
}

/** The thread is started many times over for one thing, which `makes` recognises the creation of. */
export function isStartedRepeatedly(located: Located<Step>, makes: (event: FlowEvent) => boolean): boolean {
  const thread = threadOf(located);
  const outside = located.around.slice(0, located.around.indexOf(thread as Step) + 1);
  const starter = outside.findLast(isRepeating);
  if (!starter || eventsIn(starter.body).some(makes)) return false;
  // A wait for the thread holds the loop up only if the task that waits is waited for too.
  return outside.slice(outside.indexOf(starter)).some((step) => step.op === 'start' && !joins(starter.body, step));
}

/** It is in a task that the polling loop starts and waits for, which is then no thread of its own. */
function isAwaitedInLoop({ around }: Located<Step>, poll: Located<Poll>): boolean {
  const loop = poll.around.find(isRepeating);
  if (!loop || !around.includes(loop)) return false;
  return around.slice(around.indexOf(loop)).every((step) => step.op !== 'start' || joins(loop.body, step));
}

export interface Uses {
  readonly all: readonly Located<Step>[];
  /** On the polling thread, and on any other. */
  readonly here: readonly Located<Step>[];
  readonly elsewhere: readonly Located<Step>[];
  /** Those of `elsewhere` that the polling loop waits for. */
  readonly awaited: readonly Located<Step>[];
}

export function usesOf(
  steps: readonly Located<Step>[],
  reach: ReadonlySet<AbstractLocation>,
  poll: Located<Poll>,
): Uses {
  const thread = threadOf(poll);
  const all = steps.filter(({ step }) => sourcesOf(step).some((source) => reach.has(source)));
  const elsewhere = all.filter((use) => threadOf(use) !== thread);
  return {
    all,
    here: all.filter((use) => threadOf(use) === thread),
    elsewhere,
    awaited: elsewhere.filter((use) => isAwaitedInLoop(use, poll)),
  };
}

/** Where the code itself puts a record's content into a collection. */
export const holdsIn = (uses: readonly Located<Step>[]): EventOf<'hold'>[] =>
  uses.flatMap(({ step }) =>
    step.op === 'event' && step.kind === 'hold' && step.isExplicit && hasContent(step.from) ? step : [],
  );

import { assuming } from '../../engine/assumptions';
import type { EntryFlow } from '../../engine/entries';
import { eventsIn, isRepeating, visitSteps, type EventOf, type FlowEvent, type Step } from '../../flow/flow';
import { hasContent, taintOf, type AbstractLocation, type Taint } from '../../engine/taint';
import { groupBy } from '../../support/groups';
import { memoizeWeak } from '../../support/memo';
import type { Evaluated } from '../application';
import { isWork, ofKind } from '../model/events';
import { holdsIn, reachOf, usersAmong, type Located, type Uses } from './uses';
import { collectionIn } from '../../engine/contents';

/** What each collection that records go into is for. */
export interface Holdings {
  /** Queues and buffers that another thread empties. */
  readonly handOffs: ReadonlySet<AbstractLocation>;
  /** Collections that nothing reads back. */
  readonly stores: ReadonlySet<AbstractLocation>;
  /** Tables that later records look into, and that nothing goes through or empties. */
  readonly caches: ReadonlySet<AbstractLocation>;
  /** Lists that a table keeps from one round to the next, although the loop makes them. */
  readonly lasting: ReadonlySet<AbstractLocation>;
}

/** What anything in the application does to its collections. */
const fatesOf = memoizeWeak(({ entryFlows }: Evaluated) => {
  const [drained, emptied, madeOnce] = [
    new Set<AbstractLocation>(),
    new Set<AbstractLocation>(),
    new Set<AbstractLocation | undefined>(),
  ];
  for (const entryFlow of entryFlows) {
    visitSteps(entryFlow.flow, (step, around) => {
      if (step.op === 'each') step.over.forEach((location) => drained.add(location));
      if (step.op === 'event' && step.kind === 'take') drained.add(step.from);
      if (step.op !== 'event' || step.kind !== 'hold') return;
      if (step.supersedes) drained.add(step.supersedes);
      if (step.replaces && !step.isCreation) for (const locations of [drained, emptied]) locations.add(step.location);
      if (step.isCreation && !around.some(isRepeating)) madeOnce.add(step.location);
    });
  }
  return { drained, emptied, madeOnce };
});

const isUsedBy = (users: readonly Located<Step>[], location: AbstractLocation): boolean =>
  usersAmong(users)
    .get(location)
    ?.some(({ step }) => !(step.op === 'event' && step.kind === 'log')) ?? false;

const keeperOf = ({ call }: EventOf<'hold'>) => collectionIn(call?.receiver)?.collection.keptIn;

const readersOf = (locations: ReadonlySet<AbstractLocation>, steps: readonly Located<Step>[]): FlowEvent[] =>
  [...locations]
    .flatMap((each) => usersAmong(steps).get(each) ?? [])
    .flatMap(({ step }) => (step.op === 'event' ? step : []));

/** The collection only ever goes to a call beside another record, as state does and a buffer does not. */
function isOnlyConsulted(location: AbstractLocation, steps: readonly Located<Step>[]): boolean {
  const reach = reachOf(steps, [location]);
  const isOfAnother = (taint: Taint | undefined) =>
    hasContent(taint) && !taint.locations.some((each) => reach.has(each));
  return readersOf(reach, steps).every((event) =>
    event.kind === 'call'
      ? event.call.args.map(taintOf).some(isOfAnother)
      : event.kind !== 'take' && event.kind !== 'send',
  );
}

/** A queue whose reader only logs is a side channel, where the loop has other work. */
function isOnlyLogged(
  location: AbstractLocation,
  all: readonly Located<Step>[],
  here: readonly Located<Step>[],
): boolean {
  const events = readersOf(reachOf(all, [location]), all);
  return (
    events.some(({ kind }) => kind === 'log') &&
    events.every(({ kind }) => kind === 'log' || kind === 'take' || kind === 'parse') &&
    here.some(({ step }) => step.op === 'event' && isWork(step))
  );
}

export function holdingsOf(
  application: Evaluated,
  { flow }: EntryFlow,
  { all, here, elsewhere, awaited }: Uses,
): Holdings {
  const { drained, emptied, madeOnce } = fatesOf(application);
  const holds = holdsIn(here);
  const holdsAt = groupBy(holds, ({ at }) => at);
  const locationsWhere = (test: (hold: EventOf<'hold'>) => boolean) =>
    new Set(holds.filter(test).map(({ location }) => location));

  const inOtherLoops = elsewhere.filter(({ around }) => around.some(isRepeating));
  // A worker's queue stays one where the polling thread also goes through it, to close it or to drain it at the end.
  const hasWorker = (queue: AbstractLocation) =>
    inOtherLoops.some(
      (use) => use.step.op === 'event' && use.step.kind === 'take' && use.step.from === queue && !awaited.includes(use),
    );
  const handOffs = locationsWhere(
    ({ location, isQueue, isKeyed }) =>
      (!isUsedBy(here, location) || (isQueue === true && hasWorker(location))) &&
      // A table that is only looked into is the result of the work, not work to be done.
      (!isKeyed || drained.has(location)) &&
      (isQueue === true || (!isUsedBy(awaited, location) && isUsedBy(inOtherLoops, location))) &&
      !isOnlyLogged(location, all, here),
  );
  const moved = new Set(
    ofKind(eventsIn(flow), 'move').flatMap(({ to }) => (typeof to === 'object' ? to.locations : [])),
  );
  const isReadBack = (location: AbstractLocation) =>
    isUsedBy(here, location) || isUsedBy(awaited, location) || moved.has(location);
  // A list whose variable, or whose place in a table, gets a new one has been emptied too.
  const mayBeReplaced = (hold: EventOf<'hold'>) =>
    holdsAt.get(hold.at)?.some(({ location }) => location !== hold.location) === true || keeperOf(hold) !== undefined;
  const isCached = (hold: EventOf<'hold'>) =>
    (hold.isLookedInto === true && !drained.has(hold.location)) ||
    (!emptied.has(hold.location) && !mayBeReplaced(hold) && isOnlyConsulted(hold.location, all));
  return {
    handOffs,
    stores: locationsWhere(({ location }) => !handOffs.has(location) && !isReadBack(location)),
    caches: assuming('cache', locationsWhere(isCached)),
    lasting: locationsWhere((hold) => madeOnce.has(keeperOf(hold))),
  };
}

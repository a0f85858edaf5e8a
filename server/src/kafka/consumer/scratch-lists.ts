import { assuming } from '../../engine/assumptions';
import type { AbstractLocation } from '../../engine/taint';
import { isOnFailurePath, type FlowEvent, type Step } from '../../flow/flow';
import { locationsIn } from '../../flow/paths/lifetimes';
import { groupBy } from '../../support/groups';
import type { Loop } from './loops';
import type { Aliases } from './relations';
import type { Sliced } from './slicing';
import { originsOf, sourcesOf, targetOf } from './uses';

/**
 * A large handler makes dozens of lists from one record, and each may or may not get something of it on a path:
 *
 *     var lines = order.Lines.Where(IsBillable).ToList();
 *
 * A path that told which lists hold the record would be one of very many. So a list that outlives no poll or
 * move is an alias: it stands to the record as that which fills it does.
 */

/** With fewer such lists, the paths are told apart. */
const MANY_LISTS = 8;

const offsetKinds = new Set<FlowEvent['kind']>(['poll', 'take', 'move', 'seek', 'close', 'transaction']);

const fetchesOrMoves = (step: Step): boolean => step.op === 'event' && offsetKinds.has(step.kind);

/** It goes over records, or puts something in a list that is no plain one. */
const needsOwnRelation = (step: Step): boolean =>
  step.op === 'each'
    ? step.isOverItems || step.isByPartition
    : step.op === 'event' &&
      (step.kind !== 'hold' || (step.isQueue ?? step.needsFlush ?? step.cutsOff ?? step.supersedes) !== undefined);

function candidatesIn({ slice: { lifetimes }, around }: Sliced, loop: Loop): Map<AbstractLocation, readonly Step[]> {
  const steps = [...around.keys()];
  const barriers = steps.filter(fetchesOrMoves);
  const excluded = new Set([
    ...[loop.handOffs, loop.lasting, loop.commits.keys()].flatMap((locations) => [...locations]),
    ...originsOf(steps, barriers.flatMap(locationsIn)),
    // `failed.Add(record)` in a catch clause tells the failed records from the others.
    ...steps.flatMap((step) => (targetOf(step) && isOnFailurePath(step, around.get(step)) ? targetOf(step) : [])),
  ]);
  const isEmptied = (step: Step) => step.op === 'event' && step.kind === 'hold' && step.replaces && !step.isCreation;
  const fillers = [...groupBy(steps, targetOf)].flatMap(([location, own]) => {
    const isLocal = location && !excluded.has(location) && lifetimes.isCreated(location);
    const isPlain = isLocal && !own.some((step) => needsOwnRelation(step) || isEmptied(step));
    return isPlain && !lifetimes.spansAny(location, barriers) ? [[location, own] as const] : [];
  });
  return new Map(fillers);
}

/** The locations that are no candidates, and from which this one is filled, directly or through candidates. */
function anchorsOf(location: AbstractLocation, candidates: ReadonlyMap<AbstractLocation, readonly Step[]>) {
  const all = new Set([location]);
  for (const each of all) for (const source of candidates.get(each)?.flatMap(sourcesOf) ?? []) all.add(source);
  return [...all].filter((each) => !candidates.has(each));
}

/** The locations that may hold several records, for which one element cannot stand. */
function batchesIn({ around, slice: { lifetimes } }: Sliced): Set<AbstractLocation> {
  const steps = [...around.keys()];
  const rounds = steps.filter((step) => fetchesOrMoves(step) || (step.op === 'each' && step.isOverItems));
  const holds = steps.filter((step) => step.op === 'event' && step.kind === 'hold');
  const bySource = groupBy(
    holds.flatMap((hold) => sourcesOf(hold).map((source) => ({ source, hold }))),
    ({ source }) => source,
  );
  const batches = new Set([
    ...steps.flatMap((step) => (step.op === 'event' && step.kind === 'poll' && step.isBatch ? step.location : [])),
    ...[...new Set(holds.map(({ location }) => location))].filter(
      (location) => !lifetimes.isCreated(location) || lifetimes.spansAny(location, rounds),
    ),
  ]);
  for (const batch of batches) for (const { hold } of bySource.get(batch) ?? []) batches.add(hold.location);
  return batches;
}

export function aliasesIn(thread: Sliced, loop: Loop): Aliases {
  const aliases = new Map<AbstractLocation, readonly AbstractLocation[]>();
  const candidates = candidatesIn(thread, loop);
  if (candidates.size < MANY_LISTS) return aliases;
  const changes = groupBy(thread.around.keys(), (step) =>
    step.op === 'event' && step.kind === 'poll' ? step.location : targetOf(step),
  );
  const [{ lifetimes }, batches] = [thread.slice, batchesIn(thread)];
  // One that proves to be no alias is the anchor of those that it fills.
  for (let size = 0; size !== candidates.size;) {
    size = candidates.size;
    aliases.clear();
    for (const [location, [first]] of candidates) {
      const staysAlike = (anchor: AbstractLocation) =>
        !(first?.op === 'each' && batches.has(anchor)) &&
        lifetimes.beginsBefore(anchor, location) &&
        !lifetimes.spansAny(location, changes.get(anchor) ?? []);
      const anchors = anchorsOf(location, candidates);
      if (anchors.every(staysAlike)) aliases.set(location, anchors);
      else candidates.delete(location);
    }
  }
  return assuming('scratchList', aliases);
}

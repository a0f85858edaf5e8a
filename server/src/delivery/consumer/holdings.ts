import { assuming } from '../../program/assumptions';
import type { Strand } from '../../program/entries';
import { actsIn, isRepeating, visitSteps, type ActOf, type Step } from '../../program/flow';
import { collectionIn } from '../../program/library/collections';
import { hasContent, taintOf, type Carrier, type Taint } from '../../program/taint';
import { groupBy } from '../../support/groups';
import { perObject } from '../../support/memo';
import type { Evaluated } from '../application';
import { isWork, ofKind } from '../model/acts';
import { holdsIn, reachOf, sourcesOf, usersAmong, type Located, type Uses } from './uses';

/** What each collection that records go into is for. */
export interface Holdings {
  /** Queues and buffers that another thread empties. */
  readonly handOffs: ReadonlySet<Carrier>;
  /** Collections that nothing reads back. */
  readonly stores: ReadonlySet<Carrier>;
  /** Tables that later records look into, and that nothing goes through or empties. */
  readonly caches: ReadonlySet<Carrier>;
  /** Lists that a table keeps from one round to the next, although the loop makes them. */
  readonly lasting: ReadonlySet<Carrier>;
}

/** What anything in the application does to its collections. */
const fatesOf = perObject(({ strands }: Evaluated) => {
  const [drained, emptied, madeOnce] = [new Set<Carrier>(), new Set<Carrier>(), new Set<Carrier | undefined>()];
  for (const strand of strands) {
    visitSteps(strand.flow, (step, around) => {
      if (step.op === 'each') step.over.forEach((carrier) => drained.add(carrier));
      if (step.op === 'act' && step.kind === 'take') drained.add(step.from);
      if (step.op !== 'act' || step.kind !== 'hold') return;
      if (step.supersedes) drained.add(step.supersedes);
      if (step.replaces && !step.isCreation) for (const carriers of [drained, emptied]) carriers.add(step.carrier);
      if (step.isCreation && !around.some(isRepeating)) madeOnce.add(step.carrier);
    });
  }
  return { drained, emptied, madeOnce };
});

const isUsedBy = (users: readonly Located<Step>[], carrier: Carrier): boolean =>
  usersAmong(users)
    .get(carrier)
    ?.some(({ step }) => !(step.op === 'act' && step.kind === 'log')) ?? false;

const keeperOf = ({ call }: ActOf<'hold'>) => collectionIn(call?.receiver)?.collection.keptIn;

/** The collection only ever goes to a call beside another record, as state does and a buffer does not. */
function isOnlyConsulted(carrier: Carrier, steps: readonly Located<Step>[]): boolean {
  const reach = reachOf(steps, [carrier]);
  const isOfAnother = (taint: Taint | undefined) =>
    hasContent(taint) && !taint.carriers.some((each) => reach.has(each));
  const users = [...reach].flatMap((each) => usersAmong(steps).get(each) ?? []);
  const readers = users.flatMap(({ step }) => (step.op === 'act' ? step : []));
  return readers.every((act) =>
    act.kind === 'call' ? act.call.args.map(taintOf).some(isOfAnother) : act.kind !== 'take' && act.kind !== 'send',
  );
}

/** A queue whose reader only logs is a side channel, where the loop has other work. */
function isOnlyLogged(carrier: Carrier, all: readonly Located<Step>[], here: readonly Located<Step>[]): boolean {
  const reach = reachOf(all, [carrier]);
  const acts = all.flatMap(({ step }) =>
    step.op === 'act' && sourcesOf(step).some((each) => reach.has(each)) ? step : [],
  );
  return (
    acts.some(({ kind }) => kind === 'log') &&
    acts.every(({ kind }) => kind === 'log' || kind === 'take' || kind === 'parse') &&
    here.some(({ step }) => step.op === 'act' && isWork(step))
  );
}

export function holdingsOf(
  application: Evaluated,
  { flow }: Strand,
  { all, here, elsewhere, awaited }: Uses,
): Holdings {
  const { drained, emptied, madeOnce } = fatesOf(application);
  const holds = holdsIn(here);
  const holdsAt = groupBy(holds, ({ at }) => at);
  const carriersWhere = (test: (hold: ActOf<'hold'>) => boolean) =>
    new Set(holds.filter(test).map(({ carrier }) => carrier));

  const inOtherLoops = elsewhere.filter(({ around }) => around.some(isRepeating));
  const handOffs = carriersWhere(
    ({ carrier, isQueue, isKeyed }) =>
      !isUsedBy(here, carrier) &&
      !isOnlyLogged(carrier, all, here) &&
      // A table that is only looked into is the result of the work, not work to be done.
      (!isKeyed || drained.has(carrier)) &&
      (isQueue === true || (!isUsedBy(awaited, carrier) && isUsedBy(inOtherLoops, carrier))),
  );
  const moved = new Set(ofKind(actsIn(flow), 'move').flatMap(({ to }) => (typeof to === 'object' ? to.carriers : [])));
  const isReadBack = (carrier: Carrier) => isUsedBy(here, carrier) || isUsedBy(awaited, carrier) || moved.has(carrier);
  // A list whose variable, or whose place in a table, gets a new one has been emptied too.
  const mayBeReplaced = (hold: ActOf<'hold'>) =>
    holdsAt.get(hold.at)?.some(({ carrier }) => carrier !== hold.carrier) === true || keeperOf(hold) !== undefined;
  const isCached = (hold: ActOf<'hold'>) =>
    (hold.isLookedInto === true && !drained.has(hold.carrier)) ||
    (!emptied.has(hold.carrier) && !mayBeReplaced(hold) && isOnlyConsulted(hold.carrier, all));
  return {
    handOffs,
    stores: carriersWhere(({ carrier }) => !handOffs.has(carrier) && !isReadBack(carrier)),
    caches: assuming('cache', carriersWhere(isCached)),
    lasting: carriersWhere((hold) => madeOnce.has(keeperOf(hold))),
  };
}

import type { FlowEvent, StepOf } from '../../flow/flow';
import { memoizeWeak } from '../../support/memo';
import type { Evaluated } from '../application';
import type { Consumer } from '../consumer/consumer';
import { fires } from '../consumer/signal-waits';
import { workSitesOf } from './index';
import { operationsAround } from './operations';
import { allSitesOf, conditionsOn, isEvent, isOp, isWithin, outwards, type Site } from './sites';
import { isSignal } from '../../engine/values';

/** Work that starts for one record before that for the record before it has finished. */
export interface Overlap {
  readonly start: StepOf<'start'>;
  readonly work: Site<FlowEvent>;
}

/** The loops of which each round is about one more record, as against the parts of one record. */
function recordLoops(consumer: Consumer, sites: readonly Site[]): Set<Site> {
  const polls = sites.filter(isEvent('poll')).filter(({ step }) => step.client === consumer.client);
  const loops = new Set<Site>(polls.flatMap((poll) => outwards(poll).find(isOp('loop')) ?? []));
  const batches = new Set(polls.flatMap(({ step }) => (step.isBatch ? step.location : [])));
  const resets = new Map<object, Site>();
  for (const site of sites) {
    const { step } = site;
    if (step.op === 'each' && step.over.some((location) => batches.has(location))) loops.add(site);
    if (step.op !== 'event' || step.kind !== 'hold') continue;
    const { location, from, replaces } = step;
    if (replaces) resets.set(location, site);
    if (!from) continue;
    let loop = site.parent;
    while (loop && !loops.has(loop)) loop = loop.parent;
    const reset = resets.get(location);
    const gathers = loop !== undefined && !(reset && isWithin(reset, loop));
    if (gathers || from.locations.some((each) => batches.has(each))) batches.add(location);
  }
  return loops;
}

const gatheringSitesOf = memoizeWeak((application: Evaluated) =>
  allSitesOf(application).filter(
    ({ step }) => step.op === 'each' || (step.op === 'event' && (step.kind === 'poll' || step.kind === 'hold')),
  ),
);

const joinsIn = memoizeWeak((round: readonly Site[]) => round.filter(isOp('join')));

const keptOutcomesIn = memoizeWeak((round: readonly Site[]) =>
  round.filter(isEvent('hold')).filter(({ step }) => step.from?.isOutcome === true),
);

export function overlapsOf(consumer: Consumer, application: Evaluated): Overlap[] {
  const works = workSitesOf(consumer, application).filter(isEvent('call'));
  if (!works.some((work) => outwards(work).some(isOp('start')))) return [];
  const loops = recordLoops(consumer, gatheringSitesOf(application));
  const inBatch = new Set([...consumer.run.seen.parallel].map(({ id }) => id));

  return works.flatMap((work) => {
    const chain = outwards(work);
    const loop = chain.find((site) => loops.has(site));
    if (!loop) return [];
    // Of the nested starts, only the outermost can outlive the round.
    const start = chain.slice(0, chain.indexOf(loop)).findLast(isOp('start'));
    if (!start) return [];
    // `group.Wait()` names no task, only the signal that each gives by `group.Done()`.
    const isItsEnd = (id: object) => id === start.step.id || (isSignal(id) && fires(start.step, id));
    const joins = joinsIn(work.round).filter(({ step }) => step.ids.some(isItsEnd));
    if (joins.length === 0) return [];
    const isOneAtATime = joins.some((join) => isWithin(join, loop) && conditionsOn(join, start).length === 0);
    const isKept = keptOutcomesIn(work.round).some((hold) => hold.order > work.order && isWithin(hold, loop));
    const overlaps = loop.step.op === 'each' ? inBatch.has(start.step.id) : isKept;
    if (!overlaps || isOneAtATime) return [];
    const isInGroup = chain.slice(chain.indexOf(loop) + 1).some((site) => site.step.op === 'each' && loops.has(site));
    const mayKeepOrder =
      chain.slice(0, chain.indexOf(start)).some(isOp('each')) ||
      (!isInGroup &&
        operationsAround(work, application).some(({ role, site }) => role === 'order' && site.order < work.order));
    return mayKeepOrder ? [] : { start: start.step, work };
  });
}

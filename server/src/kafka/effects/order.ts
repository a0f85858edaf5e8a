import type { Flow, StepOf } from '../../flow/flow';
import { apartFrom, areAlternatives, isOp, isWithin, jumpsPast, outwards, type Site } from './sites';

/** Which steps of a round can run after which. */

/** The loops around a site, innermost first. */
export const loopsAround = (site: Site): Site<StepOf<'loop' | 'each'>>[] => outwards(site).filter(isOp('loop', 'each'));

/** The started tasks and threads around a site, innermost first. */
export const startsAround = (site: Site): Site<StepOf<'start'>>[] => outwards(site).filter(isOp('start'));

/** Whether some path goes from `first` on to `second`, without another round of a loop. */
export function leadsTo(first: Site, second: Site): boolean {
  if (first.order >= second.order || areAlternatives(first, second)) return false;
  const leaves = (arm: Flow) => {
    const last = arm.at(-1);
    return last?.op === 'throw' || (last?.op === 'jump' && jumpsPast(last, second));
  };
  return !apartFrom(first, second).some(({ arm }) => leaves(arm));
}

/** The last site that lies within this one, or itself. */
export const endOf = (outer: Site): Site => outer.round.findLast((each) => isWithin(each, outer)) ?? outer;

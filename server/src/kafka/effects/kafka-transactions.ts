import type { EventOf } from '../../flow/flow';
import { memoizeWeak } from '../../support/memo';
import type { Evaluated } from '../application';
import { allSitesOf, areAlternatives, isEvent, isInCatch, outwards, type Site } from './sites';

export interface Enclosure {
  readonly begin: Site<EventOf<'transaction'>>;
  readonly commit: Site<EventOf<'transaction'>>;
  readonly inside: readonly Site[];
}

/** Each Kafka transaction, with the calls that run between its begin and its commit. */
export const enclosuresOf = memoizeWeak((application: Evaluated): readonly Enclosure[] => {
  const sites = allSitesOf(application);
  const steps = sites.filter(isEvent('transaction')).filter((site) => !isInCatch(site));
  const entryFlowOf = (site: Site) => outwards(site).at(-1)?.arm;
  return steps.flatMap((begin) => {
    if (begin.step.step !== 'begin') return [];
    const later = steps.filter(
      (each) =>
        each.order > begin.order && each.step.client === begin.step.client && entryFlowOf(each) === entryFlowOf(begin),
    );
    const commit = later.find(({ step }) => step.step === 'commit' || step.step === 'begin');
    if (commit?.step.step !== 'commit') return [];
    const calls = sites.slice(begin.order, commit.order).filter(isEvent('call'));
    return { begin, commit, inside: calls.filter((site) => !isInCatch(site) && !areAlternatives(site, begin)) };
  });
});

import type { ActOf } from '../../program/flow';
import { perObject } from '../../support/memo';
import type { Evaluated } from '../application';
import { allSitesOf, areAlternatives, isAct, isInCatch, outwards, type Site } from './sites';

export interface Enclosure {
  readonly begin: Site<ActOf<'transaction'>>;
  readonly commit: Site<ActOf<'transaction'>>;
  readonly inside: readonly Site[];
}

/** Each Kafka transaction, with the calls that run between its begin and its commit. */
export const enclosuresOf = perObject((application: Evaluated): readonly Enclosure[] => {
  const sites = allSitesOf(application);
  const steps = sites.filter(isAct('transaction')).filter((site) => !isInCatch(site));
  const strandOf = (site: Site) => outwards(site).at(-1)?.arm;
  return steps.flatMap((begin) => {
    if (begin.step.step !== 'begin') return [];
    const later = steps.filter(
      (each) =>
        each.order > begin.order && each.step.client === begin.step.client && strandOf(each) === strandOf(begin),
    );
    const commit = later.find(({ step }) => step.step === 'commit' || step.step === 'begin');
    if (commit?.step.step !== 'commit') return [];
    const calls = sites.slice(begin.order, commit.order).filter(isAct('call'));
    return { begin, commit, inside: calls.filter((site) => !isInCatch(site) && !areAlternatives(site, begin)) };
  });
});

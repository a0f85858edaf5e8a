import { Cell } from '../../engine/cells';
import { flowsIn, type FlowEvent, type Flow, type Place, type Step, type StepOf } from '../../flow/flow';
import { nodesIn, type IrNode } from '../../ir/walk';
import { memoizeWeak } from '../../support/memo';
import type { Evaluated } from '../application';
import { factsIn } from '../../flow/paths/conditions';

/** A step of the whole flow, of which a consumer's own loop keeps only a slice. */
export interface Site<Found extends Step = Step> {
  readonly step: Found;
  /** Rises in the order of the code. */
  readonly order: number;
  readonly parent?: Site;
  /** The part of its parent that holds it. */
  readonly arm: Flow;
  /** All from the last read of a record to the next, or from the entry point where nothing is read. */
  readonly round: readonly Site[];
}

/** In the order of the code. */
export const allSitesOf = memoizeWeak((application: Evaluated): readonly Site[] => {
  const sites: Site[] = [];
  let round: Site[] = [];
  const visit = (arm: Flow, parent?: Site) => {
    for (const step of arm) {
      if (step.op === 'event' && step.isRepeat) continue;
      if (step.op === 'event' && step.kind === 'poll') round = [];
      const site = { step, order: sites.length, parent, arm, round };
      sites.push(site);
      round.push(site);
      for (const inner of flowsIn(step)) visit(inner, site);
    }
  };
  for (const { flow } of application.entryFlows) {
    round = [];
    visit(flow);
  }
  return sites;
});

export const eventSitesOf = memoizeWeak((application: Evaluated): readonly Site<FlowEvent>[] =>
  allSitesOf(application).filter(isOp('event')),
);

export const sitesOf = memoizeWeak(
  (application: Evaluated): ReadonlyMap<FlowEvent, Site<FlowEvent>> =>
    new Map(eventSitesOf(application).map((site) => [site.step, site])),
);

/** The syntax of the function that holds a place. */
export const nodesAround = ({ callContext }: Place): readonly IrNode[] => nodesIn(callContext.fn?.body?.());

export const isEvent =
  <Kind extends FlowEvent['kind']>(...kinds: Kind[]) =>
  (site: Site): site is Site<Extract<FlowEvent, { kind: Kind }>> =>
    site.step.op === 'event' && (kinds as string[]).includes(site.step.kind);

export const isOp =
  <Op extends Step['op']>(...ops: Op[]) =>
  (site: Site): site is Site<StepOf<Op>> =>
    (ops as string[]).includes(site.step.op);

/** The site, then those around it, innermost first. */
export function outwards(site: Site): Site[] {
  const chain = [];
  for (let link: Site | undefined = site; link; link = link.parent) chain.push(link);
  return chain;
}

export function isWithin(site: Site, outer: Site): boolean {
  let link = site.parent;
  while (link && link !== outer && link.order >= outer.order) link = link.parent;
  return link === outer;
}

const isCatching = ({ parent, arm }: Site) =>
  parent?.step.op === 'try' && parent.step.handlers.some((handler) => handler.body === arm);

export const isInCatch = (site: Site): boolean => outwards(site).some(isCatching);

/** A catch clause holds `site`, and not `other`. */
export const isInOtherCatch = (site: Site, other: Site): boolean => apartFrom(site, other).some(isCatching);

const isOption = (site: Site): boolean =>
  site.parent?.step.op === 'branch' || site.parent?.step.op === 'either' || isCatching(site);

/** The two sites, or those around them, that have the same parent. */
function siblingsAround(first: Site, second: Site): [Site, Site] {
  let [left, right] = [first, second];
  while (left.parent !== right.parent) {
    if (left.parent && left.parent.order > (right.parent?.order ?? -1)) left = left.parent;
    else right = right.parent ?? right;
  }
  return [left, right];
}

/** The site and those around it, as far as they lie in arms that do not hold `other`. */
export function apartFrom(site: Site, other: Site): Site[] {
  const [own, theirs] = siblingsAround(site, other);
  const chain = [];
  for (let link = site; link !== own && link.parent; link = link.parent) chain.push(link);
  return own.arm === theirs.arm ? chain : [...chain, own];
}

/** The branches and catch clauses that hold `site`, but not `other`. */
export const conditionsOn = (site: Site, other: Site): Site[] =>
  apartFrom(site, other).flatMap((link) => (isOption(link) && link.parent) || []);

export function areAlternatives(first: Site, second: Site): boolean {
  const [left, right] = siblingsAround(first, second);
  return left.arm !== right.arm && isOption(left) && isOption(right);
}

/** The variables whose last assignment settles a branch. */
export function flagsOf({ test }: StepOf<'branch'>): Set<Cell> {
  return new Set(factsIn(test).filter((fact) => fact instanceof Cell));
}

export const jumpsPast = ({ label }: StepOf<'jump'>, site: Site): boolean =>
  outwards(site).some(({ step }) => step.op === 'block' && step.label === label);

/** Whether a branch settles that `site` runs: it holds it, leaves before it, or sets a flag for a branch that does. */
export function decides(branch: Site<StepOf<'branch'>>, site: Site): boolean {
  if (branch.order > site.order || branch.step.isLoopHead) return false;
  if (isWithin(site, branch)) return true;
  const first = site.round[0]?.order ?? 0;
  const between = site.round.slice(Math.max(0, branch.order + 1 - first), site.order - first);
  const end = between.findIndex((each) => !isWithin(each, branch));
  const inside = between.slice(0, end < 0 ? undefined : end).map(({ step }) => step);
  if (inside.some((step) => step.op === 'throw' || (step.op === 'jump' && jumpsPast(step, site)))) return true;
  const flags = inside.flatMap((step) => (step.op === 'set' ? step.cell : []));
  const asks = ({ step }: Site<StepOf<'branch'>>) => flags.some((flag) => flagsOf(step).has(flag));
  const next =
    flags.length > 0 ? between.filter(isOp('branch')).find((each) => !isWithin(each, branch) && asks(each)) : undefined;
  return next !== undefined && decides(next, site);
}

import type { FlowEvent } from '../../flow/flow';
import { nodesIn } from '../../ir/walk';
import { taintOf } from '../../engine/taint';
import { objectsOf, optionsOf, type Value } from '../../engine/values';
import type { Span } from '../../report/span';
import type { Evaluated } from '../application';
import type { Consumer } from '../consumer/consumer';
import { mayBeChecked } from './checks';
import { effectsAt, workSitesOf } from './index';
import { operationsAround, type Operation } from './operations';
import {
  eventSitesOf,
  conditionsOn,
  decides,
  isEvent,
  isInCatch,
  isOp,
  isWithin,
  outwards,
  sitesOf,
  type Site,
} from './sites';
import { collectionIn } from '../../engine/contents';

/** A consumer that skips the records whose ids it finds in its own memory. */
export interface Memory {
  readonly check: Operation;
  readonly addedAt: Span;
  /** The work that it guards. */
  readonly work: Site<FlowEvent>;
}

const storeOf = ({ call }: Operation): object | undefined =>
  collectionIn(call.receiver)?.collection.location ?? objectsOf(call.receiver)[0];

/** It only says that the key was seen, or when; a value worth reading back makes the memory a cache. */
const isMark = (value: Value | undefined): boolean =>
  !value ||
  optionsOf(value).every(
    (option) => option.kind === 'literal' || (option.kind === 'object' && option.randomAt && !option.home),
  );

function additionTo(check: Operation, peers: readonly Operation[]): Span | undefined {
  const added = peers.find(({ role }) => role === 'remember');
  if (added) return isMark(added.call.args[1]) ? added.call.at : undefined;
  // An assignment by index leaves no event, but the collection knows the syntax that filled it.
  const entries = collectionIn(check.call.receiver)?.collection.added;
  const { fn } = check.site.step.callContext;
  const writers = [fn, ...(fn?.owner?.methods ?? [])].filter((each) => !each?.isConstructor);
  const nodes = writers.flatMap((each) => nodesIn(each?.body?.()));
  return nodes.find((node) => node.kind === 'assign' && entries?.has(node) && isMark(entries.get(node)))?.at;
}

/** A set that is made or emptied for each batch, or that holds only what is in progress, is not meant to remember. */
function isShortLived(check: Operation, peers: readonly Operation[], poll: Site, application: Evaluated): boolean {
  const loop = outwards(poll).findLast((site) => site.step.op === 'loop' && isWithin(check.site, site));
  const resets = eventSitesOf(application)
    .filter(isEvent('hold'))
    .filter(({ step }) => step.replaces && step.location === storeOf(check));
  const madeAt = collectionIn(check.call.receiver)?.at;
  const isEachRound = (reset: Site<FlowEvent>) =>
    loop !== undefined &&
    isWithin(reset, loop) &&
    (reset.step.at === madeAt || conditionsOn(reset, check.site).length === 0);
  const keyOf = ({ call }: Operation) => call.syntax[0] && application.text(call.syntax[0].value.at);
  const isReleased = peers.some(
    (each) => each.role === 'forget' && keyOf(each) === keyOf(check) && !isInCatch(each.site),
  );
  return isReleased || resets.some(isEachRound);
}

export function memoriesOf(consumer: Consumer, application: Evaluated): Memory[] {
  const poll = sitesOf(application).get(consumer.poll);
  const sites = workSitesOf(consumer, application);
  const sends = sites.filter(isEvent('send'));
  const effects = effectsAt(sites, application);
  // In front of effects that are safe to repeat, a memory only saves time.
  if (sends.length === 0 && effects.every(({ idempotency }) => idempotency === 'idempotent')) return [];
  const works = [...effects.map(({ operation }) => operation.site), ...sends].sort((a, b) => a.order - b.order);
  const [work] = works;
  if (!poll || !work) return [];
  const operations = operationsAround(work, application);
  return operations.flatMap((check) => {
    const { role, call, site } = check;
    const isQuestion = (role === 'recall' || role === 'remember') && call.use !== 'dropped' && taintOf(call.args[0]);
    if (!isQuestion) return [];
    const branch = site.round.filter(isOp('branch')).find(({ order }) => order > site.order);
    const guarded = works.filter(({ order }) => order > site.order);
    const [first] = guarded;
    if (!branch || !first || !guarded.every((each) => decides(branch, each))) return [];
    // Work on both sides of the branch means that nothing is skipped.
    const arms = new Set(guarded.map((each) => outwards(each).find(({ parent }) => parent === branch)?.arm));
    const peers = operations.filter((each) => storeOf(each) === storeOf(check));
    const addedAt = additionTo(check, peers);
    const isOnlyMemory =
      addedAt &&
      arms.size === 1 &&
      guarded.length === works.length &&
      !works.some((each) => mayBeChecked(each, application));
    return isOnlyMemory && !isShortLived(check, peers, poll, application) ? { check, addedAt, work: first } : [];
  });
}

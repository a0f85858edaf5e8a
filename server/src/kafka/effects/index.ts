import type { EventOf } from '../../flow/flow';
import type { IrNode } from '../../ir/walk';
import { derivedTaint, taintOf } from '../../engine/taint';
import { objectsOf, textOf } from '../../engine/values';
import { getOrInsert, memoizeWeak } from '../../support/memo';
import type { Evaluated } from '../application';
import type { Consumer } from '../consumer/consumer';
import { mayBeChecked, wordsIn } from './checks';
import { argumentsOf, contentsOf, declaredFieldsOf, textsOf } from './contents';
import { effectRoleOf, isWrite, operationsAround, type Operation } from './operations';
import { nodesAround, outwards, sitesOf, type Site } from './sites';
import type { Medium } from './table';
import { idempotencyKey, question, requestKey } from './vocabulary';

/** What code does outside Kafka, and whether doing it twice shows. */

export type Idempotency = 'idempotent' | 'repeats' | 'unknown';

export interface Effect {
  readonly event: EventOf<'call'>;
  /** Such as "the HTTP call"; the call's own name where the code does not show what it does. */
  readonly noun: string;
  readonly idempotency: Idempotency;
  readonly operation: Operation;
}

const nouns: Record<Medium, string> = {
  database: 'the database write',
  cache: 'the cache write',
  http: 'the HTTP call',
  mail: 'the mail',
  file: 'the file write',
};

const speaksOfKey = memoizeWeak((nodes: readonly IrNode[]) => wordsIn(nodes).some((word) => idempotencyKey.test(word)));

/** A request is safe to repeat where its receiver is told which event it is for. */
function requestIdempotency({ site, call }: Operation, application: Evaluated): Idempotency {
  const attached = operationsAround(site, application)
    .filter((each) => each.role === 'attach' && each.site.order < site.order)
    .map(({ call: { args } }) => ({ label: textOf(args[0]), taint: derivedTaint(args) }));
  const contents = contentsOf(argumentsOf(call));
  const given = [...attached, ...contents.map(({ label, value }) => ({ label, taint: taintOf(value) }))];
  if (given.some(({ label = '', taint }) => taint && idempotencyKey.test(label))) return 'idempotent';

  const fields = contents.flatMap(({ value }) =>
    objectsOf(value).flatMap((each) => declaredFieldsOf(each, application.index)),
  );
  const labels = [...given.map(({ label = '' }) => label), ...fields.map(({ name }) => name)];
  const [address] = call.args;
  const addresses = address ? textsOf(address) : [];
  const mayHaveKey =
    labels.some((label) => requestKey.test(label)) ||
    attached.some(({ label, taint }) => label === undefined && taint) ||
    speaksOfKey(nodesAround(site.step));
  return mayHaveKey || addresses.some((each) => question.test(each) && each.includes('/')) ? 'unknown' : 'repeats';
}

function ownIdempotency(operation: Operation, application: Evaluated): Idempotency {
  const { role, call, site } = operation;
  if (role === 'post' || role === 'mail') return requestIdempotency(operation, application);
  if (role === 'insert' || role === 'increment' || role === 'append') {
    const clears = ({ role: other, medium, site: { order }, target }: Operation) =>
      other === 'overwrite' && medium === operation.medium && order < site.order && target === operation.target;
    return operationsAround(site, application).some(clears) ? 'unknown' : 'repeats';
  }
  const isToFreshPlace = objectsOf(call.args[0]).some((object) => object.randomAt);
  return role === 'overwrite' && !isToFreshPlace ? 'idempotent' : 'unknown';
}

function effectAt(site: Site, application: Evaluated): Effect | undefined {
  const { step: event } = site;
  const operations = operationsAround(site, application);
  const found = operations.find((each) => each.site === site);
  if (!found || event.op !== 'event' || event.kind !== 'call') return undefined;
  const operation = { ...found, role: effectRoleOf(found, operations) };
  const { role, medium } = operation;
  // A save is an effect of its own where what it saves was changed in place.
  const isBareSave = role === 'save' && !operations.some((each) => each.isDeferred && each.site.order < site.order);
  if (role !== undefined && !isWrite(operation) && !isBareSave) return undefined;

  const own = ownIdempotency(operation, application);
  const isGuess = outwards(site).some(({ step }) => step.op === 'either' && step.guess !== undefined);
  const isInDoubt = own === 'repeats' && (isGuess || mayBeChecked(site, application));
  return { event, operation, noun: medium ? nouns[medium] : event.call.name, idempotency: isInDoubt ? 'unknown' : own };
}

const knownEffects = new WeakMap<Site, Effect | undefined>();

export const effectsAt = (sites: readonly Site[], application: Evaluated): Effect[] =>
  sites.flatMap((site) => getOrInsert(knownEffects, site, () => effectAt(site, application)) ?? []);

export const workSitesOf = (consumer: Consumer, application: Evaluated): Site[] =>
  consumer.work.flatMap((event) => sitesOf(application).get(event) ?? []);

/** Each effect outside Kafka of a consumer's work, in the order of the code. Reads are none. */
export const effectsOf = (consumer: Consumer, application: Evaluated): Effect[] =>
  effectsAt(workSitesOf(consumer, application), application);

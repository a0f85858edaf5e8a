import type { Evaluated } from '../../kafka/application';
import { areAlternatives, sitesOf } from '../../kafka/effects/sites';
import { ofKind } from '../../kafka/model/events';
import { producersOf, type Producer } from '../../kafka/producer/producer';
import { isRepeating, joins, type FlowEvent, type Step } from '../../flow/flow';
import { spanKey } from '../../report/span';
import { isSeenToRun } from '../../topics/neighbours';
import type { ApplicationFacts } from '../facts';
import type { Rule } from '../rule';
import { step } from '../wording';
import { pollsFeeding } from './places';

const ID = 'transactional.id';

/** The text of a constant id, or else the one value that both of two producers would have to be given. */
function idOf({ configuration }: Producer): unknown {
  const value = configuration.written(ID)?.definition.value;
  return configuration.settings.get(ID)?.value ?? (value?.kind === 'object' ? value : undefined);
}

function exclude(application: Evaluated, one: FlowEvent, other: FlowEvent): boolean {
  const [first, second] = [one, other].map((event) => sitesOf(application).get(event));
  return !!first && !!second && areAlternatives(first, second);
}

/** Within one run: the first is used after the second has claimed the id, or each has a thread of its own. */
function overlap(first: Producer, one: FlowEvent, second: Producer, other: FlowEvent): boolean {
  const { application } = first;
  const isBefore = (a: FlowEvent, b: FlowEvent) =>
    application.events.indexOf(a) < application.events.indexOf(b) && !exclude(application, a, b);
  const isStartedApart = (own: readonly Step[], others: readonly Step[]) =>
    own.some((each) => each.op === 'start' && each.how !== 'eager' && !others.includes(each));
  const [left, right] = [first.around(one), second.around(other)];
  const areThreads = isStartedApart(left, right) && isStartedApart(right, left);
  return isBefore(one, other) && (areThreads || first.steps().some((event) => isBefore(other, event)));
}

/** It is built before any entry point runs, and is never seen to be disposed. */
function isLasting(producer: Producer): boolean {
  const { opening, application, events } = producer;
  const isUsed = producer.steps().some((event) => producer.entryFlowOf(event)?.isSpeculative === false);
  return (
    !!opening &&
    producer.entryFlowOf(opening) === application.entryFlows[0] &&
    isUsed &&
    ofKind(events, 'close').length === 0
  );
}

function areAliveTogether(first: Producer, second: Producer): boolean {
  const [[one], [other]] = [first.steps(), second.steps()];
  // Where one call may be on either, the second only takes the first one's place.
  const isEither = first
    .steps()
    .some((event) =>
      second.steps().some(({ at, callContext }) => at === event.at && callContext === event.callContext),
    );
  if (!one || !other || isEither) return false;
  if (isLasting(first) && isLasting(second))
    return spanKey(first.client.origin.at) !== spanKey(second.client.origin.at);
  return first.entryFlowOf(one) === second.entryFlowOf(other) && overlap(first, one, second, other);
}

/** A loop starts the code that builds it, without waiting for the round before. */
function isBuiltManyAtOnce(producer: Producer): boolean {
  const around = producer.opening ? producer.around(producer.opening) : [];
  const started = around.findLast((each) => each.op === 'start');
  const loop = around.slice(0, Math.max(0, started ? around.indexOf(started) : 0)).findLast(isRepeating);
  return !!started && !!loop && started.how !== 'eager' && !joins(loop.body, started) && producer.steps().length > 0;
}

export const sharedTransactionalId: Rule<ApplicationFacts> = {
  id: 'shared-transactional-id',
  severity: 'warning',
  summary: 'Producers that are alive together have the same transactional id, so each fences the other.',
  remedy: 'Give each producer, and each replica, an id of its own.',
  *check(facts) {
    const producers = producersOf(facts.application).filter((each) => each.hasTransactionalId);
    for (const producer of producers) {
      const { configuration } = producer;
      const [id, name] = [idOf(producer), configuration.nameOf(ID)];
      const isConstant = typeof id === 'string';
      const rival = producers.find(
        (other) => other !== producer && id !== undefined && idOf(other) === id && areAliveTogether(other, producer),
      );
      const claim = isConstant && !rival && isSeenToRun(producer) ? facts.neighbours.claimOn(id) : undefined;
      const isShared = (rival ?? claim) !== undefined || (isConstant && isBuiltManyAtOnce(producer));
      const sharers = claim?.service ? `This service and ${claim.service}` : 'Producers that are alive together';
      if (!isShared && (!isConstant || configuration.settings.get(ID)?.source !== 'set')) continue;
      yield {
        at: configuration.placeOf(ID),
        severity: isShared ? 'warning' : 'hint',
        message: isShared
          ? `${sharers} have this same ${name}, so each fences the other; give each its own.`
          : `${name} is a constant, so a second replica would fence this one; add something that names the instance.`,
        consumers: pollsFeeding(facts, producer),
        trace: [
          ...(rival ? [step(rival.client.origin, 'one producer is made here')] : []),
          ...(claim?.at ? [step({ at: claim.at }, 'another application has the id here')] : []),
          ...(isShared
            ? [step(producer.client.origin, claim ? 'this producer is made here' : 'another is made here')]
            : []),
        ],
        timeline: [
          'One producer claims the id, and opens a transaction.',
          'Another claims the same id, so the broker aborts that transaction.',
          'The first is fenced, and all that it does from then on fails.',
        ],
      };
    }
  },
};

import type { Evaluated } from '../../kafka/application';
import type { Consumer } from '../../kafka/consumer/consumer';
import { effectsAt } from '../../kafka/effects';
import { mayBeChecked, wordsIn } from '../../kafka/effects/checks';
import {
  freshIdsIn,
  isMadeIn,
  retriesAround,
  type FreshId,
  type Output,
  type Retry,
} from '../../kafka/effects/fresh-ids';
import { eventSitesOf, isEvent, isInCatch, isOp, outwards, type Site } from '../../kafka/effects/sites';
import { idempotencyKey } from '../../kafka/effects/vocabulary';
import { effectTableOf } from '../../models/effects';
import type { Intent } from '../../report/intent';
import { nodesIn } from '../../ir/walk';
import { contains } from '../../report/span';
import { safeFix, type ApplicationFacts } from '../facts';
import type { Draft, Rule } from '../rule';
import { handsOver, step } from '../wording';
import { redelivery, seesRecordsTwice } from './wording';

function hoisting({ at, draw, label }: FreshId, retry: Retry, application: Evaluated): Intent[] | undefined {
  const phrases = effectTableOf(at.file)?.phrases;
  if (!phrases || !draw || draw.step.call.args.length > 0 || !contains(retry.at, at)) return undefined;
  // An inner loop draws an id for each of several events, and one variable would give them all the same.
  const loops = outwards(draw).filter(isOp('loop', 'each'));
  if (loops.some((loop) => retry.holds(loop))) return undefined;
  const { fn } =
    draw.step.callContext.chain.findLast((callContext) => callContext.fn && contains(callContext.fn.at, retry.at)) ??
    {};
  const nodes = nodesIn(fn?.body?.());
  const own = nodes.find((node) => node.kind === 'declare' && node.value?.at === at && !node.type);
  const isAlone = (name: string) => nodes.filter((node) => node.kind === 'declare' && node.name === name).length === 1;
  const declare = (name: string): Intent => ({
    to: 'insertBefore',
    at: retry.at,
    lines: [phrases.declare(name, application.text(at))],
  });
  if (own?.kind === 'declare' && isAlone(own.name)) return [declare(own.name), { to: 'remove', at: own.at }];

  const taken = [...wordsIn(nodes), ...(fn?.params ?? []).map((param) => param.name)];
  const names = idempotencyKey.test(label) ? ['idempotencyKey', 'stableKey'] : ['eventId', 'stableEventId'];
  const name = names.find((each) => !taken.includes(each));
  return name === undefined ? undefined : [declare(name), { to: 'replace', at, text: name }];
}

function inRetry(id: FreshId, output: Output, facts: ApplicationFacts): Draft | undefined {
  const retry = retriesAround(output, facts.application).find((each) => isMadeIn(id, each, output));
  if (!retry) return undefined;
  const { name } = output.step.call;
  return {
    at: id.at,
    message: `${id.label} is made anew on each attempt, so when ${name} times out and is tried again nobody can tell the copies are one event; create it once, before the loop.`,
    trace: [step(output.step, 'a failure here does not mean that nothing arrived')],
    timeline: [
      `${name} delivers the event, but its answer is lost.`,
      `The next attempt sends the same event under a new ${id.label}.`,
      'The receiver sees two ids, and acts twice.',
    ],
    fixes: safeFix(facts, `Create ${id.label} once, before the loop`, hoisting(id, retry, facts.application)),
  };
}

function inHandler(id: FreshId, output: Output, consumer: Consumer, application: Evaluated): Draft | undefined {
  // An aborted record is never seen, whatever its id.
  const isUndone = output.step.kind === 'send' && consumer.mode === 'effectively-once';
  const scope = { at: consumer.head?.at ?? consumer.poll.at, holds: (site: Site) => site.round === output.round };
  if (isUndone || !seesRecordsTwice(consumer) || consumer.isReplay || !isMadeIn(id, scope, output)) return undefined;
  if (mayBeChecked(output, application)) return undefined;
  const { name } = output.step.call;
  return {
    at: id.at,
    message: `${id.label} is made anew each time a record is handled, so a repeated record leaves ${name} as a different event; derive it from the record’s own id, or its topic, partition and offset.`,
    consumers: [consumer.poll.at],
    trace: [
      step(consumer.poll, 'a record can be handed over here more than once'),
      step(output.step, 'the id goes out here'),
    ],
    timeline: [
      handsOver(consumer),
      `${name} passes the event on.`,
      redelivery,
      `The copy gets a new ${id.label}, so the receiver acts twice.`,
    ],
  };
}

export const regeneratedEventId: Rule<ApplicationFacts> = {
  id: 'regenerated-event-id',
  severity: 'warning',
  summary: 'An event id or idempotency key is generated inside a retry loop, or afresh in a handler that can repeat.',
  remedy: 'Create it once, before the loop, or derive it from the input.',
  *check(facts) {
    const { application, consumers } = facts;
    const workers = new Map(consumers.flatMap((consumer) => consumer.work.map((event) => [event, consumer] as const)));
    const isTransactional = ({ step: event }: Output) =>
      event.kind === 'send' && application.eventsOf.get(event.client)?.some(({ kind }) => kind === 'transaction');
    for (const output of eventSitesOf(application).filter(isEvent('send', 'call'))) {
      const consumer = workers.get(output.step);
      if ((output.step.kind === 'call' && !consumer) || isInCatch(output)) continue;
      const [effect] = effectsAt([output], application);
      // A row's own id, or one given to unseen code, need not be meant to recognise a copy by.
      if (output.step.kind === 'call' && !effect) continue;
      const isMeant = ({ label }: FreshId) =>
        output.step.kind === 'send' || effect?.operation.medium === 'http' || idempotencyKey.test(label);
      for (const id of freshIdsIn(output, application).filter(isMeant)) {
        const retried = isTransactional(output) ? undefined : inRetry(id, output, facts);
        const draft = (consumer && inHandler(id, output, consumer, application)) ?? retried;
        if (draft) yield draft;
      }
    }
  },
};

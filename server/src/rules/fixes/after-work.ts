import { ofKind, type Move } from '../../kafka/model/events';
import { sideBySide, type EventOf, type FlowEvent, type Step } from '../../flow/flow';
import type { Intent } from '../../report/intent';
import { lastName, nodesIn } from '../../ir/walk';
import { hasContent } from '../../engine/taint';
import { contains, type Span } from '../../report/span';
import type { ConsumerFacts } from '../facts';
import { AUTO_COMMIT } from '../wording';
import { setSetting } from './set-setting';

/** Names the consumer and its record as the polling function does, where it keeps the record in a variable. */
export function namesAtPoll({
  consumer: { poll },
  application,
}: ConsumerFacts): { consumer: string; record: string; declaredAt: Span } | undefined {
  const { listener } = poll;
  const nodes = nodesIn(poll.callContext.fn?.body?.());
  // A loop over the poll's own channel.
  const range = nodes.find((node) => node.kind === 'each' && node.source.at === poll.at);
  if (range?.kind === 'each' && range.target.kind === 'declare' && poll.call.receiverAt && !poll.isBatch)
    return { consumer: application.text(poll.call.receiverAt), record: range.target.name, declaredAt: range.target.at };
  if (listener) {
    const [[param], { receiverAt, syntax }] = [listener.fn.params, listener.call];
    const isInline = syntax.some(({ value }) => value.kind === 'function');
    return param && receiverAt && isInline && !param.name.includes(' ')
      ? { consumer: application.text(receiverAt), record: param.name, declaredAt: param.at }
      : undefined;
  }

  const loop = nodes.find((node) => node.kind === 'each' && node.source.at === poll.call.receiverAt);
  if (loop?.kind === 'each' && loop.target.kind === 'declare')
    return { consumer: application.text(loop.source.at), record: loop.target.name, declaredAt: loop.target.at };
  const holder = nodes.findLast(
    (node) =>
      (node.kind === 'declare' || node.kind === 'assign') &&
      node.value &&
      contains(node.value.at, poll.at) &&
      node.value.kind !== 'function',
  );
  const isDirect = (holder?.kind === 'declare' || holder?.kind === 'assign') && holder.value?.at.end === poll.at.end;
  const record = !isDirect ? undefined : holder.kind === 'declare' ? holder.name : lastName(holder.target);
  const { receiverAt } = poll.call;
  return record && holder && receiverAt && !record.includes(' ')
    ? { consumer: application.text(receiverAt), record, declaredAt: holder.at }
    : undefined;
}

/** Where an event stands in the polling function, if it is reached from there. */
function placeAtPoll({ consumer: { poll, handler } }: ConsumerFacts, event: FlowEvent): Span | undefined {
  const heard = event.callContext.chain.find((callContext) => callContext.fn && callContext.fn === handler);
  if (heard) return sideBySide({ at: poll.at, callContext: heard }, event)[1];
  return event.callContext.chain.includes(poll.callContext) ? sideBySide(poll, event)[1] : undefined;
}

/** A list that each round makes afresh, fills and works on carries no record into a later round. */
export function isWorkedOffInRound({ consumer: { loop, poll, run } }: ConsumerFacts, hold: EventOf<'hold'>): boolean {
  const before = loop.events.slice(loop.events.indexOf(poll), loop.events.indexOf(hold));
  const around = loop.around.get(hold) ?? [];
  const isAlwaysMade = (making: FlowEvent) =>
    loop.around.get(making)?.every((step) => step.op !== 'branch' || around.includes(step));
  return (
    [...run.seen.workedBuffers].some(({ location }) => location === hold.location) &&
    ofKind(before, 'hold').some(
      (making) => making.location === hold.location && making.replaces && !making.from && isAlwaysMade(making),
    )
  );
}

/** Adds a store or a commit of the record after each way through the work. None where records are batched or handed off. */
export function moveAfterWork(
  facts: ConsumerFacts,
  how: Exclude<Move['how'], 'transaction'>,
  isWaitedFor = false,
): Intent[] | undefined {
  const { consumer } = facts;
  const { run, loop, poll, client, handler, annotatedListener } = consumer;
  const names = namesAtPoll(facts);
  const { receiverAt } = poll.call;
  const { phrases } = client.profile;
  const params = annotatedListener?.params;
  const added = params && !phrases.acknowledge?.(params) ? phrases.acknowledgement : undefined;
  const line = params
    ? (phrases.acknowledge?.(params) ?? added?.call)
    : poll.isBatch
      ? receiverAt && how === 'commit' && phrases.commitBatch?.(facts.application.text(receiverAt))
      : names && phrases[how]?.(names.consumer, names.record);
  // What the loop gathers in a list is worked on later, also where that work was not followed.
  const gathers = ofKind(loop.events, 'hold').some(
    (hold) =>
      poll.isBatch &&
      hold.isExplicit &&
      hold.callContext === poll.callContext &&
      hasContent(hold.from) &&
      !loop.caches.has(hold.location) &&
      !loop.stores.has(hold.location) &&
      !isWorkedOffInRound(facts, hold),
  );
  const isDeferred =
    gathers ||
    [...run.seen.workedBuffers].some((hold) => hold.isExplicit && !isWorkedOffInRound(facts, hold)) ||
    loop.handOffs.size > 0 ||
    (!isWaitedFor && run.hazards.some((hazard) => hazard.kind === 'running'));
  const works = consumer.work;
  const places = works.map((event) => placeAtPoll(facts, event));
  if (!line || isDeferred || places.includes(undefined)) return undefined;

  const isOwnLoop = (step: Step) =>
    (step.op === 'loop' || step.op === 'each') &&
    (handler ? step.callContext.fn === handler : step.callContext === poll.callContext) &&
    !loop.around.get(poll)?.includes(step);
  const stretches = works.map((event, index) => {
    const inner = loop.around.get(event)?.find(isOwnLoop);
    return inner && 'at' in inner ? inner.at : (places[index] ?? poll.at);
  });
  const parameter =
    added && params?.[0] ? [{ to: 'addParameter', at: params[0].at, text: added.parameter } as const] : [];
  return [
    ...parameter,
    {
      to: 'insertAfterAll',
      at: stretches.at(-1) ?? poll.at,
      others: stretches,
      within: params?.[0]?.at ?? (poll.listener && names ? names.declaredAt : poll.at),
      lines: (poll.isBatch && names ? client.profile.checks.unlessEmpty?.(names.record, line) : undefined) ?? [line],
    },
  ];
}

/**
 * What else a fix needs after which a failure ends the loop: where closing the consumer would commit the rest of the
 * poll, automatic commits go off, and a commit follows the work. Empty where nothing is needed.
 */
export function committingByHand(facts: ConsumerFacts): Intent[] | undefined {
  const { run, calls, client, moves } = facts.consumer;
  const { autoCommit, closesWithoutCommit, storesOnHandOver } = run.mechanics;
  if (
    autoCommit !== 'poll' ||
    !storesOnHandOver ||
    closesWithoutCommit ||
    !ofKind(calls, 'close').some(({ commits }) => commits)
  )
    return [];
  const off = setSetting(facts, client, AUTO_COMMIT, false);
  const commit = moves.some((move) => !move.isInRebalance) ? [] : moveAfterWork(facts, 'commit', true);
  return off && commit && [...off, ...commit];
}

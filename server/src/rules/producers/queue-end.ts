import { ofKind, type Send } from '../../kafka/model/events';
import type { Producer } from '../../kafka/producer/producer';
import { eventsIn, handlerAround, sideBySide, visitSteps, type FlowEvent, type Step } from '../../flow/flow';
import type { Intent } from '../../report/intent';
import { nodesIn } from '../../ir/walk';
import type { Span } from '../../report/span';
import type { ApplicationFacts } from '../facts';
import { loopRepeating, nameIn } from './sends';

/** Where a producer's queue is dropped, and the edit that empties it first. */
interface End {
  readonly event: 'the producer is stopped' | 'the producer is disposed' | 'the program ends';
  readonly at?: Span;
  readonly flushing?: Intent;
}

/** A send, and all that comes after it in its entry flow. */
export function eventsFrom(producer: Producer, send: Send): FlowEvent[] {
  const events = eventsIn(producer.entryFlowOf(send)?.flow ?? []);
  return events.slice(events.indexOf(send));
}

/** Flushes after the sends, in the function of `owner`, and outside the loops that do not hold `owner` too. */
function flushingAfter(
  facts: ApplicationFacts,
  producer: Producer,
  sends: readonly Send[],
  owner: FlowEvent,
): Intent | undefined {
  const name = nameIn(facts, producer, owner.callContext);
  const line = name && producer.configuration.checks.phrases?.flush?.(name);
  if (!line || sends.some((send) => !send.callContext.chain.includes(owner.callContext))) return undefined;
  const stretches = sends.map((send) => {
    const loop = loopRepeating(producer, send, owner);
    const isOpenEnded = nodesIn(owner.callContext.fn?.body?.()).some(
      (node) => node.kind === 'loop' && node.at === loop?.at,
    );
    return { at: loop?.at ?? sideBySide(owner, send)[1], isOpenEnded };
  });
  const [last, others] = [stretches.at(-1), stretches.map(({ at }) => at)];
  if (last?.isOpenEnded) return { to: 'finally', at: last.at, lines: [line] };
  return last && { to: 'insertAfterAll', at: last.at, others, within: owner.at, lines: [line] };
}

/** The disposal or exit that the sending code itself goes on to, on its normal path. */
function stopRightAfter(producer: Producer, last: Send): End | undefined {
  const sending = producer.around(last);
  const isLater = (each: Step) =>
    !sending.includes(each) && (each.op === 'start' || each.op === 'branch' || each.op === 'try');
  const stops: FlowEvent[] = [];
  let isQueued = false;
  visitSteps(producer.entryFlowOf(last)?.flow ?? [], (each, around) => {
    if (each.op !== 'event') return;
    const isStop = each.kind === 'stop' ? each.how === 'exit' : each.kind === 'close' && producer.owns(each.client);
    if (isQueued && isStop && !handlerAround(each, around) && !around.some(isLater)) stops.push(each);
    isQueued = each === last || (isQueued && each.kind !== 'wait');
  });
  const started = sending.findLast((each) => each.op === 'start' && each.at === last.at);
  const flushing: Intent | undefined =
    started?.op === 'start' ? { to: 'wait', at: started.id.droppedAt ?? last.at } : undefined;
  return stops[0] && { event: 'the producer is stopped', at: stops[0].at, flushing };
}

function disposalOf(facts: ApplicationFacts, producer: Producer, sends: readonly Send[], last: Send): End | undefined {
  const { application } = facts;
  const event = 'the producer is disposed';
  const before = (at: Span, receiverAt: Span | undefined): End => {
    const line = receiverAt && producer.configuration.checks.phrases?.flush?.(application.text(receiverAt));
    return { event, at, flushing: line ? { to: 'insertBefore', at, lines: [line] } : undefined };
  };
  const dispose = ofKind(producer.events, 'close').findLast((event) => event.client === producer.client);
  if (dispose?.call.isImplicit)
    return { event, at: dispose.at, flushing: flushingAfter(facts, producer, sends, dispose) };
  if (dispose) return before(dispose.at, dispose.call.receiverAt);

  // The class that sends also disposes of the producer, in a method that only its container calls.
  const field = application.text(last.call.receiverAt ?? last.at);
  for (const { fn, call } of producer.unseenCalls('dispose')) {
    const isOwn = fn.owner !== undefined && fn.owner === last.callContext.fn?.owner && !call.isImplicit;
    if (isOwn && call.callee.kind === 'member' && application.text(call.callee.target.at) === field)
      return before(call.at, call.callee.target.at);
  }
  return undefined;
}

/** The main function itself sends, and does not go on to poll. */
function endsProgram({ application }: ApplicationFacts, producer: Producer, last: Send): boolean {
  const fn = producer.entryFlowOf(last)?.fn;
  const isMain =
    fn &&
    (fn === application.index.modules.module(fn.at.file)?.main ||
      fn.name.toLowerCase() === 'main' ||
      application.isCommand?.(fn));
  const isInCallback = last.callContext.chain.some(
    (callContext) => callContext.fn?.name === '' && callContext.fn !== fn,
  );
  return isMain === true && !isInCallback && !eventsFrom(producer, last).some((event) => event.kind === 'poll');
}

/** What drops these unconfirmed sends, of which `last` is the last, if anything is seen to. */
export function endOf(
  facts: ApplicationFacts,
  producer: Producer,
  sends: readonly Send[],
  last: Send,
): End | undefined {
  if (producer.configuration.checks.keepsRunning) return stopRightAfter(producer, last);
  const disposal = disposalOf(facts, producer, sends, last);
  if (disposal) return disposal;
  const { opening } = producer;
  const entryFlow = producer.entryFlowOf(last);
  // A command takes a shared producer down with it, wherever that was built.
  const isInCommand = entryFlow?.fn && facts.application.isCommand?.(entryFlow.fn);
  return opening && (isInCommand || producer.entryFlowOf(opening) === entryFlow) && endsProgram(facts, producer, last)
    ? { event: 'the program ends', flushing: flushingAfter(facts, producer, sends, opening) }
    : undefined;
}

import { ofKind, type Send } from '../../delivery/model/acts';
import type { Producer } from '../../delivery/producer/producer';
import { actsIn, handlerAround, sideBySide, visitSteps, type Act, type Step } from '../../program/flow';
import type { Intent } from '../../program/intent';
import { nodesIn } from '../../program/ir-walk';
import type { Span } from '../../report/span';
import type { ApplicationFacts } from '../facts';
import { loopRepeating, nameIn } from './sends';

/** Where a producer's queue is dropped, and the edit that empties it first. */
interface End {
  readonly event: 'the producer is stopped' | 'the producer is disposed' | 'the program ends';
  readonly at?: Span;
  readonly flushing?: Intent;
}

/** A send, and all that comes after it in its strand. */
export function actsFrom(producer: Producer, send: Send): Act[] {
  const acts = actsIn(producer.strandOf(send)?.flow ?? []);
  return acts.slice(acts.indexOf(send));
}

/** Flushes after the sends, in the function of `owner`, and outside the loops that do not hold `owner` too. */
function flushingAfter(
  facts: ApplicationFacts,
  producer: Producer,
  sends: readonly Send[],
  owner: Act,
): Intent | undefined {
  const name = nameIn(facts, producer, owner.trail);
  const line = name && producer.configuration.checks.phrases?.flush?.(name);
  if (!line || sends.some((send) => !send.trail.chain.includes(owner.trail))) return undefined;
  const stretches = sends.map((send) => {
    const loop = loopRepeating(producer, send, owner);
    const isOpenEnded = nodesIn(owner.trail.fn?.body?.()).some((node) => node.kind === 'loop' && node.at === loop?.at);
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
  const stops: Act[] = [];
  let isQueued = false;
  visitSteps(producer.strandOf(last)?.flow ?? [], (each, around) => {
    if (each.op !== 'act') return;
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
  const dispose = ofKind(producer.acts, 'close').findLast((act) => act.client === producer.client);
  if (dispose?.call.isImplicit)
    return { event, at: dispose.at, flushing: flushingAfter(facts, producer, sends, dispose) };
  if (dispose) return before(dispose.at, dispose.call.receiverAt);

  // The class that sends also disposes of the producer, in a method that only its container calls.
  const field = application.text(last.call.receiverAt ?? last.at);
  for (const { fn, call } of producer.unseenCalls('dispose')) {
    const isOwn = fn.owner !== undefined && fn.owner === last.trail.fn?.owner && !call.isImplicit;
    if (isOwn && call.callee.kind === 'member' && application.text(call.callee.target.at) === field)
      return before(call.at, call.callee.target.at);
  }
  return undefined;
}

/** The main function itself sends, and does not go on to poll. */
function endsProgram({ application }: ApplicationFacts, producer: Producer, last: Send): boolean {
  const fn = producer.strandOf(last)?.fn;
  const isMain =
    fn &&
    (fn === application.index.modules.module(fn.at.file)?.main ||
      fn.name.toLowerCase() === 'main' ||
      application.isCommand?.(fn));
  const isInCallback = last.trail.chain.some((trail) => trail.fn?.name === '' && trail.fn !== fn);
  return isMain === true && !isInCallback && !actsFrom(producer, last).some((act) => act.kind === 'poll');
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
  const strand = producer.strandOf(last);
  // A command takes a shared producer down with it, wherever that was built.
  const isInCommand = strand?.fn && facts.application.isCommand?.(strand.fn);
  return opening && (isInCommand || producer.strandOf(opening) === strand) && endsProgram(facts, producer, last)
    ? { event: 'the program ends', flushing: flushingAfter(facts, producer, sends, opening) }
    : undefined;
}

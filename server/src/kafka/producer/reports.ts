import type { FlowEvent } from '../../flow/flow';
import { nodesHolding } from '../../ir/parents';
import { functionsOf, lastName, nodesIn, type IrNode } from '../../ir/walk';
import { contains, spanKey, type Span } from '../../report/span';
import type { Evaluated } from '../application';
import type { ReportChannel } from '../clients/checks/checks';
import { leadsTo, loopsAround, startsAround } from '../effects/order';
import { isWithin, sitesOf, type Site } from '../effects/sites';
import { shuttingDown } from '../effects/vocabulary';
import { handOversIn } from '../hand-overs';
import { ofKind, type ClientEvent, type Send } from '../model/events';
import { isInConsumer, sendSitesOf } from './deliveries';
import type { Producer } from './producer';

/** Whether anything takes the delivery reports that a producer keeps for the code. */

/** It is in a loop that goes on until it is stopped, and not over a list or up to a count. */
export function runsOn(site: Site): boolean {
  const [poll] = isInConsumer(site) ? site.round : [];
  return loopsAround(site).some((loop) => {
    const { at, callContext } = loop.step;
    const isOpenEnded = (node: IrNode) => node.kind === 'loop' && node.at === at && node.test?.kind !== 'binary';
    return (poll && isWithin(poll, loop)) || nodesHolding(callContext.fn, at).some(isOpenEnded);
  });
}

/** The send is in a function that unseen code calls, such as a request's handler, on a producer that was there before. */
export function outlivesCall(producer: Producer, { step: send }: Site<Send>): boolean {
  const { opening, application } = producer;
  const entryFlow = producer.entryFlowOf(send);
  const fn = entryFlow?.fn;
  const isProgram = !fn?.name || fn.name.toLowerCase() === 'main' || application.isCommand?.(fn) === true;
  return opening !== undefined && producer.entryFlowOf(opening) !== entryFlow && !isProgram;
}

const isHandedOver = (producer: Producer): boolean =>
  handOversIn(producer.application).some(
    ({ client, event }) => producer.owns(client) && !shuttingDown.test(event.call.name),
  );

const sitesOfCalls = ({ events, application }: Producer, accepts: (event: ClientEvent) => boolean): Site<FlowEvent>[] =>
  events.filter(accepts).flatMap((event) => sitesOf(application).get(event) ?? []);

/** The function around a place says so, or its decorator, or a call that registers the place, as `atexit.register(…)` does. */
function isForShutdown(at: Span, { index }: Evaluated): boolean {
  const module = index.modules.module(at.file);
  const fn = module && functionsOf(module).findLast((each) => contains(each.at, at));
  const { name = '', annotations = [] } = fn ?? {};
  const callees = nodesHolding(fn, at).flatMap((node) => (node.kind === 'call' ? node.callee : []));
  const nodes = [...callees, ...annotations.flatMap((each) => each.expression?.() ?? [])].flatMap(nodesIn);
  const words = nodes.flatMap((node) => (node.kind === 'literal' ? String(node.value) : (lastName(node) ?? [])));
  return [name, ...words].some((word) => shuttingDown.test(word));
}

/** Something polls or flushes the producer while it is in use. A flush at shutdown comes too late. */
export function isServed(producer: Producer, poll: string): boolean {
  const { application } = producer;
  const looping = sendSitesOf(producer)
    .filter(runsOn)
    .map(({ step }) => producer.entryFlowOf(step));
  const isAtShutdown = (flush: Site<FlowEvent>) =>
    !runsOn(flush) &&
    (looping.includes(producer.entryFlowOf(flush.step)) ||
      [flush.step, ...flush.step.callContext.chain].some(({ at }) => at && isForShutdown(at, application)) ||
      flush.step.callContext.chain.some(({ fn }) => shuttingDown.test(fn?.name ?? '')));
  const onConsumers = new Set(ofKind(application.clientEvents, 'poll').map(({ at }) => spanKey(at)));
  return (
    ofKind(producer.events, 'inert').some(({ call }) => call.name === poll) ||
    !sitesOfCalls(producer, ({ kind }) => kind === 'flush').every(isAtShutdown) ||
    isHandedOver(producer) ||
    producer
      .unseenCalls('inert')
      .some(({ call }) => lastName(call.callee) === poll && !onConsumers.has(spanKey(call.at))) ||
    producer.unseenCalls('flush').some(({ call }) => !isForShutdown(call.at, application))
  );
}

export interface UnreadChannel {
  readonly channel: ReportChannel;
  /** Where the goroutine that sends reads it, if that does. */
  readonly readAt?: Span;
}

/** `select { case producer.Input() <- message: … }` is lowered to a block of the send and the case's body. */
const isSelectCase = ({ step: { at, callContext } }: Site<Send>): boolean =>
  nodesHolding(callContext.fn, at).some(
    (node) =>
      node.kind === 'block' &&
      node.body[1]?.at === node.at &&
      node.body.slice(0, 1).some((send) => contains(send.at, at)),
  );

/** A read cannot be held up by a send in another goroutine, in the same `select`, or whose own report it waits for. */
function keepsUpWith(producer: Producer, read: Site<FlowEvent>, send: Site<Send>): boolean {
  const isSameThread =
    producer.entryFlowOf(read.step) === producer.entryFlowOf(send.step) &&
    startsAround(read)[0] === startsAround(send)[0];
  const [loop] = loopsAround(send);
  return !isSameThread || isSelectCase(send) || (leadsTo(send, read) && (!loop || isWithin(read, loop)));
}

/** The channels of reports that fill up behind this send. */
export function unreadChannelsOf(producer: Producer, send: Site<Send>): UnreadChannel[] {
  const { checks, settings } = producer.configuration;
  if (isHandedOver(producer)) return [];
  return (checks.reportChannels ?? []).flatMap((channel) => {
    if (settings.get(channel.key)?.value !== true) return [];
    const uses = sitesOfCalls(producer, (event) => event.kind === 'inert' && event.call.name === channel.call);
    const reads = uses.filter(({ step }) => step.kind === 'inert' && step.call.isImplicit);
    // A channel that is asked for and not seen to be read has gone to code that was not followed.
    const isHidden =
      (uses.length > 0 && reads.length === 0) ||
      producer.unseenCalls('special').some(({ call }) => lastName(call.callee) === channel.call);
    return isHidden || reads.some((read) => keepsUpWith(producer, read, send))
      ? []
      : { channel, readAt: reads[0]?.step.at };
  });
}

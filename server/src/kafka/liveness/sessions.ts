import { functionsUsing } from '../../index/callers';
import type { EntryFlow } from '../../engine/entries';
import { eventsIn, type EventOf } from '../../flow/flow';
import { callAt } from '../../ir/parents';
import { lastName, nodesIn } from '../../ir/walk';
import { contains } from '../../report/span';
import type { Evaluated } from '../application';
import { onwardsFrom } from '../effects/onwards';
import { loopsAround, startsAround } from '../effects/order';
import type { Site } from '../effects/sites';
import { isProgram } from './programs';

/** Whether a call that returns at each rebalance is made again. */

export type Session = Site<EventOf<'subscribe'>>;

/** A function on the way is a callback, which its taker may repeat, or is named again further in, as by recursion. */
function mayBeReentered(session: Session): boolean {
  const { chain } = session.step.callContext;
  const starts = startsAround(session).map(({ step }) => step.at);
  return chain.some(({ fn, at, caller }, depth) => {
    const call = callAt(caller?.fn, at);
    const isGiven = call?.args.some(({ value }) => value.kind === 'function' || lastName(value) === fn?.name);
    if (call && isGiven && !starts.includes(call.at) && lastName(call.callee) !== fn?.name) return true;
    const made = [session.step.at, ...chain.flatMap((link) => link.at ?? [])];
    return chain
      .slice(depth)
      .flatMap((link) => nodesIn(link.fn?.body?.()))
      .some((node) => lastName(node) === fn?.name && fn && !made.some((each) => each.start === node.at.start));
  });
}

/** Code that was not followed calls the entry point. */
function hasOtherCallers({ fn }: EntryFlow, { index }: Evaluated): boolean {
  const users = fn?.name ? index.filesWith(fn.name).flatMap((file) => functionsUsing(index, file, [fn.name])) : [];
  return fn !== undefined && users.some((user) => !contains(user.at, fn.at));
}

export function isLastSession(session: Session, application: Evaluated): boolean {
  const { step: call } = session;
  const entryFlow = application.entryFlows.find(({ flow }) => eventsIn(flow).includes(call));
  if (!entryFlow || mayBeReentered(session)) return false;
  const { steps, repeated, thread } = onwardsFrom(session, entryFlow.flow);
  const events = [...steps].filter((step) => step.op === 'event');
  if (repeated.length > 0 || events.some((event) => event.kind === 'subscribe')) return false;
  if (thread && loopsAround(thread).some(({ step }) => step.op === 'loop')) return false;
  if (isProgram(entryFlow, application)) return true;
  // A goroutine that sends on a channel as it ends may wake a caller that starts it again.
  if (thread && !events.some((event) => event.kind === 'hold' || event.kind === 'signal')) return true;
  // A function that is given its group, or keeps it in a field, is there for a caller's loop.
  const buildsGroup = eventsIn(entryFlow.flow).some((event) => event.kind === 'open' && event.client === call.client);
  return buildsGroup && entryFlow.fn?.name !== '' && !hasOtherCallers(entryFlow, application);
}

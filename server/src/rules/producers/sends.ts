import type { Send } from '../../kafka/model/events';
import type { Abandoned } from '../../kafka/producer/deliveries';
import { type Producer } from '../../kafka/producer/producer';
import type { FlowEvent, CallContext } from '../../flow/flow';
import { isRepeating } from '../../flow/flow';
import { nodesIn, summaryOf } from '../../ir/walk';
import type { Fix } from '../../report/finding';
import type { Edit, Span } from '../../report/span';
import { fix, fixOfEdits, type ApplicationFacts } from '../facts';
import { setSetting } from '../fixes/set-setting';
import { waitingFor } from '../fixes/waiting';
import { closuresIn } from '../../engine/contents';

/** What the rules about sends share. */

export const onlyEnqueues = ({ spec }: Send): boolean => spec.role === 'send' && spec.confirms === 'callback';

/** Its delivery callback wakes code that waits for it. */
export function signalsDelivery({ call, client }: Send): boolean {
  const { signals } = client.profile.checks;
  const called = closuresIn(call.args).flatMap(({ fns }) => fns.flatMap((fn) => [...summaryOf(fn).calls]));
  return called.some((name) => signals?.test(name));
}

/** The receiver of the first of these calls that one function writes out. */
export const receiverIn = (events: readonly FlowEvent[], callContext: CallContext): Span | undefined =>
  events.flatMap((event) =>
    event.callContext === callContext && 'call' in event && !event.call?.isImplicit
      ? (event.call?.receiverAt ?? [])
      : [],
  )[0];

/** The outermost loop in the function of `owner` that repeats `event` and not `owner`. */
export function loopRepeating(producer: Producer, event: FlowEvent, owner: FlowEvent) {
  const loops = producer.around(event).filter(isRepeating);
  return loops.find((loop) => loop.callContext === owner.callContext && !producer.around(owner).includes(loop));
}

/** What one function calls the producer. */
export function nameIn(
  { application }: ApplicationFacts,
  producer: Producer,
  callContext: CallContext,
): string | undefined {
  const receiverAt = receiverIn(producer.events, callContext);
  if (receiverAt) return application.text(receiverAt);
  const { opening } = producer;
  const holder = nodesIn(callContext.fn?.body?.()).findLast(
    (node) =>
      (node.kind === 'declare' || node.kind === 'assign') &&
      opening &&
      node.value &&
      node.value.kind !== 'function' &&
      node.value.at.start === opening.at.start,
  );
  if (holder?.kind === 'declare') return holder.name;
  return holder?.kind === 'assign' ? application.text(holder.target.at) : undefined;
}

/** Replaces a send that only enqueues with one that is waited for. */
export function confirming(facts: ApplicationFacts, { at, call, client, onReport }: Send): Fix[] {
  const { application } = facts;
  const wrong = client.profile.checks.confirmedBy?.filter(
    ({ key, unless }) => client.settings.get(key)?.value === unless,
  );
  if (wrong?.length)
    return fix(
      facts,
      'Make the producer wait for the broker',
      ...wrong.map(({ key, instead }) => setSetting(facts, client, key, instead)),
    );
  const args = call.syntax.map((arg) => application.text(arg.value.at));
  const printed =
    call.receiverAt && client.profile.checks.phrases?.waitableSend?.(application.text(call.receiverAt), args);
  const [first] = call.syntax;
  if (!printed || !first || call.syntax.slice(0, 2).some((arg) => arg.name)) return [];
  // Where only the name changes, the arguments keep their lines.
  const list = `(${args.join(', ')})`;
  const opening = application.text({ ...at, end: first.value.at.start }).lastIndexOf('(');
  const waitable = printed.endsWith(list)
    ? printed.slice(0, -list.length) + application.text(at).slice(opening)
    : printed;
  const title = `Wait for the delivery${onReport ? ', which throws on failure in place of the callback' : ''}`;
  // The language knows how to wait at this place; the call that it waits for is then swapped.
  const swapped = (edit: Edit) => ({ ...edit, newText: edit.newText.replace(application.text(at), () => waitable) });
  return fixOfEdits(facts, title, facts.print([{ to: 'wait', at }])?.map(swapped));
}

/** Waits for a send that only enqueues, or whose task is dropped. */
export function awaitingDelivery(facts: ApplicationFacts, send: Send, abandoned: Abandoned | undefined): Fix[] {
  if (onlyEnqueues(send)) return confirming(facts, send);
  if (!abandoned) return [];
  const { start, at, isInLoopCall } = abandoned;
  const waiting = isInLoopCall ? { to: 'wait' as const, at } : waitingFor(start);
  return fix(facts, 'Wait for the delivery, which throws on failure', waiting);
}

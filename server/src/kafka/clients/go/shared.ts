import type { ClientCall } from '../../model/events';
import { anyOf } from '../../../engine/library/table';
import { Client } from '../../model/client';
import { move } from '../../model/consumer-calls';
import { poll, type Delivery } from '../../model/polls';
import { callProducer } from '../../model/producer-calls';
import { OutsideChannel } from '../../../models/go/channels';
import { currentGoroutine, onceAwaited } from '../../../models/go/goroutines';
import type { Evaluator } from '../../../engine/evaluate/evaluator';
import type { Call } from '../../../engine/extension';
import { guarded, raiseAgain } from '../../../engine/library/failures-as-values';
import { isCancellable } from '../../../engine/library/tasks';
import { mergeTaints, taintOf } from '../../../engine/taint';
import { nothing, Obj, objectsOf, type Value } from '../../../engine/values';
import type { Span } from '../../../report/span';
import type { CallSpec, ClientProfile } from '../profile';
import { collectionIn } from '../../../engine/contents';

/** What the four Go clients have in common. */

export const goClient = {
  harmless: anyOf(
    '(Get|Query|Is|Pause|Resume|Allow|Force|Set(OAuth|Sasl))\\w* Assignment\\w* Subscription Unsubscribe (Incremental)?Unassign Committed\\w* MarkedOffsets ' +
      'OffsetsForTimes Logs Len Stats Config (Read)?Lag Offset Context Errors Claims MemberID GenerationID Topics? Partitions? ' +
      'InitialOffset HighWaterMark\\w* Ping Opt(Values?|s) GroupMetadata Buffered\\w+ AddConsume\\w+ (Seed|Discovered)Brokers',
  ),
  kinds: ['go'],
  pollSkipsBadRecord: false,
  builderCalls: {},
  offsets: { named: {}, resuming: [] },
  failures: [],
  failureTraits: {},
  // One table for all, since a record that comes out of a channel does not say whose it is.
  recordMembers: {
    Value: 'whole',
    Key: 'part',
    Headers: 'part',
    Offset: 'position',
    TopicPartition: 'position',
    Partition: 'partition',
    Topic: 'about',
    Time: 'about',
    Timestamp: 'about',
    LeaderEpoch: 'about',
    HighWaterMark: 'about',
  },
} satisfies Partial<ClientProfile>;

export const withoutContext = (made: ClientCall): ClientCall => ({
  ...made,
  call: { ...made.call, args: made.call.args.slice(1), syntax: made.call.syntax.slice(1) },
});

/** A poll whose failure the code may well carry on after, with a record that is then empty. */
export function pollOrFail(ev: Evaluator, made: ClientCall, gives?: Delivery): Obj {
  const { at } = made.call;
  let polled = new Obj({ at });
  guarded(
    ev,
    at,
    () => (polled = poll(ev, made, gives)),
    () => {
      ev.emitEvent('hold', at, { location: ev.locationAt(at, 'poll'), replaces: true });
      raiseAgain(ev, at);
    },
  );
  return polled;
}

/** Commits or stores the records among a call's arguments: each one's offset plus one. */
export function moveRecords(
  ev: Evaluator,
  made: ClientCall,
  how: 'commit' | 'store' | 'transaction',
  records = made.call.args,
): Value {
  const { at } = made.call;
  const taint = mergeTaints(records.map((record) => taintOf(record)));
  const next = taint?.facet === 'position' ? { ...taint, delta: (taint.delta ?? 0) + 1 } : taint;
  move(ev, made, how, new Obj({ at, taint: next }));
  return new Obj({ at });
}

/** A call whose context is cancelled fails before it does anything. */
export function failIfCancelled(ev: Evaluator, call: Call): void {
  if (isCancellable(ev, call)) ev.emitEvent('wait', call.at, { isCancellable: true });
}

/** The messages that a send is given, alone or in a slice. */
export const messagesIn = (value: Value | undefined): Obj[] =>
  objectsOf(collectionIn(value)?.collection.element ?? value);

/** A field that the code gives to an object which it builds. */
export function fieldIn(ev: Evaluator, object: Obj | undefined, name: string, at: Span): Value | undefined {
  return object?.fields.has(name) ? ev.readMember(object, name, at) : undefined;
}

/** The thread that last sent on each producer. */
const senders = new WeakMap<Client, { readonly goroutine?: object }>();

/** A thread has waited for its deliveries once it takes a report from this channel, or waits for a thread that does. */
export function reportsOf(made: ClientCall): OutsideChannel {
  const receive = (ev: Evaluator, at: Span) => {
    const flush = (place: Span) => {
      const sender = senders.get(made.client);
      if (sender && sender.goroutine === currentGoroutine(ev))
        ev.emitEvent('flush', place, { ...made, spec: { role: 'flush' }, call: { ...made.call, isImplicit: true } });
    };
    ev.emitEvent('inert', at, { ...made, call: { ...made.call, isImplicit: true } });
    flush(at);
    onceAwaited(ev, () => flush(at));
    return new Obj({ at });
  };
  return new OutsideChannel({ receive });
}

interface Sending {
  readonly messages: Value;
  readonly topic?: Value;
  readonly isConfirmed: boolean;
  /** Whatever learns how an unconfirmed send ended. */
  readonly listener?: Value;
}

/** The event's call has the topic, the messages and the listener as its arguments. */
export function sendMessages(
  ev: Evaluator,
  made: ClientCall,
  { messages, topic, isConfirmed, listener }: Sending,
): Value {
  const { call } = made;
  const named = topic ?? fieldIn(ev, messagesIn(messages)[0], 'Topic', call.at) ?? nothing;
  const spec: CallSpec = { role: 'send', confirms: isConfirmed ? 'task' : 'callback', about: made.spec.about };
  const args = [named.kind === 'literal' ? named : nothing, messages, ...(listener ? [listener] : [])];
  senders.set(made.client, { goroutine: currentGoroutine(ev) });
  ev.waitFor(callProducer(ev, { ...made, spec, call: { ...call, args } }));
  return new Obj({ at: call.at, name: call.name });
}

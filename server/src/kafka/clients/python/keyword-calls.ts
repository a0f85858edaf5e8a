import type { ClientCall, Start } from '../../model/events';
import type { Client } from '../../model/client';
import { callConsumer, topicsIn } from '../../model/consumer-calls';
import { callProducer } from '../../model/producer-calls';
import { argument, picking, placeOf } from '../../../models/python/arguments';
import type { Evaluator } from '../../../engine/evaluate/evaluator';
import { unwrittenCall, type Call, type Extension } from '../../../engine/extension';
import { nodesIn } from '../../../ir/walk';
import { repeat } from '../../../engine/library/iteration';
import { carriedBy, taintOf } from '../../../engine/taint';
import { isNull, literal, nothing, Obj, objectsOf, textOf, type Value } from '../../../engine/values';
import type { Span } from '../../../report/span';
import type { ClientProfile } from '../profile';
import { keywordsOf, makingClients, pickingGiven, pollInterruptibly, startAt, topicFirst, type Making } from './common';
import { closuresIn } from '../../../engine/contents';

/** What the constructors and calls of kafka-python and aiokafka mean, where their tables cannot say. */

function making(ev: Evaluator, call: Call): Making {
  const config = keywordsOf(ev, call);
  // These clients convert nothing, and to Python the text "false" is true.
  for (const cell of objectsOf(config).flatMap(({ fields }) => fields.get('enable_auto_commit') ?? [])) {
    const [definition] = cell.reaching().definitions;
    const text = textOf(cell.read());
    if (definition && text) cell.define({ ...definition, value: literal(true, definition.valueAt) });
  }
  const positional = call.args.filter((_, place) => placeOf(call, '', place) === place);
  const subscribeAtOnce = (client: Client) => {
    const topics = positional.flatMap((topic) => topicsIn(topic));
    ev.emitEvent('subscribe', call.at, { client, call, spec: { role: 'subscribe' }, topics });
  };
  return { config, onOpened: positional.length > 0 ? subscribeAtOnce : undefined };
}

export const keywordExtension = (profile: ClientProfile, inVersion?: (ev: Evaluator) => ClientProfile): Extension =>
  makingClients(profile, making, inVersion);

export function iterateConsumer(ev: Evaluator, client: Client, body: (element: Value) => void, loop: Span): void {
  const statement = nodesIn(ev.frame.fn?.body?.()).find((node) => node.kind === 'each' && node.at === loop);
  const each = statement?.kind === 'each' ? statement : undefined;
  const at = each ? each.source.at : ev.frame.callContext.stable(loop, 'poll', () => ({ ...loop }));
  const name = each ? `for ${ev.quote(each.target.at)} in ${ev.quote(at)}` : 'The loop';
  // A fix can call the consumer again only where the loop has it by a name.
  const written = each?.source.kind === 'call' ? each.source.args[0]?.value : undefined;
  const isNamed = written?.kind === 'name' || written?.kind === 'member' || written?.kind === 'this';
  const receiver = new Obj({ at, native: client });
  const receiverAt = isNamed ? at : undefined;
  const call: Call = { ...unwrittenCall(name, at), receiver, receiverAt, use: 'used', isImplicit: true };
  repeat(ev, loop, () => {
    body(pollInterruptibly(ev, { client, call, spec: { role: 'poll' } }));
  });
}

/** Under the key of a loop over its partitions, a batch has that round's records. */
function withPartitions(batch: Value): Value {
  const [partitions] = objectsOf(batch);
  const element = partitions?.collection?.element;
  const index = (key: Value) => {
    const taint = taintOf(key);
    return element && taint?.facet === 'partition' ? carriedBy(element, { locations: taint.locations }) : undefined;
  };
  return partitions?.collection ? Object.assign(partitions, { native: { index } }) : batch;
}

function subscribe(ev: Evaluator, made: ClientCall): Value {
  const { call, client } = made;
  const result = callConsumer(ev, { ...made, call: picking(call, [placeOf(call, 'topics', 0)]) });
  const listener = argument(call, 'listener', 2) ?? nothing;
  const handlers = (name: string) => closuresIn([ev.readMember(listener, name, call.at)]);
  Object.assign(client.origin.parts, { onRevoked: { ...call, args: handlers('on_partitions_revoked') } });
  for (const handler of handlers('on_partitions_assigned'))
    ev.waitFor(ev.callBack(handler, [new Obj({ at: call.at })], call.at));
  return result;
}

function startOf({ call, client }: ClientCall): Start {
  if (call.name === 'seek') return startAt(client.profile, argument(call, 'offset', 1));
  return { from: call.name === 'seek_to_committed' ? 'committed' : 'fixed' };
}

/** In a transaction a failed delivery fails the commit, so nothing needs to wait for a send. */
function send(ev: Evaluator, made: ClientCall): Value {
  const { call, client } = made;
  const arranged = { ...made, call: topicFirst(call) };
  const id = client.settings.get('transactional.id');
  if (!id?.written || id.value === null) return callProducer(ev, arranged);
  callProducer(ev, { ...arranged, spec: { role: 'send', confirms: 'callback' }, hasCallback: false });
  return { kind: 'task', ids: [], result: new Obj({ at: call.at }) };
}

export function interceptKeywordClient(ev: Evaluator, made: ClientCall): Value | undefined {
  const { call, spec } = made;
  switch (spec.role) {
    case 'poll':
      return withPartitions(pollInterruptibly(ev, made));
    case 'commit':
      return callConsumer(ev, { ...made, call: pickingGiven(call, placeOf(call, 'offsets', 0)) });
    case 'subscribe':
      return subscribe(ev, made);
    case 'assign':
      ev.emitEvent('assign', call.at, {
        ...made,
        topics: topicsIn(call.args[0]),
        start: { from: 'committed' },
        isOnePartition: false,
      });
      return nothing;
    case 'seek':
      ev.emitEvent('seek', call.at, {
        ...made,
        to: call.name === 'seek' ? taintOf(argument(call, 'offset', 1)) : undefined,
        start: startOf(made),
      });
      return nothing;
    case 'send':
      return send(ev, made);
    default:
      return call.name.endsWith('iter__') ? call.receiver : undefined;
  }
}

/** The block of `producer.transaction()`, which commits, or aborts after a failure. */
export function transactionOf({ call: made }: ClientCall): Obj {
  const call = ({ name, args: [failure] }: Call, ev: Evaluator) => {
    const step = name === '__enter__' ? 'begin' : failure && !isNull(failure) ? 'abort' : 'commit';
    return ev.callMember(made.receiver ?? nothing, {
      ...made,
      name: `${step}_transaction`,
      use: 'awaited',
      isImplicit: true,
    });
  };
  return new Obj({ at: made.at, native: { call, has: ({ name }) => name === '__exit__' } });
}

import type { ClientCall, Start } from '../../model/events';
import { planOf, type Client } from '../../model/client';
import { callConsumer, mayRebalance, move, topicsIn } from '../../model/consumer-calls';
import { openClient } from '../../model/open-client';
import { poll } from '../../model/polls';
import { callProducer } from '../../model/producer-calls';
import { OutsideChannel } from '../../../models/go/channels';
import { checked } from '../../../frontends/go/print-errors';
import { either } from '../../../engine/evaluate/branch-values';
import type { Evaluator } from '../../../engine/evaluate/evaluator';
import type { Call, Extension } from '../../../engine/extension';
import { taintOf } from '../../../engine/taint';
import {
  isNull,
  literal,
  nothing,
  Obj,
  objectsOf,
  primitiveOf,
  test,
  textOf,
  type Value,
} from '../../../engine/values';
import type { Span } from '../../../report/span';
import { confluentGoChecks, nextOffsetOf } from '../checks/confluent-go';
import { confluentGoDeadLetters } from '../dead-letters/go';
import { bySide } from '../intercepts';
import { librdkafka } from '../librdkafka';
import type { ClientProfile, Side } from '../profile';
import { noTypes } from '../tables';
import { goCallSites } from './call-sites';
import { confluentCalls } from './confluent-calls';
import { conversion, packageOf } from './package';
import {
  fieldIn,
  goClient,
  messagesIn,
  moveRecords,
  pollOrFail,
  reportsOf,
  sendMessages,
  withoutContext,
} from './shared';
import { closuresIn } from '../../../engine/contents';

const namespaces = [
  'github.com/confluentinc/confluent-kafka-go/v2/kafka',
  'github.com/confluentinc/confluent-kafka-go/kafka',
  'gopkg.in/confluentinc/confluent-kafka-go.v1/kafka',
];
const namedOffsets = { OffsetBeginning: -2, OffsetEnd: -1, OffsetStored: -1000, OffsetInvalid: -1001 };

const open =
  (side: Side) =>
  (ev: Evaluator, { at, args: [config], syntax }: Call): Value => {
    for (const map of objectsOf(config))
      for (const nested of objectsOf(fieldIn(ev, map, 'default.topic.config', at))) ev.copyFields(nested, map);
    const plan = planOf(confluentGo, side, at, syntax[0]?.value.at);
    const name = side === 'consumer' ? 'Consumer' : 'Producer';
    return openClient(ev, plan, config, { name, args: [], from: namespaces[0] });
  };

function setEntry(ev: Evaluator, config: Obj, { name, args, syntax, at }: Call): Value | undefined {
  if (name !== 'SetKey' && name !== 'Set') return name === 'Get' ? new Obj({ at }) : undefined;
  const [key, given] = name === 'Set' ? (textOf(args[0])?.split('=') ?? []) : [textOf(args[0])];
  const origin = name === 'Set' ? {} : { keyAt: syntax[0]?.value.at, valueAt: syntax[1]?.value.at };
  if (key === undefined) config.unseen ??= ev.quote(at);
  else ev.writeMember(config, key, args[1] ?? literal(given ?? ''), { site: at, at, ...origin });
  return nothing;
}

/** What a rebalance callback is given. It tells the two kinds apart by a type switch. */
function rebalanceEvent(kind: string, partitions: Value, at: Span): Obj {
  const index = (type: Value) => (type.kind === 'type' ? literal(type.type.name === kind) : undefined);
  return new Obj({ at, native: { index, member: (name) => (name === 'Partitions' ? partitions : undefined) } });
}

/** The callback runs inside any poll that loses partitions. What it does with new ones comes before any record. */
function noteRebalanceCallback(ev: Evaluator, { client, call }: ClientCall): void {
  const { at, receiver = nothing } = call;
  const [callback] = closuresIn(call.args);
  if (!callback) return;
  Object.assign(client.origin.parts, { onRevoked: call });
  const assigned = rebalanceEvent('AssignedPartitions', new Obj({ at }), at);
  if (!ev.isFirstPass) ev.deferred.push({ at, run: () => void ev.callBack(callback, [receiver, assigned], at) });
}

/** Either a message, or an event of some other type. */
function nextEvent(ev: Evaluator, made: ClientCall): Value {
  const { at } = made.call;
  const isType = (type: Value) => (type.kind === 'type' && type.type.name === 'Message' ? literal(false) : undefined);
  return either(
    ev,
    test({ is: 'unknown' }),
    at,
    () => poll(ev, made),
    () => new Obj({ at, native: { index: isType } }),
  );
}

/** What offsets the code passes, once it has changed the `Offset` of a copy. */
function offsetsIn(ev: Evaluator, given: Value | undefined, at: Span): Value {
  const [whole, changed] = [taintOf(given), taintOf(fieldIn(ev, messagesIn(given)[0], 'Offset', at))];
  return whole && changed?.facet === 'position'
    ? new Obj({ at, taint: { ...changed, locations: whole.locations } })
    : (given ?? nothing);
}

function startIn(ev: Evaluator, given: Value | undefined, at: Span): Start {
  const [partition] = messagesIn(given);
  const offset = fieldIn(ev, partition, 'Offset', at);
  if (!offset) return { from: partition?.home && partition.fields.size > 0 ? 'fixed' : 'committed' };
  if (offset.kind !== 'literal') return { from: 'elsewhere' };
  return Number(offset.value) <= namedOffsets.OffsetStored ? { from: 'committed' } : { from: 'fixed', at: offset.at };
}

function callOnConsumer(ev: Evaluator, made: ClientCall): Value | undefined {
  const { call, spec } = made;
  const { at, name, args } = call;
  if (spec.role === 'poll' && name !== 'Events') mayRebalance(ev, made);
  if (name === 'Poll') return nextEvent(ev, made);
  if (name === 'Events') return new Obj({ at, native: new OutsideChannel({ receive: () => nextEvent(ev, made) }) });
  if (spec.role === 'poll') {
    const isTimed = Number(primitiveOf(args[0]) ?? 0) >= 0;
    return pollOrFail(ev, { ...made, call: { ...call, args: [new Obj({ at, hasDeadline: isTimed })] } });
  }
  if (spec.role === 'subscribe') noteRebalanceCallback(ev, made);
  if (spec.role === 'assign') {
    const topics = messagesIn(args[0]).flatMap((each) => topicsIn(fieldIn(ev, each, 'Topic', at)));
    const start = startIn(ev, args[0], at);
    // Taking what a rebalance offers changes nothing.
    if (start.from !== 'committed' || messagesIn(args[0])[0]?.home)
      ev.emitEvent('assign', at, { ...made, topics, start, isOnePartition: topics.length === 1 });
    return nothing;
  }
  if (spec.role !== 'commit' && spec.role !== 'store') return undefined;
  if (name.endsWith('Message')) return moveRecords(ev, made, spec.role);
  if (name === 'Commit') return callConsumer(ev, made);
  move(ev, made, spec.role, offsetsIn(ev, args[0], at));
  return new Obj({ at });
}

/** Producers whose delivery reports the code reads. */
const watched = new WeakSet<Client>();

function produce(ev: Evaluator, made: ClientCall, [message = nothing, reports = nothing]: readonly Value[]): Value {
  const { client, call } = made;
  for (const object of objectsOf(reports)) object.native = reportsOf(made);
  const [partition] = objectsOf(fieldIn(ev, objectsOf(message)[0], 'TopicPartition', call.at));
  const topic = fieldIn(ev, partition, 'Topic', call.at);
  const listener = !isNull(reports) || watched.has(client) ? new Obj({ at: call.at }) : undefined;
  return sendMessages(ev, made, { messages: message, topic, isConfirmed: false, listener });
}

function callOnProducer(ev: Evaluator, made: ClientCall): Value | undefined {
  const { client, call, spec } = made;
  const { at } = call;
  if (call.name === 'Events') return (watched.add(client), new Obj({ at, native: reportsOf(made) }));
  if (call.name === 'ProduceChannel')
    return new Obj({ at, native: new OutsideChannel({ send: (_, { args }) => void produce(ev, made, args) }) });
  if (spec.role === 'send') return produce(ev, made, call.args);
  if (spec.role !== 'sendOffsets') return undefined;
  const { call: rest } = withoutContext(made);
  const args = [offsetsIn(ev, rest.args[0], at), ...rest.args.slice(1)];
  return callProducer(ev, { ...made, call: { ...rest, args } });
}

function extension(): Extension {
  const own = packageOf(
    confluentGo,
    { NewConsumer: open('consumer'), NewProducer: open('producer'), Offset: conversion },
    namedOffsets,
  );
  return {
    construct(object, { module = '', name, at }, ev) {
      if (name === 'ConfigMap' && namespaces.includes(module))
        object.collection = { location: ev.locationAt(at, 'collection'), added: new Map(), isKeyed: true };
      return undefined;
    },
    member(object, name, ev, at) {
      if (name !== 'TopicPartition' || !object.taint?.isItem) return own.member(object, name, ev, at);
      // The same object while its offset is changed, so that a later read sees the change.
      const known = object.unseenMembers.get(name);
      if (known?.fields.size) return known;
      const taint = { ...object.taint, facet: 'position', isItem: false, readAt: at } as const;
      const position = new Obj({ at, name, parent: object, taint });
      object.unseenMembers.set(name, position);
      return position;
    },
    call(call, ev) {
      const [config] = objectsOf(call.receiver).filter(({ type }) => type?.name === 'ConfigMap');
      return (config && setEntry(ev, config, call)) ?? own.call(call, ev);
    },
  };
}

export const confluentGo: ClientProfile = {
  ...librdkafka,
  ...goClient,
  namespaces,
  extension,
  id: 'confluent-go',
  intercept: bySide(callOnConsumer, callOnProducer),
  types: {
    ...noTypes,
    configs: { ConfigMap: 'either' },
    clients: { Consumer: { side: 'consumer', typeArgs: 0 }, Producer: { side: 'producer', typeArgs: 0 } },
    record: 'Message',
  },
  callSites: { ...goCallSites, names: ['NewConsumer', 'NewProducer'] },
  calls: confluentCalls,
  revokedEvent: (partitions, at) => rebalanceEvent('RevokedPartitions', partitions, at),
  distinctive: {
    consumer: ['SubscribeTopics', 'CommitMessage', 'StoreMessage'],
    producer: ['InitTransactions', 'SendOffsetsToTransaction'],
  },
  failureTraits: { IsFatal: 'fatal', IsRetriable: 'retriable', TxnRequiresAbort: 'abortable' },
  phrases: {
    store: (consumer, message) => checked(`${consumer}.StoreMessage(${message})`, '_, '),
    commit: (consumer, message) => checked(`${consumer}.CommitMessage(${message})`, '_, '),
    commitEach: (consumer) => `${consumer}.Commit()`,
    seek: (consumer, message) => [checked(`${consumer}.Seek(${message}.TopicPartition, 0)`)],
    close: (consumer) => `${consumer}.Close()`,
    next: (offset, member) =>
      member === 'TopicPartition' ? `kafka.TopicPartition${nextOffsetOf(offset)}` : `${offset} + 1`,
    deadLetters: confluentGoDeadLetters,
    resume: 'kafka.OffsetStored',
  },
  checks: confluentGoChecks,
};

import type { ClientCall } from '../../model/events';
import { callConsumer, topicsIn } from '../../model/consumer-calls';
import { callProducer } from '../../model/producer-calls';
import { argument, picking, placeOf } from '../../../models/python/arguments';
import { newDict } from '../../../models/python/dicts';
import type { Evaluator } from '../../../engine/evaluate/evaluator';
import { derived } from '../../../engine/evaluate/operators';
import type { Call, Extension } from '../../../engine/extension';
import { addElement, newList } from '../../../engine/library/collections';
import { taintOf } from '../../../engine/taint';
import {
  isNull,
  lineageOf,
  literal,
  nothing,
  Obj,
  objectsOf,
  primitiveOf,
  test,
  type Value,
} from '../../../engine/values';
import type { ClientProfile } from '../profile';
import { rowOf } from '../../../support/rows';
import {
  buffering,
  isFrom,
  makingClients,
  pickingGiven,
  pollInterruptibly,
  startAt,
  topicFirst,
  type Making,
} from './common';
import { closuresIn, collectionIn } from '../../../engine/contents';
import { mapChoice, oneOf } from '../../../engine/choices';

/** What confluent-kafka's constructors and calls mean, where its tables cannot say. */

const UNSET = -1001;
/** The classes that serialize take these out before librdkafka sees the rest. */
const serializerKeys = ['key.serializer', 'value.serializer', 'key.deserializer', 'value.deserializer'];
/** Their `poll` raises for a bad payload after the position has moved past it. */
const deserializingConsumers = ['DeserializingConsumer', 'AvroConsumer'];

function making(ev: Evaluator, call: Call): Making {
  const [given] = call.args;
  const places = [...call.args.keys()].filter(
    (place) => place === 0 || call.syntax[place]?.name?.includes('_') === false || call.syntax[place]?.isNamedSpread,
  );
  const copyOf = (dict: Value) => {
    const syntax = call.syntax.map((arg, place) => (place === 0 ? { value: arg.value } : arg));
    const config = newDict(ev, picking({ ...call, syntax, args: call.args.with(0, dict) }, places));
    for (const nested of objectsOf(config.fields.get('default.topic.config')?.read())) ev.copyFields(nested, config);
    if (!['Consumer', 'Producer'].includes(call.name)) for (const key of serializerKeys) config.fields.delete(key);
    return config;
  };
  return { config: given && mapChoice(given, copyOf), configAt: call.syntax[0]?.value.at };
}

function partition(ev: Evaluator, object: Obj, offset: Value, call: Call): Obj {
  ev.writeMember(object, 'offset', offset, { site: call.at, at: call.at });
  return Object.assign(object, { inputs: call.args, taint: derived(call.args, call.at).taint });
}

export function confluentExtension(profile: ClientProfile): Extension {
  const deserializing = { ...profile, pollSkipsBadRecord: true };
  const clients = makingClients(profile, making, (_, { name }) =>
    deserializingConsumers.includes(name) ? deserializing : profile,
  );
  return {
    construct: (object, call, ev) =>
      call.name === profile.types.partition && isFrom(profile, call)
        ? partition(ev, object, argument(call, 'offset', 2) ?? literal(UNSET), call)
        : clients.construct?.(object, call, ev),
    member: ({ module }, name, _, at) => {
      const offset = profile.namespaces.includes(module ?? '') ? profile.offsets.named[name] : undefined;
      return typeof offset === 'number' ? literal(offset, at) : undefined;
    },
    call: ({ name, receiver, at, args }) => {
      const [object] = objectsOf(receiver);
      // A message with an error is no record, so the error says nothing of one.
      if (name === 'error' && args.length === 0 && object?.taint?.isItem) return new Obj({ at, name });
      const trait = rowOf(profile.failureTraits, name);
      const isOfFailure = object && lineageOf(object).some((link) => link.isCaughtFailure);
      return trait && isOfFailure ? test({ is: 'failure', trait }) : undefined;
    },
  };
}

function offsetsIn(value: Value | undefined): Value | undefined {
  // `for start in consumer.offsets_for_times(…)`
  const isLookedUp = ({ name, parent }: Obj) => name ?? parent?.name === 'offsets_for_times';
  const targets = objectsOf(collectionIn(value)?.collection.element ?? value);
  const offsets = targets.flatMap(
    (target) => target.fields.get('offset')?.read() ?? (isLookedUp(target) ? target : []),
  );
  return offsets.length > 0 ? oneOf(offsets) : undefined;
}

/** One partition stands for them all. A loop over them reaches each, so what it always writes is surely written. */
function assignedPartitions(ev: Evaluator, call: Call): Obj {
  const { at } = call;
  const assigned = newList(ev, at);
  const one = partition(ev, new Obj({ at, home: ev.region }), literal(UNSET), { ...call, args: [] });
  addElement(ev, assigned, one, at, at);
  const iterate = (body: (element: Value) => void) => {
    body(one);
    const [latest] = one.fields.get('offset')?.reaching().definitions ?? [];
    if (latest?.region.effective.parent === ev.region) ev.writeMember(one, 'offset', latest.value, latest);
  };
  return Object.assign(assigned, { native: { iterate } });
}

function subscribe(ev: Evaluator, made: ClientCall): Value {
  const { call, client } = made;
  const result = callConsumer(ev, { ...made, call: picking(call, [placeOf(call, 'topics', 0)]) });
  Object.assign(client.origin.parts, { onRevoked: picking(call, [placeOf(call, 'on_revoke', 2)]) });
  for (const handler of closuresIn([argument(call, 'on_assign', 1) ?? nothing])) {
    ev.callBack(handler, [call.receiver ?? nothing, assignedPartitions(ev, call)], call.at);
  }
  return result;
}

function produce(ev: Evaluator, made: ClientCall): Value {
  const { call, client } = made;
  const callback = [
    argument(call, 'on_delivery', 4),
    argument(call, 'callback'),
    client.settings.config?.fields.get('on_delivery')?.read(),
  ].find((each) => each && !isNull(each));
  const sending = { ...made, call: topicFirst(call), hasCallback: callback !== undefined };
  if (objectsOf(call.receiver)[0]?.type?.name !== 'AIOProducer') return callProducer(ev, sending);
  return buffering(ev, call, callProducer(ev, { ...sending, spec: { role: 'send', confirms: 'task' } }));
}

export function interceptConfluent(ev: Evaluator, made: ClientCall): Value | undefined {
  const { call, spec, client } = made;
  const [first] = call.args;
  switch (spec.role) {
    case 'poll':
      return pollInterruptibly(ev, made);
    case 'commit':
    case 'store': {
      const given = pickingGiven(call, placeOf(call, 'message', 0), placeOf(call, 'offsets', 1));
      const isAsync =
        spec.role === 'commit' && primitiveOf(argument(call, 'asynchronous', 2) ?? argument(call, 'async')) !== false;
      return callConsumer(ev, { ...made, spec: { ...spec, isAsync }, call: given });
    }
    case 'subscribe':
      return subscribe(ev, made);
    case 'assign':
      ev.emitEvent('assign', call.at, {
        ...made,
        topics: topicsIn(first),
        start: startAt(client.profile, offsetsIn(first)),
        isOnePartition: false,
      });
      return nothing;
    case 'seek':
      ev.emitEvent('seek', call.at, { ...made, to: taintOf(first), start: startAt(client.profile, offsetsIn(first)) });
      return nothing;
    case 'send':
      return produce(ev, made);
    default:
      return undefined;
  }
}

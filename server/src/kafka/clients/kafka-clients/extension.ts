import { Client, type ClientOrigin } from '../../model/client';
import { adoptClient, openClient } from '../../model/open-client';
import type { Version } from '../../../frontends/java/build-files';
import { JavaHost } from '../../../models/jvm/host';
import type { Evaluator } from '../../../engine/evaluate/evaluator';
import { derived } from '../../../engine/evaluate/operators';
import type { Call, Extension } from '../../../engine/extension';
import type { TypeRef } from '../../../ir/ir';
import { nodesIn } from '../../../ir/walk';
import { isNull, literal, objectsOf, textOf, type Obj, type Value } from '../../../engine/values';
import type { Span } from '../../../report/span';
import { memoizeWeak } from '../../../support/memo';
import type { ClientProfile, Side } from '../profile';
import { rowOf } from '../../../support/rows';
import { settle } from './config';
import { clientsVersion, springKafkaVersion } from './versions';

const sides: Record<string, Side | undefined> = {
  KafkaConsumer: 'consumer',
  KafkaShareConsumer: 'consumer',
  KafkaProducer: 'producer',
};
const keyHolders =
  /^(?:Consumer|Producer|CommonClient|AdminClient|Streams|Sasl|Ssl|Security|Topic|\w*Ser[dD]e|\w*(?:Des|S)erializer)Configs?$|^\w*(?:Des|S)erializer$/;
/** `StreamsConfig.consumerPrefix(key)` is `consumer.` and that key. */
const streamsPrefixes: Record<string, string | undefined> = {
  consumerPrefix: 'consumer',
  mainConsumerPrefix: 'main.consumer',
  restoreConsumerPrefix: 'restore.consumer',
  globalConsumerPrefix: 'global.consumer',
  producerPrefix: 'producer',
  adminClientPrefix: 'admin',
  topicPrefix: 'topic',
};
const valueEnums = /^IsolationLevel\.|^(?:OffsetResetStrategy|AutoOffsetResetStrategy)\./;

const mayBeFromKafka = (from: string | undefined) => from === undefined || from.startsWith('org.apache.kafka.');

/** `Consumer` has namesakes, from which its import or its two type arguments tell it. */
const sideOfType = ({ name, from, args }: TypeRef): Side | undefined =>
  rowOf(sides, name) ?? ((from ?? args.length === 2) ? sides[`Kafka${name}`] : undefined);

/** Gives the profile for the version that the application's build files name. */
export function inVersionOf(
  profileFor: (clients: Version | undefined, spring: Version | undefined) => ClientProfile,
): (ev: Evaluator) => ClientProfile {
  return memoizeWeak((ev: Evaluator) => {
    const versions = JavaHost.of(ev).versions();
    return profileFor(clientsVersion(versions), springKafkaVersion(versions));
  });
}

/** `new KafkaConsumer<>(config, keys, values)`, and so for Spring's factory. A null leaves that one to the config. */
export function deserializersIn(creation: Call | undefined): ClientOrigin['deserializers'] {
  const at = (position: number) => {
    const value = creation?.args[position];
    return value && !isNull(value) ? { value, at: creation.syntax[position]?.value.at } : undefined;
  };
  return { key: at(1), value: at(2) };
}

export function openJavaClient(
  ev: Evaluator,
  profile: ClientProfile,
  side: Side,
  call: Call,
  config: Value | undefined,
  given: Pick<ClientOrigin, 'configAt' | 'deserializers'>,
): Obj {
  const { at, typeArgs, name } = call;
  for (const each of objectsOf(config)) settle(ev, each);
  const unjudged = name.includes('Share')
    ? 'how a share consumer acknowledges its records, which Oncewise does not follow'
    : undefined;
  const type = { name: side === 'consumer' ? 'KafkaConsumer' : 'KafkaProducer', args: typeArgs };
  return openClient(ev, { profile, side, at, ...given, typeArgs, parts: {}, unjudged }, config, type);
}

/** How the Java client's objects are made, and what its constants stand for. */
export class KafkaClients implements Extension {
  constructor(private readonly profileIn: (ev: Evaluator) => ClientProfile) {}

  /** `ConsumerConfig.GROUP_ID_CONFIG` is `group.id`. */
  constant(path: string, ev: Evaluator, at: Span): Value | undefined {
    const [owner = '', name = ''] = path.split('.');
    if (!/^[A-Z_\d]+$/.test(name) || !(keyHolders.test(owner) || valueEnums.test(path))) return undefined;
    if (ev.declarationOf({ name: owner, args: [] })?.namespace.startsWith('org.apache.kafka.') === false)
      return undefined;
    const lower = name.toLowerCase();
    return literal(
      keyHolders.test(owner) ? lower.replace(/(?:(?<=serializer)_class)?_config$/, '').replaceAll('_', '.') : lower,
      at,
    );
  }

  construct(object: Obj, call: Call, ev: Evaluator): Value | undefined {
    if (!mayBeFromKafka(call.module)) return undefined;
    if (call.name === 'OffsetAndMetadata' && call.args.length > 1) return derived(call.args.slice(0, 1), call.at);
    const side = rowOf(sides, call.name);
    if (!side) return undefined;
    const built = openJavaClient(ev, this.profileIn(ev), side, call, call.args[0], {
      configAt: call.syntax[0]?.value.at,
      deserializers: deserializersIn(call),
    });
    return object.decl ? Object.assign(object, { native: built.native }) : built;
  }

  recognise(object: Obj, ev: Evaluator): void {
    const { type, at } = object;
    const side = type && sideOfType(type);
    if (!side || !at || object.native || object.home || !mayBeFromKafka(type.from) || ev.declarationOf(type)) return;
    const client = adoptClient(object, { profile: this.profileIn(ev), side, at });
    if (type.name.includes('Share'))
      Object.assign(client.origin, { unjudged: 'how a share consumer acknowledges its records' });
  }

  /** Queues have a `poll` too, so an unseen receiver is known by the type under which the code holds the result. */
  call(call: Call, ev: Evaluator): Value | undefined {
    const { receiver, receiverAt, name, at } = call;
    const prefix = rowOf(streamsPrefixes, name);
    const key = prefix && textOf(call.args[0]);
    if (key) return literal(`${prefix}.${key}`, at);
    const [closed] = name === 'closeQuietly' ? Client.allIn(call.args[0]) : [];
    if (closed)
      return closed.call({ ...call, name: 'close', receiver: call.args[0], receiverAt: undefined, args: [] }, ev);
    if (
      name !== 'poll' ||
      receiver?.kind !== 'object' ||
      (receiver.home ?? receiver.decl ?? receiver.native) ||
      !receiverAt
    )
      return undefined;
    const isRecords = (type: TypeRef | undefined) => /^ConsumerRecords?$/.test(type?.name ?? '');
    const isHeldAsRecords = nodesIn(ev.frame.fn?.body?.()).some(
      (node) =>
        (node.kind === 'declare' && node.value?.at === at && isRecords(node.type)) ||
        (node.kind === 'each' &&
          node.source.at === at &&
          node.target.kind === 'declare' &&
          isRecords(node.target.type)),
    );
    return isHeldAsRecords
      ? adoptClient(receiver, { profile: this.profileIn(ev), side: 'consumer', at: receiverAt }).call(call, ev)
      : undefined;
  }
}

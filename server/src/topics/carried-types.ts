import { classOf } from '../kafka/effects/contents';
import { outgoingOf, recordTypesOf, valueTypeOf } from '../kafka/effects/payloads';
import { eventSitesOf, isEvent } from '../kafka/effects/sites';
import { ofKind } from '../kafka/model/events';
import type { Client } from '../kafka/model/client';
import type { EventOf } from '../flow/flow';
import type { TypeDecl, TypeRef } from '../ir/ir';
import type { ProgramIndex } from '../index/program-index';
import { objectsOf, type Obj, type Value } from '../engine/values';
import type { ApplicationFacts } from '../rules/facts';
import { typeOfResult, typeOfVariable } from './declared-types';
import type { CarriedType } from './summary';

/** The types that an application's records are made from or read into, which tie a schema file to a topic. */

interface Named {
  readonly name: string;
  readonly decl?: TypeDecl;
}

const MOST_VALUES = 200;

const setter = /^(?:set|add|put|with|clear|merge)\p{Lu}/u;
const getter = /^[gG]et\p{Lu}/u;
const serializer = /erializer$|Serde$/;

/** What a value was made from as a whole. That which is put into a message, or taken out of one, is only a part. */
function sourcesOf({ type, name = '', inputs, parent }: Obj): readonly (Value | undefined)[] {
  if (!inputs || getter.test(name) || (type && !serializer.test(type.name))) return [];
  return setter.test(name) ? [parent ?? inputs[0]] : [parent, ...inputs];
}

/** The type of a value, or of what it was made from, as in `Buffer.from(OrderPlaced.encode(order).finish())`. */
function typesBehind(start: Value | undefined, index: ProgramIndex): Named[] {
  const found: Named[] = [];
  const pending = new Set([start]);
  for (const value of pending) {
    if (value?.kind === 'type') found.push({ name: value.type.name, decl: value.decl });
    for (const object of objectsOf(value)) {
      const decl = classOf(object, index);
      // As in `order_pb2.OrderPlaced` and `OrderPlaced.Parser`.
      const names = decl ? [decl.name] : [object.type?.name ?? '', ...(object.path?.split('.') ?? [])];
      found.push(...names.filter((name) => /^\p{Lu}/u.test(name)).map((name) => ({ name, decl })));
      if (!decl && pending.size < MOST_VALUES) for (const source of sourcesOf(object)) pending.add(source);
    }
  }
  return found;
}

/** As in `OrderPlaced.parseFrom(bytes)`, `proto.Unmarshal(bytes, &order)` and `Deserialize<OrderPlaced>(bytes)`. */
function parsedBy(parse: EventOf<'parse'>, index: ProgramIndex): Named[] {
  const { receiver, args, typeArgs, syntax, at } = parse.call;
  return [
    ...[receiver, ...args.slice(1)].flatMap((value) => typesBehind(value, index)),
    ...declared([...typeArgs, typeOfVariable(parse, syntax[1]?.value), typeOfResult(parse, at)], at.file, index),
  ];
}

const declared = (types: readonly (TypeRef | undefined)[], file: string, index: ProgramIndex): Named[] =>
  types.flatMap((type) => (type ? { name: type.name, decl: index.resolve(type, file) } : []));

/** As in `ProtobufSerializer(order_pb2.OrderPlaced, registry)`, or a setting such as `specific.protobuf.value.type`. */
function configuredIn({ origin, settings }: Client, index: ProgramIndex): Named[] {
  const values = settings.written.flatMap(({ name, definition }) =>
    /serializer|\.type$/.test(name) && definition ? definition.value : [],
  );
  return [...values, ...(origin.parts.valueSerializer?.args ?? [])].flatMap((value) =>
    value.kind === 'literal' ? { name: String(value.value).split(/[.$]/).at(-1) ?? '' } : typesBehind(value, index),
  );
}

/** Code generators say so at the top of their files. */
const saysGenerated = (text: string): boolean => /generated/i.test(text.slice(0, 2000));

const isHandWritten = ({ at }: TypeDecl, index: ProgramIndex): boolean => !index.modules.passes(at.file, saysGenerated);

export function carriedTypesOf({ application, consumers }: ApplicationFacts): CarriedType[] {
  const { index } = application;
  const on = (topics: readonly string[], types: readonly Named[]) =>
    types.map(({ name, decl }) => ({ name, topics, isHandWritten: decl !== undefined && isHandWritten(decl, index) }));
  const sent = eventSitesOf(application)
    .filter(isEvent('send'))
    .flatMap((site) => {
      const { client, topic, at } = site.step;
      return on(topic === undefined ? [] : [topic], [
        ...declared(recordTypesOf(site.step), at.file, index),
        ...typesBehind(outgoingOf(site)?.value?.value, index),
        ...configuredIn(client, index),
      ]);
    });
  const read = consumers.flatMap((consumer) => {
    const { client, topics, poll, run } = consumer;
    const parses = ofKind([...run.seen.reached], 'parse').filter(({ taint }) => !taint.isOutcome);
    return on(topics, [
      ...declared([valueTypeOf(consumer), client.origin.typeArgs[0]], poll.at.file, index),
      ...parses.flatMap((parse) => parsedBy(parse, index)),
      ...configuredIn(client, index),
    ]);
  });
  return [...sent, ...read];
}

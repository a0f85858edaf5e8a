import type { Evaluated } from '../../kafka/application';
import type { Consumer } from '../../kafka/consumer/consumer';
import { rowsOf } from '../../kafka/effects/notes';
import {
  asksRegistry,
  configuredJsonCodecOf,
  isContract,
  ownJsonCodecOf,
  payloadOf,
  recordTypesOf,
  valueTypeOf,
} from '../../kafka/effects/payloads';
import { isEvent, isInCatch, sitesOf } from '../../kafka/effects/sites';
import { ofKind } from '../../kafka/model/events';
import type { Client } from '../../kafka/model/client';
import type { TypeRef } from '../../ir/ir';
import { spanKey, type Span } from '../../report/span';
import { distinctBy } from '../../support/groups';
import type { ApplicationFacts } from '../facts';
import type { Draft, Rule } from '../rule';
import { step } from '../wording';

interface Use {
  readonly at: Span;
  readonly type?: TypeRef;
}

function written(client: Client, application: Evaluated): Use | undefined {
  const sends = (application.eventsOf.get(client) ?? [])
    .flatMap((event) => sitesOf(application).get(event) ?? [])
    .filter(isEvent('send'));
  return sends.flatMap((site) => {
    const payload = isInCatch(site) ? undefined : payloadOf(site, application);
    const { type, collection } = payload?.object ?? {};
    const at = payload?.toJson?.call.at;
    return at && !collection?.isKeyed && isContract(type, at.file) ? { at, type } : [];
  })[0];
}

function read(consumers: readonly Consumer[], { index }: Evaluated): Use | undefined {
  const parses = consumers.flatMap(({ run }) => ofKind([...run.seen.reached], 'parse'));
  return parses.flatMap(({ at, call, taint }) => {
    const [type] = call.typeArgs;
    const isJson = rowsOf(call, index).some(({ role }) => role === 'fromJson');
    return isJson && !taint.isOutcome && isContract(type, at.file) ? { at, type } : [];
  })[0];
}

/** A serializer that the settings name is the fault only where one of the workspace's classes goes through it. */
function configured(client: Client, consumers: readonly Consumer[], { index, eventsOf }: Evaluated): Use | undefined {
  const at = configuredJsonCodecOf(client);
  if (!at) return undefined;
  const types = [
    ...consumers.map(valueTypeOf),
    ...ofKind(eventsOf.get(client) ?? [], 'send').map((send) => recordTypesOf(send)[1]),
  ];
  const type = types.find((each) => each && index.resolve(each, at.file));
  return type && { at, type };
}

export const unregisteredJson: Rule<ApplicationFacts> = {
  id: 'unregistered-json',
  severity: 'info',
  summary: 'Values are written or read as a local class, with no registry behind it.',
  remedy: 'Use a registry-backed serializer where the two sides deploy separately.',
  *check(facts) {
    // How values are written is one choice for the whole application.
    const [first, ...others] = distinctBy(usesIn(facts), ({ at }) => spanKey(at));
    if (!first) return;
    yield {
      ...first,
      consumers: [first, ...others].flatMap(({ consumers = [] }) => consumers),
      trace: [...(first.trace ?? []), ...others.map((other) => step(other, 'plain JSON is used here too'))],
    };
  },
};

function* usesIn({ application, consumers }: ApplicationFacts): Iterable<Draft> {
  const { index } = application;
  for (const [client, events] of application.eventsOf) {
    const { side, parts, typeArgs, at: builtAt } = client.origin;
    const own = consumers.filter((consumer) => consumer.client === client);
    const codec = ownJsonCodecOf(client, application);
    const inline = () => (side === 'producer' ? written(client, application) : read(own, application));
    const use = parts.valueSerializer
      ? codec && { at: codec.at, type: typeArgs[1] }
      : (configured(client, own, application) ?? inline());
    const users = events.flatMap(({ callContext }) => callContext.fn ?? []);
    if (!use || asksRegistry(users, index)) continue;
    const what = use.type && index.resolve(use.type, use.at.file) ? use.type.name : 'The value';
    const [verb, harm] =
      side === 'producer'
        ? ['written', 'a change to it reaches readers unchecked']
        : ['read', 'a field that the writer renames silently gets its default'];
    yield {
      at: use.at,
      message: `${what} is ${verb} as plain JSON with no registry behind it, so ${harm}; use a registry-backed serializer if the two sides deploy separately.`,
      consumers: own.map(({ poll }) => poll.at),
      trace: [step({ at: builtAt }, `this ${side} has no registry-backed serializer`)],
      timeline: [
        'The writer renames a property, and is deployed.',
        'Nothing compares its class with the reader’s.',
        'The reader gets zero or null for that property, without an error.',
      ],
    };
  }
}

import type { ClientCall, Start } from '../../model/events';
import { planOf, Client, type ClientOrigin } from '../../model/client';
import { callConsumer } from '../../model/consumer-calls';
import { openClient } from '../../model/open-client';
import { picking, placeOf } from '../../../models/python/arguments';
import { isResultIgnored } from '../../../engine/concurrency/waits';
import { namedArguments } from '../../../engine/evaluate/construction';
import type { Evaluator } from '../../../engine/evaluate/evaluator';
import type { Call, Extension } from '../../../engine/extension';
import { typeRef } from '../../../ir/ir';
import { isNull, nothing, Obj, objectsOf, optionsOf, type Value } from '../../../engine/values';
import type { ClientProfile, Side } from '../profile';
import { noTypes, plainRecordMembers } from '../tables';
import { rowOf } from '../../../support/rows';
import { usersOfClients } from './holders';
import { tasksIn } from '../../../engine/contents';
import { oneOf } from '../../../engine/choices';

/** What the three Python clients share. */

export const python = {
  kinds: ['python'],
  builderCalls: {},
  // Only a deserializer makes a poll fail on a payload, and most consumers have none.
  pollSkipsBadRecord: false,
  recordMembers: { ...plainRecordMembers, leader_epoch: 'about' },
  callSites: { find: usersOfClients },
  failureTraits: {},
} satisfies Partial<ClientProfile>;

export function typesOf(record: string, classes: Record<Side, string>): ClientProfile['types'] {
  const sides = ['consumer', 'producer'] as const;
  const clients = sides.flatMap((side) =>
    classes[side].split(' ').map((name) => [name, { side, typeArgs: 0 }] as const),
  );
  const partition = 'TopicPartition';
  return { ...noTypes, clients: Object.fromEntries(clients), record, startOffset: partition, partition };
}

export const isFrom = ({ namespaces }: ClientProfile, { module }: Call): boolean =>
  namespaces.includes(module?.split('.')[0] ?? '');

/** The keywords of a call as one config; several, where the dict that it spreads may be one of several. */
export function keywordsOf(ev: Evaluator, call: Call): Value {
  const place = call.syntax.findIndex((arg) => arg.isNamedSpread);
  const dicts = objectsOf(call.args[place]);
  const calls = dicts.length > 1 ? dicts.map((dict) => ({ ...call, args: call.args.with(place, dict) })) : [call];
  return oneOf(calls.map((each) => namedArguments(ev, each)));
}

export interface Making {
  readonly config: Value | undefined;
  readonly configAt?: ClientOrigin['configAt'];
  /** What the constructor does beside making the client. */
  readonly onOpened?: (client: Client) => void;
}

/** Makes a client wherever one of the profile's classes is called, or is the base of a class that is. */
export function makingClients(
  profile: ClientProfile,
  plan: (ev: Evaluator, call: Call) => Making,
  variantFor: (ev: Evaluator, call: Call) => ClientProfile = () => profile,
): Extension {
  const construct = (object: Obj, call: Call, ev: Evaluator) => {
    const side = rowOf(profile.types.clients, call.name)?.side;
    // A fragment has no imports, and these names are too plain to be sure of without one.
    if (!side || !(isFrom(profile, call) || (call.module === undefined && call.name.includes('Kafka'))))
      return undefined;
    const { config, configAt, onOpened } = plan(ev, call);
    const unjudged = call.name.includes('Share') ? 'how a share consumer acknowledges its records' : undefined;
    const origin = { ...planOf(variantFor(ev, call), side, call.at, configAt), unjudged };
    const built = openClient(ev, origin, config, typeRef(call.name));
    for (const client of Client.allIn(built)) onOpened?.(client);
    return Object.assign(object, { native: built.native });
  };
  return { construct };
}

/** Ctrl+C can end any wait for records. */
export function pollInterruptibly(ev: Evaluator, made: ClientCall): Value {
  const interrupt = new Obj({ at: made.call.at, type: typeRef(ev.dialect.library.token) });
  return callConsumer(ev, { ...made, call: { ...made.call, args: [...made.call.args, interrupt] } });
}

/** Where an offset makes reading begin. */
export function startAt({ offsets }: ClientProfile, offset: Value | undefined): Start {
  const options = offset ? optionsOf(offset) : [];
  const constants = options.filter((option) => option.kind === 'literal');
  if (constants.length < options.length) return { from: 'elsewhere' };
  const resumes = constants.length === 0 || constants.some(({ value }) => offsets.resuming.includes(Number(value)));
  return resumes ? { from: 'committed' } : { from: 'fixed', at: constants[0]?.at };
}

/** A send whose await only buffers the record, and gives the future that confirms it. */
export function buffering(ev: Evaluator, call: Call, delivery: Value): Value {
  if (call.use === 'dropped' || isResultIgnored(ev, call))
    for (const activity of tasksIn(delivery).flatMap((task) => task.ids)) activity.droppedAt = call.at;
  return { kind: 'task', ids: [], result: delivery };
}

/** The call with only these of its arguments, less those that are None. */
export function pickingGiven(call: Call, ...places: number[]): Call {
  const given = places.filter((place) => !isNull(call.args[place] ?? nothing));
  return picking(call, given);
}

/** The call with its topic first, where the analysis looks for it. */
export function topicFirst(call: Call): Call {
  const topic = placeOf(call, 'topic', call.name === 'send_batch' ? 1 : 0);
  return picking(call, [topic, ...[...call.args.keys()].filter((place) => place !== topic)]);
}

import type { ClientCall } from '../../model/events';
import { Client } from '../../model/client';
import { callConsumer, move, topicsIn } from '../../model/consumer-calls';
import { runHostedLoop } from '../../model/hosted/loop';
import { callProducer } from '../../model/producer-calls';
import type { Region } from '../../../engine/cells';
import type { Evaluator } from '../../../engine/evaluate/evaluator';
import type { Call } from '../../../engine/extension';
import type { Step } from '../../../flow/flow';
import { taintOf } from '../../../engine/taint';
import { isNull, nothing, Obj, objectsOf, type Value } from '../../../engine/values';
import { memoizeWeak } from '../../../support/memo';
import { rowOf } from '../../../support/rows';
import { headOf } from '../intercepts';
import { isResolvedOffsets, loopOfRun } from './handlers';
import { moveTo, seek } from './offsets';
import { argumentOf, definitionIn, memberOf, Options, type Given, type Place } from './options';
import { listen, runLater, resolved } from './shared';
import { collectionIn } from '../../../engine/contents';

/** The calls of KafkaJS's interface, which Confluent's client has too. */

interface CallPlaces {
  readonly subscribe: Place;
  readonly run: Place;
  readonly send: Place;
  /** The client, as a message names it when it moves an offset. */
  readonly mover: string;
  /** It commits a record as the handler returns, even after a seek. */
  readonly commitsOnReturn?: boolean;
}

type Subscription = ClientCall & { readonly topics: readonly string[] };

/** What a consumer was told around each `run`. */
interface Session {
  /** Those since the last run. */
  subscriptions: Subscription[];
  readonly runs: Set<object>;
  last?: { readonly region: Region; readonly starts: Step[] };
}

const sessionOf = memoizeWeak((_: Client): Session => ({ subscriptions: [], runs: new Set() }));

function subscribe(ev: Evaluator, made: ClientCall): void {
  const given = argumentOf(made.call, 0);
  const topics = ['topic', 'topics'].flatMap((name) => topicsIn(memberOf(ev, given, name).value));
  if (!ev.isFirstPass) sessionOf(made.client).subscriptions.push({ ...made, topics });
}

/** Of several subscriptions, one that leaves the start open is the one to speak of. */
function startOptionsOf(subscriptions: readonly Subscription[]): Given {
  const all = subscriptions.map(({ call }) => argumentOf(call, 0));
  const unseen = { value: new Obj({ unseen: 'the code that subscribes' }) };
  return all.find(({ value }) => !definitionIn(value, 'fromBeginning')) ?? all[0] ?? unseen;
}

function run(ev: Evaluator, made: ClientCall, places: CallPlaces): void {
  const session = sessionOf(made.client);
  const { subscriptions: before, runs } = session;
  const starts: Step[] = [];
  Object.assign(session, { subscriptions: [], last: { region: ev.region, starts } });
  // Scripts that share one consumer object each run it with settings of their own.
  const { origin, settings } = made.client;
  const isFirst = runs.add(made.call.syntax).values().next().value === made.call.syntax;
  const client = isFirst ? made.client : new Client(origin, settings);
  const options = Options.of(made.client)?.copy().give(places.run, argumentOf(made.call, 0));

  const polling = { ...made, client, call: headOf(made.call) };
  runLater(ev, polling, () => {
    const subscriptions = before.length > 0 ? before : session.subscriptions;
    options?.give(places.subscribe, startOptionsOf(subscriptions)).applyTo(client);
    for (const each of subscriptions) ev.emitEvent('subscribe', each.call.at, { ...each, client });
    for (const holder of objectsOf(made.call.receiver)) if (holder.native instanceof Client) holder.native = client;
    ev.steps.push(...starts);
    runHostedLoop(ev, loopOfRun(ev, polling, places.mover));
  });
}

/** A seek must follow `run`, yet it decides where that loop starts. */
function seekAfterRun(ev: Evaluator, made: ClientCall): void {
  const { last } = sessionOf(made.client);
  const steps = ev.capture(() => void seek(ev, made));
  const followsRun = last?.region.effective === ev.region.effective && !ev.isFirstPass;
  (followsRun ? last.starts : ev.steps).push(...steps);
}

/**
 * A seek back to the record in hand takes effect only at the next fetch. A handler that then returns has that record
 * committed first, and one that throws would have got it again anyway.
 */
function isUndoneByReturn({ client: { settings }, call }: ClientCall): boolean {
  const isToRecord = taintOf(definitionIn(call.args[0], 'offset')?.value) !== undefined;
  return (
    isToRecord && ['enable.auto.commit', 'enable.auto.offset.store'].every((key) => settings.get(key)?.value !== false)
  );
}

function onConsumer(ev: Evaluator, made: ClientCall, places: CallPlaces): Value {
  const [offsets] = made.call.args;
  switch (made.spec.role) {
    case 'subscribe':
      subscribe(ev, made);
      break;
    case 'poll':
      if (!ev.isFirstPass) run(ev, made, places);
      break;
    case 'commit':
      if (!offsets || isNull(offsets) || isResolvedOffsets(offsets)) move(ev, made, 'commit', undefined);
      else moveTo(ev, made, 'commit', offsets, { areText: true });
      break;
    case 'seek':
      if (places.commitsOnReturn && isUndoneByReturn(made)) ev.emitEvent('inert', made.call.at, made);
      else seekAfterRun(ev, made);
      break;
    default:
      return callConsumer(ev, made);
  }
  return resolved();
}

/** A send, as the shared model takes one: its topic, then its record. */
function send(ev: Evaluator, made: ClientCall, place: Place): Value {
  const { client, call } = made;
  const given = argumentOf(call, 0);
  if (definitionIn(given.value, 'acks')) Options.of(client)?.give(place, given).applyTo(client);
  const batch = collectionIn(definitionIn(given.value, 'topicMessages')?.value)?.collection.element ?? given.value;
  const [topic, messages] = ['topic', 'messages'].map((name) => definitionIn(batch, name)?.value);
  return callProducer(ev, { ...made, call: { ...call, args: [topic ?? nothing, messages ?? nothing, given.value] } });
}

/** A transaction takes its producer's calls, but its own sends are inside it. */
function transactionOf({ client, call: opening }: ClientCall, places: CallPlaces): Obj {
  const call = (made: Call, ev: Evaluator) => {
    const spec = rowOf(client.profile.calls.producer, made.name);
    const own = spec?.role === 'send' ? { ...spec, bypassesTransaction: false } : spec;
    return own && onProducer(ev, { client, call: made, spec: own }, places);
  };
  return new Obj({ at: opening.at, native: { call } });
}

function onProducer(ev: Evaluator, made: ClientCall, places: CallPlaces): Value {
  const { call, spec } = made;
  switch (spec.role) {
    case 'send':
      return send(ev, made, places.send);
    case 'begin':
      callProducer(ev, made);
      return resolved(transactionOf(made, places));
    case 'sendOffsets': {
      const [given = nothing] = call.args;
      const args = [given, definitionIn(given, 'consumer')?.value ?? nothing];
      moveTo(ev, { ...made, call: { ...call, args } }, 'transaction', given, { areText: true });
      return resolved();
    }
    case 'commitTransaction':
      return ev.start(call.at, call.name, 'task', () => callProducer(ev, made));
    default:
      return callProducer(ev, made);
  }
}

export const promiseCalls =
  (places: CallPlaces) =>
  (ev: Evaluator, made: ClientCall): Value => {
    if (made.call.name === 'on') return listen(ev, made);
    return (made.client.origin.side === 'consumer' ? onConsumer : onProducer)(ev, made, places);
  };

import type { ClientCall, Start } from '../../model/events';
import type { Client } from '../../model/client';
import { callConsumer, move, topicsIn } from '../../model/consumer-calls';
import { callProducer } from '../../model/producer-calls';
import { functionIn } from '../../../models/jvm/jdk/objects';
import type { Evaluator } from '../../../engine/evaluate/evaluator';
import type { Native } from '../../../engine/extension';
import { eventsIn } from '../../../flow/flow';
import { summaryOf } from '../../../ir/walk';
import { iterate } from '../../../engine/library/iteration';
import { taintOf } from '../../../engine/taint';
import { lineageOf, nothing, Obj, objectsIn, objectsOf, primitiveOf, type Value } from '../../../engine/values';
import { collectionIn } from '../../../engine/contents';

/** The calls whose arguments mean something else in Java than the tables can say. */

function subscribe(ev: Evaluator, made: ClientCall): Value {
  const { client, call } = made;
  const result = callConsumer(ev, made);
  const [onRevoked, onAssigned] = ['onPartitionsRevoked', 'onPartitionsAssigned'].map((name) =>
    functionIn(ev, call.args[1], name),
  );
  if (onRevoked) Object.assign(client.origin.parts, { onRevoked: { ...call, args: [onRevoked] } });
  if (onAssigned) {
    Object.assign(client.origin.parts, { onAssigned: { ...call, args: [onAssigned] } });
    const steps = ev.capture(() => ev.callBack(onAssigned, [new Obj({ at: call.at })], call.at));
    ev.steps.push(...steps);
    // It runs in a later poll, by when what guards its seek may have changed.
    const isWritten = onAssigned.fns.some((fn) => summaryOf(fn).calls.has('seek'));
    if (isWritten && !eventsIn(steps).some((event) => event.kind === 'seek' && !event.to))
      ev.emitEvent('seek', call.at, { ...made, start: { from: 'elsewhere' } });
  }
  return result;
}

function startOf({ call: { name, args, at, syntax } }: ClientCall): Start {
  if (name !== 'seek') return { from: 'fixed' };
  if (primitiveOf(args[1]) !== undefined) return { from: 'fixed', at: syntax[1]?.value.at ?? at };
  const sources = objectsOf(args[1]).flatMap((offset) =>
    [offset, ...objectsIn(offset.inputs ?? [])].flatMap(lineageOf),
  );
  return { from: sources.some((source) => source.name === 'committed') ? 'committed' : 'elsewhere' };
}

/** The offsets come first, but a timeout or a callback may stand there instead. */
function offsetsIn(ev: Evaluator, [first]: readonly Value[]): Value | undefined {
  const isOther = (object: Obj) => /Duration|Callback/.test(object.type?.name ?? lineageOf(object).at(-1)?.path ?? '');
  return objectsOf(first).some((object) => !isOther(object)) && !functionIn(ev, first, 'onComplete')
    ? first
    : undefined;
}

/** The record that a loop is at, where a poll hands over no other. */
const onlyRecords = new WeakMap<Client, Value>();

function pollOne(ev: Evaluator, made: ClientCall): Value {
  const polled = callConsumer(ev, made);
  for (const batch of objectsOf(polled)) {
    const records = new Obj({
      at: batch.at,
      collection: batch.collection && { ...batch.collection, isOnePartition: true },
    });
    const each: Native['iterate'] = (body, _, at) =>
      void iterate(ev, records, at, (record) => {
        onlyRecords.set(made.client, record);
        body(record);
        onlyRecords.delete(made.client);
      });
    batch.native = { ...batch.native, iterate: each };
  }
  return polled;
}

export function interceptConsumer(ev: Evaluator, made: ClientCall): Value | undefined {
  const { client, call, spec } = made;
  const { at, args } = call;
  switch (spec.role) {
    case 'poll':
      return Number(client.settings.get('max.poll.records')?.value) === 1 ? pollOne(ev, made) : undefined;
    case 'subscribe':
      return subscribe(ev, made);
    case 'assign': {
      const partitions = collectionIn(args[0]);
      const isOnePartition =
        partitions?.collection.added.size === 1 && partitions.type === undefined && !partitions.parent;
      ev.emitEvent('assign', at, { ...made, topics: topicsIn(args[0]), start: { from: 'committed' }, isOnePartition });
      return nothing;
    }
    case 'seek':
      ev.emitEvent('seek', at, { ...made, to: taintOf(args[1]), start: startOf(made) });
      return nothing;
    case 'commit':
      move(ev, made, 'commit', offsetsIn(ev, args) ?? onlyRecords.get(client));
      return nothing;
    case 'inert':
      // It drops the partitions with no commit, so a `close()` after it has nothing to pass. A revoke handler may commit, though.
      if (call.name === 'unsubscribe' && !client.origin.parts.onRevoked)
        ev.emitEvent('close', at, { ...made, commits: false });
      return Object.assign(callConsumer(ev, made), { parent: objectsOf(call.receiver)[0] });
    default:
      return undefined;
  }
}

const seenInTransactions = new WeakSet<Client>();

export const isTransactional = (producer: Client): boolean =>
  seenInTransactions.has(producer) || producer.settings.get('transactional.id')?.written !== undefined;

/** A send whose outcome something other than its future reports: a callback, or the commit of its transaction. */
export const enqueue = (ev: Evaluator, made: ClientCall): Value =>
  callProducer(ev, { ...made, spec: { ...made.spec, role: 'send', confirms: 'callback' } });

export function interceptProducer(ev: Evaluator, made: ClientCall): Value | undefined {
  const { client, call, spec } = made;
  if (spec.role === 'init' || spec.role === 'begin') seenInTransactions.add(client);
  if (spec.role !== 'send') return undefined;
  const [record = nothing, given] = call.args;
  const callback = functionIn(ev, given, 'onCompletion');
  const isReported = objectsOf(given).length > 0 || callback !== undefined;
  if (!isTransactional(client) && !(isReported && call.use === 'dropped')) return undefined;
  // The core knows a callback that it cannot see by its being the third argument.
  const args = callback ? [record, callback] : given ? [record, nothing, given] : [record];
  return enqueue(ev, { ...made, call: { ...call, args } });
}

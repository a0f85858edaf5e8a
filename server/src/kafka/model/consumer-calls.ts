import type { Evaluator } from '../../engine/evaluate/evaluator';
import { addElement, newList } from '../../engine/library/collections';
import { taintOf } from '../../engine/taint';
import { isNull, nothing, Obj, objectsOf, optionsOf, test, textOf, type Value } from '../../engine/values';
import type { Span } from '../../report/span';
import type { ClientCall, Move, Start } from './events';
import type { Client } from './client';
import { poll } from './polls';
import { closuresIn, collectionIn } from '../../engine/contents';

/** What each call on a consumer puts into the flow. */

const elementsOf = (value: Value | undefined): Value[] =>
  value ? optionsOf(collectionIn(value)?.collection.element ?? value) : [];

export function topicsIn(value: Value | undefined, depth = 0): string[] {
  const topicOf = (each: Value) =>
    each.kind === 'object' && each.home && depth < 2 ? topicsIn(each.inputs?.[0], depth + 1) : (textOf(each) ?? []);
  return [...new Set(elementsOf(value).flatMap(topicOf))];
}

function startOf({ profile }: Client, value: Value | undefined): Start {
  const starts = elementsOf(value).map((target): Start => {
    const type = target.kind === 'object' ? (target.type?.args[0] ?? target.type)?.name : undefined;
    if (type !== profile.types.startOffset)
      return { from: type === profile.types.partition || !objectsOf(target)[0]?.name ? 'committed' : 'elsewhere' };
    const offsets = optionsOf(objectsOf(target)[0]?.inputs?.at(-1) ?? target);
    const [offset] = offsets;
    if (offsets.length > 1 || offset?.kind !== 'literal') return { from: 'elsewhere' };
    return profile.offsets.resuming.includes(Number(offset.value))
      ? { from: 'committed' }
      : { from: 'fixed', at: offset.at };
  });
  return starts.find((start) => start.from !== 'fixed') ?? starts[0] ?? { from: 'committed' };
}

const positionOf = (client: Client, at: Span): Obj =>
  new Obj({ at, taint: { locations: [client.position], facet: 'position', delta: 1 } });

/** Emits a commit, a store, or the offsets of a transaction. */
export function move(ev: Evaluator, made: ClientCall, how: Move['how'], offsets: Value | undefined): void {
  const taint = taintOf(offsets);
  const bare = ('bare' in made.spec ? made.spec.bare : undefined) ?? 'position';
  // The record's partition says nothing of the offset that is paired with it.
  const to = !offsets ? bare : taint && taint.facet !== 'partition' ? taint : 'unseen';
  const plus = taint?.facet === 'position' ? (taint.delta ?? 0) : 1;
  ev.emitEvent('move', made.call.at, { ...made, how, to, plus, isInRebalance: made.client.isRebalancing });
}

/** A rebalance can run the revoked handler inside any poll, and closing runs it too. */
export function mayRebalance(ev: Evaluator, { client, call }: ClientCall): void {
  const [handler] = closuresIn(client.origin.parts.onRevoked?.args ?? []);
  if (!handler || client.isRebalancing) return;
  const revoke = () => {
    const positions = newList(ev, call.at);
    addElement(ev, positions, positionOf(client, call.at), call.at, call.at);
    const revoked = client.profile.revokedEvent?.(positions, call.at) ?? positions;
    const context = client.profile.givesContext ? [new Obj({ at: call.at })] : [];
    ev.callBack(
      handler,
      [...context, call.receiver ?? nothing, revoked].slice(-(handler.fns[0]?.params.length ?? 0)),
      call.at,
    );
    return true;
  };
  client.isRebalancing = true;
  ev.branch(test({ is: 'unknown' }), revoke, () => true);
  client.isRebalancing = false;
}

/** The assigned handler may say where to start. What else it does happens before any record is in hand. */
export function startFromHandler(ev: Evaluator, client: Client, self: Obj): void {
  const call = client.origin.parts.onAssigned;
  const [handler] = closuresIn(call?.args ?? []);
  if (!call || !handler) return;
  const partitions = new Obj({ at: call.at, type: { name: client.profile.types.partition, args: [] } });
  const offsets = ev.callBack(handler, [self, partitions], call.at);
  if (optionsOf(offsets).every(isNull)) return;
  ev.emitEvent('assign', call.at, {
    client,
    call,
    spec: { role: 'assign' },
    topics: [],
    start: startOf(client, offsets),
    isOnePartition: false,
  });
}

export function callConsumer(ev: Evaluator, made: ClientCall): Value {
  const { client, call, spec } = made;
  const { at } = call;
  const [first] = call.args;
  switch (spec.role) {
    case 'poll':
      mayRebalance(ev, made);
      return poll(ev, made, spec.gives);
    case 'commit':
    case 'store':
      move(ev, made, spec.role, first);
      break;
    case 'subscribe':
      ev.emitEvent('subscribe', at, { ...made, topics: topicsIn(first) });
      break;
    case 'assign': {
      const isOnePartition = objectsOf(first).every(
        (object) => object.home && (object.collection?.added.size ?? 1) === 1 && !object.parent,
      );
      ev.emitEvent('assign', at, { ...made, topics: topicsIn(first), start: startOf(client, first), isOnePartition });
      break;
    }
    case 'seek':
      ev.emitEvent('seek', at, { ...made, to: taintOf(first), start: startOf(client, first) });
      break;
    case 'close':
    case 'dispose':
      if (spec.role === 'close') mayRebalance(ev, made);
      ev.emitEvent('close', at, { ...made, commits: spec.role === 'close' });
      break;
    default:
      ev.emitEvent('inert', at, made);
  }
  return spec.role === 'position' ? positionOf(client, at) : new Obj({ at, name: call.name });
}

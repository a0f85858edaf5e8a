import type { Evaluator } from '../../program/evaluate/evaluator';
import type { Call } from '../../program/extension';
import { hasDeadline, isCancellable } from '../../program/library/tasks';
import { taintOf, type Carrier, type Taint } from '../../program/taint';
import { Obj, type Collection, type Value } from '../../program/values';
import type { Span } from '../../report/span';
import type { ClientCall } from './acts';
import type { Client } from './client';

/** What a poll hands over. `lanes` is a map from each partition to its records; `lane` is one partition's records. */
export type Delivery = 'record' | 'batch' | 'lanes' | 'lane';

const collectionOf = (at: Span, carrier: Carrier, element: Value, traits: Partial<Collection>): Obj =>
  new Obj({ at, collection: { ...traits, carrier, element, added: new Map([[at, element]]) } });

function batchOf({ profile }: Client, at: Span, carrier: Carrier, record: Obj): Obj {
  const facet = (taint: Omit<Taint, 'carriers'>) => new Obj({ at, taint: { ...taint, carriers: [carrier] } });
  const call = ({ name, args }: Call): Value | undefined => {
    const lane = taintOf(args[0]);
    switch (profile.batchCalls?.[name]) {
      case 'partitions':
        return collectionOf(at, carrier, facet({ facet: 'lane' }), { isByLane: true });
      case 'records':
        return collectionOf(at, lane?.carriers[0] ?? carrier, record, { isOneLane: lane !== undefined });
      case 'nextOffsets':
        return collectionOf(at, carrier, facet({ facet: 'position', delta: 1 }), { isByLane: true });
      default:
        return undefined;
    }
  };
  return Object.assign(collectionOf(at, carrier, record, {}), { native: { call } });
}

/** Emits a poll, and gives what it hands over. */
export function poll(ev: Evaluator, made: ClientCall, gives: Delivery = 'record'): Obj {
  const { client, call } = made;
  const { at } = call;
  const carrier = ev.carrierAt(at, 'poll');
  ev.hasPolled = true;
  ev.act('poll', at, {
    ...made,
    carrier,
    isBatch: gives !== 'record',
    isCancellable: isCancellable(ev, call),
    hasDeadline: call.args.some(hasDeadline),
  });
  ev.recentWork = undefined;
  const type = { name: client.profile.types.record, args: client.blueprint.typeArgs };
  const record = new Obj({ at, type, taint: { carriers: [carrier], facet: 'whole', isItem: true } });
  if (gives === 'record') return record;
  if (gives === 'batch') return batchOf(client, at, carrier, record);
  const lane = collectionOf(at, carrier, record, { isOneLane: true });
  return gives === 'lane' ? lane : collectionOf(at, carrier, lane, { isByLane: true, isKeyed: true });
}

import type { Evaluator } from '../../engine/evaluate/evaluator';
import type { Call } from '../../engine/extension';
import { hasDeadline, isCancellable } from '../../engine/library/tasks';
import { taintOf, type AbstractLocation, type Taint } from '../../engine/taint';
import { Obj, type Collection, type Value } from '../../engine/values';
import type { Span } from '../../report/span';
import type { ClientCall } from './events';
import type { Client } from './client';

/** What a poll hands over. `partitions` is a map from each partition to its records; `partition` is one partition's records. */
export type Delivery = 'record' | 'batch' | 'partitions' | 'partition';

const collectionOf = (at: Span, location: AbstractLocation, element: Value, traits: Partial<Collection>): Obj =>
  new Obj({ at, collection: { ...traits, location, element, added: new Map([[at, element]]) } });

function batchOf({ profile }: Client, at: Span, location: AbstractLocation, record: Obj): Obj {
  const facet = (taint: Omit<Taint, 'locations'>) => new Obj({ at, taint: { ...taint, locations: [location] } });
  const call = ({ name, args }: Call): Value | undefined => {
    const partition = taintOf(args[0]);
    switch (profile.batchCalls?.[name]) {
      case 'partitions':
        return collectionOf(at, location, facet({ facet: 'partition' }), { isByPartition: true });
      case 'records':
        return collectionOf(at, partition?.locations[0] ?? location, record, {
          isOnePartition: partition !== undefined,
        });
      case 'nextOffsets':
        return collectionOf(at, location, facet({ facet: 'position', delta: 1 }), { isByPartition: true });
      default:
        return undefined;
    }
  };
  return Object.assign(collectionOf(at, location, record, {}), { native: { call } });
}

/** Emits a poll, and gives what it hands over. */
export function poll(ev: Evaluator, made: ClientCall, gives: Delivery = 'record'): Obj {
  const { client, call } = made;
  const { at } = call;
  const location = ev.locationAt(at, 'poll');
  ev.hasPolled = ev.hasConsumer = true;
  ev.emitEvent('poll', at, {
    ...made,
    location,
    isBatch: gives !== 'record',
    isCancellable: isCancellable(ev, call),
    hasDeadline: call.args.some(hasDeadline),
  });
  ev.recentWork = undefined;
  const type = { name: client.profile.types.record, args: client.origin.typeArgs };
  const record = new Obj({ at, type, taint: { locations: [location], facet: 'whole', isItem: true } });
  if (gives === 'record') return record;
  if (gives === 'batch') return batchOf(client, at, location, record);
  const partition = collectionOf(at, location, record, { isOnePartition: true });
  return gives === 'partition'
    ? partition
    : collectionOf(at, location, partition, { isByPartition: true, isKeyed: true });
}

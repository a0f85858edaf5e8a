import type { ClientCall } from '../../model/events';
import { errorOf, isSet, raiseIfSet } from '../../../models/go/errors';
import type { Evaluator } from '../../../engine/evaluate/evaluator';
import { negate } from '../../../engine/evaluate/operators';
import type { Call } from '../../../engine/extension';
import { iterate } from '../../../engine/library/iteration';
import { taintOf, type AbstractLocation } from '../../../engine/taint';
import { nothing, Obj, primitiveOf, test, type Collection, type Value } from '../../../engine/values';
import type { Span } from '../../../report/span';
import { pollOrFail } from './shared';
import { closuresIn, collectionIn } from '../../../engine/contents';

/** What a poll gives: records, by fetch, by topic and by partition. */

const listOf = (at: Span, location: AbstractLocation, element: Value, traits: Partial<Collection> = {}): Obj =>
  new Obj({ at, collection: { ...traits, location, element, added: new Map([[at, element]]) } });

/** For a call that returns the error of an earlier one. */
export const raising = (ev: Evaluator, error: Value, at: Span): Value => (raiseIfSet(ev, error, at), new Obj({ at }));

export function fetchesOf(ev: Evaluator, made: ClientCall): Obj {
  const { at } = made.call;
  let polled = new Obj({ at });
  const error = errorOf(
    ev,
    ev.capture(() => (polled = pollOrFail(ev, made, 'batch'))),
    at,
  );
  const record = collectionIn(polled)?.collection.element ?? nothing;

  /** All of the batch, or with `isOnePartition` one partition of it. */
  const viewOf = (location: AbstractLocation, isOnePartition: boolean): Obj => {
    const records = listOf(at, location, record, { isOnePartition });
    const eachPartition = (place: Span, body: (partition: Value) => void) => {
      const partitions = listOf(
        place,
        location,
        new Obj({ at, taint: { locations: [location], facet: 'partition' } }),
        {
          isByPartition: true,
        },
      );
      iterate(
        ev,
        partitions,
        place,
        (partition) => void body(viewOf(taintOf(partition)?.locations[0] ?? location, true)),
      );
    };
    const member = (name: string): Value | undefined => {
      if (name === 'Records') return records;
      if (name === 'FetchPartition') return view;
      if (name === 'Partitions')
        return new Obj({ at, native: { iterate: (body, _, place) => void eachPartition(place, body) } });
      if (name === 'Topics') return new Obj({ at, native: { iterate: (body) => void body(view) } });
      return new Obj({ at, taint: name === 'Partition' ? { locations: [location], facet: 'partition' } : undefined });
    };
    const call = ({ name, args, at: place }: Call): Value => {
      const [fn] = closuresIn(args);
      const run = (element: Value) => void (fn && ev.callBack(fn, [element], place));
      if (name === 'EachRecord') iterate(ev, records, place, run);
      else if (name === 'EachPartition') eachPartition(place, run);
      else if (name === 'EachTopic') run(view);
      else if (/^Record(?:s|sAll|Iter)$/.test(name)) return records;
      else if (name === 'NumRecords') return new Obj({ at: place, sizeOf: records });
      else if (name === 'Empty') return negate(test({ is: 'present', locations: [location] }));
      else if (name === 'IsClientClosed') return isSet(error);
      else if (name.startsWith('Err')) return name === 'Errors' ? new Obj({ at: place }) : raising(ev, error, place);
      return nothing;
    };
    const view: Obj = Object.assign(listOf(at, location, record, { isOnePartition }), {
      native: { member, call, iterate: (body: (fetch: Value) => void) => void body(view) },
    });
    return view;
  };
  // `PollRecords(ctx, 1)` cannot mix partitions.
  return viewOf(ev.locationAt(at, 'poll'), primitiveOf(made.call.args[1] ?? nothing) === 1);
}

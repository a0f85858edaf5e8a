import type { EventOf } from '../flow/flow';
import { objectsIn, objectsOf, type Value } from '../engine/values';
import { flatMap } from '../support/groups';
import { memoizeWeak } from '../support/memo';
import type { Evaluated } from './application';
import { ofKind } from './model/events';
import { Client } from './model/client';

/** A call into unseen code that gets hold of a client. */
export interface HandOver {
  readonly event: EventOf<'call'>;
  readonly client: Client;
  /** The client is a field of an object that holds a record too. */
  readonly isWrapped: boolean;
}

const wrappedIn = (value: Value) =>
  flatMap(objectsOf(value), (object) =>
    object.taint ? Array.from(object.knownFields, ([, cell]) => cell.read()) : [],
  );

/** In the order of the code. */
export const handOversIn = memoizeWeak(({ events }: Evaluated): readonly HandOver[] =>
  flatMap(ofKind(events, 'call'), (event) => {
    const { receiver, args, declared } = event.call;
    // A function that calls itself again does nothing with a client that its body does not show.
    if (declared?.body && event.callContext.chain.some(({ fn }) => fn === declared)) return [];
    const among = (values: readonly (Value | undefined)[], isWrapped: boolean) =>
      flatMap(values, (value) => Client.allIn(value)).map((client) => ({ event, client, isWrapped }));
    // `acme.run(consumer.commit, message)` is given one of its methods.
    const owners = objectsIn(args).flatMap(
      ({ parent, name = '' }) =>
        (Client.allIn(parent).some((client) => name in client.profile.calls.consumer) ? parent : undefined) ?? [],
    );
    return [...among([receiver, ...args, ...owners], false), ...among(flatMap(args, wrappedIn), true)];
  }),
);

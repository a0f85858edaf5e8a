import type { ActOf } from '../program/flow';
import { objectsIn, objectsOf, type Value } from '../program/values';
import { flatMap } from '../support/groups';
import { perObject } from '../support/memo';
import type { Evaluated } from './application';
import { ofKind } from './model/acts';
import { Client } from './model/client';

/** A call into unseen code that gets hold of a client. */
export interface HandOver {
  readonly act: ActOf<'call'>;
  readonly client: Client;
  /** The client is a field of an object that holds a record too. */
  readonly isWrapped: boolean;
}

const wrappedIn = (value: Value) =>
  flatMap(objectsOf(value), (object) =>
    object.taint ? Array.from(object.knownFields, ([, cell]) => cell.read()) : [],
  );

/** In the order of the code. */
export const handOversIn = perObject(({ acts }: Evaluated): readonly HandOver[] =>
  flatMap(ofKind(acts, 'call'), (act) => {
    const { receiver, args } = act.call;
    const among = (values: readonly (Value | undefined)[], isWrapped: boolean) =>
      flatMap(values, (value) => Client.allIn(value)).map((client) => ({ act, client, isWrapped }));
    // `acme.run(consumer.commit, message)` is given one of its methods.
    const owners = objectsIn(args).flatMap(
      ({ parent, name = '' }) =>
        (Client.allIn(parent).some((client) => name in client.profile.calls.consumer) ? parent : undefined) ?? [],
    );
    return [...among([receiver, ...args, ...owners], false), ...among(flatMap(args, wrappedIn), true)];
  }),
);

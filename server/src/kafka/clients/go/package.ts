import { Client } from '../../model/client';
import { adoptClient } from '../../model/open-client';
import { resultsIn } from '../../../frontends/go/types';
import type { Evaluator } from '../../../engine/evaluate/evaluator';
import { derived } from '../../../engine/evaluate/operators';
import type { Call, Extension } from '../../../engine/extension';
import type { Primitive } from '../../../ir/ir';
import { literal, Obj, objectsIn, type Value } from '../../../engine/values';
import type { ClientProfile } from '../profile';
import { rowOf } from '../../../support/rows';

/** What a Go client's package offers, and the objects that stand for its clients. */

/** The value that a constructor or a function of the client's package gives. */
export type PackageFunction = (ev: Evaluator, call: Call) => Value | undefined;

/** A conversion to one of the package's types keeps its value. */
export const conversion: PackageFunction = (_, { args }) => args[0];

/** Its package's functions and constants, under whatever name a file imports it. */
export function packageOf(
  profile: ClientProfile,
  functions: Readonly<Record<string, PackageFunction>>,
  constants: Readonly<Record<string, Primitive>> = {},
): Required<Pick<Extension, 'call' | 'member'>> {
  const isPackage = (object: Obj | undefined) => object?.path !== undefined && profile.namespaces.includes(object.path);
  const enumMembers = profile.settings.flatMap((spec) => spec.enum?.members.map(([name]) => name) ?? []);
  return {
    member(object, name, _, at) {
      if (!isPackage(object)) return undefined;
      const constant = enumMembers.includes(name) ? name : rowOf(constants, name);
      return constant === undefined ? undefined : literal(constant, at);
    },
    call(call, ev) {
      const { receiver, name, at, args } = call;
      if (receiver?.kind !== 'object') return undefined;
      if (isPackage(receiver))
        return (
          rowOf(functions, name)?.(ev, call) ?? Object.assign(derived(args, at), { name, module: receiver.module })
        );
      if (Client.allIn(receiver)[0]?.profile === profile) return new Obj({ at, name, parent: receiver });
      hideConfigs(profile, call, ev);
      return adoptInterface(profile, receiver, call)?.call(call, ev);
    },
  };
}

/** A function that cannot be seen, such as an option, may change the config that it is given. */
function hideConfigs({ types }: ClientProfile, { args, at, declared, isOfValue }: Call, ev: Evaluator): void {
  for (const object of (declared ?? isOfValue) ? objectsIn(args) : [])
    if (object.native && Object.hasOwn(types.configs, object.type?.name ?? '')) object.unseen ??= ev.quote(at);
}

/** An interface that repeats a client's own poll stands for that client. */
function adoptInterface(
  profile: ClientProfile,
  receiver: Obj,
  { declared, name, receiverAt, at }: Call,
): Client | undefined {
  const isPoll = rowOf(profile.calls.consumer, name)?.role === 'poll';
  const givesOwn = resultsIn(declared?.returns).some(
    ({ from }) => from !== undefined && profile.namespaces.includes(from),
  );
  return isPoll && givesOwn && !receiver.native
    ? adoptClient(receiver, { profile, side: 'consumer', at: receiverAt ?? at })
    : undefined;
}

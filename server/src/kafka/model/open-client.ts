import type { Evaluator } from '../../engine/evaluate/evaluator';
import type { TypeRef } from '../../ir/ir';
import { Obj, type Value } from '../../engine/values';
import { Client, type ClientOrigin } from './client';
import { startFromHandler } from './consumer-calls';
import { Settings } from './settings';

/** Builds a client from the config that it is given now. */
export function openClient(
  ev: Evaluator,
  plan: Omit<ClientOrigin, 'isBuilt'>,
  config: Value | Settings | undefined,
  type?: TypeRef,
): Obj {
  const { profile, at, configAt, side } = plan;
  const settings = config instanceof Settings ? config : new Settings(profile, config, ev.quote(configAt ?? at));
  const client = ev.frame.callContext.stable(
    at,
    `${profile.id} ${side}`,
    () => new Client({ ...plan, isBuilt: true }, settings),
  );
  client.settings = settings;
  const built = new Obj({ at, native: client, home: ev.region, type });
  ev.emitEvent('open', at, { client });
  startFromHandler(ev, client, built);
  return built;
}

/** Makes an unseen value a client, whose settings are unseen too. */
export function adoptClient(object: Obj, plan: Pick<ClientOrigin, 'profile' | 'side' | 'at'>): Client {
  const origin = { ...plan, isBuilt: false, typeArgs: object.type?.args ?? [], parts: {} };
  const hidden = `the code that builds ${object.unseen ?? `this ${plan.side}`}`;
  const client = new Client(origin, new Settings(plan.profile, undefined, hidden));
  object.native = client;
  return client;
}

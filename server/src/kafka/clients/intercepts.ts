import type { ClientCall } from '../model/events';
import type { ClientOrigin } from '../model/client';
import type { Evaluator } from '../../engine/evaluate/evaluator';
import type { Call } from '../../engine/extension';
import type { Value } from '../../engine/values';
import type { Span } from '../../report/span';
import type { ClientProfile, Side } from './profile';

/** Pieces for a profile's `intercept` and `extension`. */

type Intercept = (ev: Evaluator, made: ClientCall) => Value | undefined;

export const bySide =
  (onConsumer: Intercept, onProducer: Intercept): Intercept =>
  (ev, made) =>
    (made.client.origin.side === 'consumer' ? onConsumer : onProducer)(ev, made);

/** The plan of a client that is made without a builder. */
export function planOf(profile: ClientProfile, side: Side, at: Span, configAt?: Span): Omit<ClientOrigin, 'isBuilt'> {
  return { profile, side, at, configAt, typeArgs: [], parts: {} };
}

/** The call without its arguments, which may hold a whole handler. */
export function headOf(call: Call): Call {
  const end = (call.syntax[0]?.value.at.start ?? call.at.end + 1) - 1;
  return { ...call, at: { ...call.at, end } };
}

import type { ClientCall } from '../model/events';
import type { Evaluator } from '../../engine/evaluate/evaluator';
import type { Call } from '../../engine/extension';
import type { Value } from '../../engine/values';

/** Pieces for a profile's `intercept` and `extension`. */

type Intercept = (ev: Evaluator, made: ClientCall) => Value | undefined;

export const bySide =
  (onConsumer: Intercept, onProducer: Intercept): Intercept =>
  (ev, made) =>
    (made.client.origin.side === 'consumer' ? onConsumer : onProducer)(ev, made);

/** The call without its arguments, which may hold a whole handler. */
export function headOf(call: Call): Call {
  const end = (call.syntax[0]?.value.at.start ?? call.at.end + 1) - 1;
  return { ...call, at: { ...call.at, end } };
}

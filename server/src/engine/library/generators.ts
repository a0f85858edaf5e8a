import type { Evaluator } from '../evaluate/evaluator';
import type { Call } from '../extension';
import { derivedTaint, hasContent } from '../taint';
import { nothing, Obj, objectsOf, type Value } from '../values';

/** A client can be gone over too, but it has methods. */
export const isGenerator = (value: Value): boolean =>
  objectsOf(value).some(({ native }) => native?.iterate !== undefined && native.call === undefined);

/** A generator that is sent a record goes on from its last `yield`, which is not followed. */
export function resume(ev: Evaluator, call: Call): Value | undefined {
  const taint = derivedTaint(call.args);
  if (!isGenerator(call.receiver ?? nothing) || !hasContent(taint)) return undefined;
  ev.doubt(call.at, { reason: 'resumption', subject: call.name, call, taint });
  return new Obj({ at: call.at });
}

import { poolModels } from '../../../engine/concurrency/pools';
import { join, waitModels } from '../../../engine/concurrency/waits';
import type { Evaluator } from '../../../engine/evaluate/evaluator';
import type { Call } from '../../../engine/extension';
import { nothing, Obj, objectsOf, type Value } from '../../../engine/values';

/** `StructuredTaskScope`, whose policy decides whether `join` reports a failure. */

const SCOPE = 'StructuredTaskScope';

function scopeOf(ev: Evaluator, { at }: Call, joinThrows: boolean): Obj {
  const call = (made: Call): Value | undefined => {
    const { name } = made;
    if (name === 'fork') return poolModels.submits(ev, made, {});
    if (name === 'exception') return waitModels.waitsForFailure(ev, made);
    const raises = name.startsWith('join') ? joinThrows : /^(?:throwIfFailed|result)$/.test(name);
    join(ev, [...(scope.started ?? [])], raises ? 'wait' : 'outlast');
    return scope;
  };
  const scope: Obj = new Obj({ at, home: ev.region, native: { call } });
  return scope;
}

/** Up to Java 24 a scope is constructed, and only a further call throws. */
export const constructScope = ({ type, decl }: Obj, call: Call, ev: Evaluator): Obj | undefined =>
  !decl && (type?.name === SCOPE || type?.name === 'ShutdownOnFailure') ? scopeOf(ev, call, false) : undefined;

export function openScope(call: Call, ev: Evaluator): Obj | undefined {
  if (call.name !== 'open' || objectsOf(call.receiver)[0]?.path !== SCOPE) return undefined;
  const [joiner] = objectsOf(call.args[0] ?? nothing);
  return scopeOf(ev, call, joiner?.name !== 'awaitAll');
}

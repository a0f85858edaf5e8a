import type { Evaluator } from '../../engine/evaluate/evaluator';
import type { Call } from '../../engine/extension';
import { derivedTaint } from '../../engine/taint';
import { Obj, type Value } from '../../engine/values';
import type { Span } from '../../report/span';

/**
 * Guava's caches give what their loader makes, such as a pool's clients. Asked by a record, one stays a
 * look-up like any other.
 */
export function loadingCache(loader: Value | undefined, at: Span): Value | undefined {
  if (loader?.kind !== 'object' || !loader.decl?.bases.some(({ name }) => name === 'CacheLoader')) return undefined;
  const call = (made: Call, ev: Evaluator) =>
    /^get(?:Unchecked)?$/.test(made.name) && made.args.length === 1 && !derivedTaint(made.args)
      ? ev.callMember(loader, { ...made, name: 'load' })
      : undefined;
  return new Obj({ at, native: { call } });
}

import type { Evaluator } from '../../engine/evaluate/evaluator';
import type { Call } from '../../engine/extension';
import { isCancellable } from '../../engine/library/tasks';
import { hasContent, taintOf } from '../../engine/taint';
import { objectsOf } from '../../engine/values';
import type { Flow } from '../../flow/flow';

/** `db.Create(x).Error` and `cache.Set(x).Err()` learn only now how the work on the record ended. */
export function lateFailure(ev: Evaluator, call: Call): Flow {
  const taint = taintOf(call.receiver);
  if (!hasContent(taint) || !taint.isOutcome || call.name === 'Close') return [];
  const { name = call.name, inputs: args = [] } = objectsOf(call.receiver)[0] ?? {};
  const work = { call: { ...call, name }, taint, isCancellable: isCancellable(ev, { ...call, args }) };
  return ev.capture(() => void ev.emitEvent('call', call.at, work));
}

import type { Evaluator } from '../../engine/evaluate/evaluator';
import type { Call } from '../../engine/extension';
import { isCancellable } from '../../engine/library/tasks';
import { hasContent, taintOf } from '../../engine/taint';
import { objectsOf } from '../../engine/values';
import type { Flow, Step } from '../../flow/flow';
import type { Span } from '../../report/span';

/** The call at `at` was taken to have no error, so a shutdown would have ended the path there, before the code can ask. */
function outlastShutdown(ev: Evaluator, at: Span | undefined): void {
  const isWork = (step: Step) => step.op === 'event' && step.kind === 'call' && step.call.at === at;
  const attempt = ev.steps.findLast((step) => step.op === 'try' && step.body.some(isWork));
  const work = attempt?.op === 'try' && attempt.body.find(isWork);
  if (work) Object.assign(work, { isCancellable: false });
}

/** `db.Create(x).Error` and `cache.Set(x).Err()` learn only now how the work on the record ended. */
export function lateFailure(ev: Evaluator, call: Call): Flow {
  const taint = taintOf(call.receiver);
  if (!hasContent(taint) || !taint.isOutcome || call.name === 'Close') return [];
  const { name = call.name, inputs: args = [], at } = objectsOf(call.receiver)[0] ?? {};
  const work = { call: { ...call, name }, taint, isCancellable: isCancellable(ev, { ...call, args }) };
  if (work.isCancellable) outlastShutdown(ev, at);
  return ev.capture(() => void ev.emitEvent('call', call.at, work));
}

import type { Evaluator } from '../../engine/evaluate/evaluator';
import type { Value } from '../../engine/values';
import type { Span } from '../../report/span';

/** Shapes of flow that Go's models share. */

/** `run` says whether its path goes on, and so does this for any path. */
export const onlyIf = (ev: Evaluator, condition: Value, run: () => boolean): boolean =>
  ev.branch(condition, run, () => true);

/** Repeats a round until it takes the jump to the label that it is given. */
export function loopUntilLeft(ev: Evaluator, at: Span, round: (label: object) => void): void {
  const label = {};
  const { flow } = ev.maybe(() => round(label));
  ev.emit({ op: 'block', label, body: [{ op: 'loop', body: flow, at, callContext: ev.frame.callContext }] });
}

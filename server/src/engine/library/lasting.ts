import type { Span } from '../../report/span';
import type { Evaluator } from '../evaluate/evaluator';

/** Whether the code at `at` is in a loop, and meets the same thing in every round. What the loop makes is new in each pass. */
export function outlivesRound(ev: Evaluator, at: Span, thing: object): boolean {
  const met = ev.frame.callContext.stable(at, 'met in the first pass', () => new Set<object>());
  if (ev.isFirstPass) met.add(thing);
  return met.has(thing) && !ev.isFirstPass;
}

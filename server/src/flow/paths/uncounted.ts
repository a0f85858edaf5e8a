import { visitSteps, type Step, type StepOf } from '../flow';
import { memoizeWeak } from '../../support/memo';
import type { Slice } from './slice';
import { summaryOfStep } from './summary';

/** The tests that cannot be a count of attempts, whatever they compare. */

/** The head of a loop that polls counts records, and a loop that does nothing with a record attempts nothing. */
function mayCountAttempts({ isLoopHead }: StepOf<'branch'>, around: readonly Step[]): boolean {
  const loop = around.findLast((each) => each.op === 'loop');
  if (!loop) return true;
  const { events } = summaryOfStep(loop);
  return events.some(({ kind }) => kind !== 'wait') && !(isLoopHead && events.some(({ kind }) => kind === 'poll'));
}

export const uncountedIn = memoizeWeak(({ flow }: Slice): ReadonlySet<Step> => {
  const branches = new Set<Step>();
  visitSteps(flow, (step, around) => step.op === 'branch' && !mayCountAttempts(step, around) && branches.add(step));
  return branches;
});

import type { EventOf, Step } from '../../flow/flow';
import { memoizeWeakByKey } from '../../support/memo';
import { aftermathOf } from './aftermath';
import type { MachineContext } from './machine-context';
import { originsOf, sourcesOf } from './uses';

/** Whether only the head of a batch is written, as by `Save(batch.Take(n))`, while a move is for the whole of it. */
export const leavesRestUndone = memoizeWeakByKey((context: MachineContext, cut: EventOf<'hold'>): boolean => {
  const steps = [...context.around.keys()];
  const uncut = steps.filter(
    (step) => !(step.op === 'event' && step.kind === 'hold' && step.location === cut.location),
  );
  const writes = steps.filter(
    (step) => step.op === 'event' && step.kind !== 'hold' && aftermathOf(context).isWrite(step),
  );
  const origins = writes.map((step) => originsOf(uncut, sourcesOf(step)));
  const isForWhole = (step: Step) =>
    step.op === 'event' &&
    step.kind === 'move' &&
    (typeof step.to === 'string' || !originsOf(uncut, step.to.locations).has(cut.location));
  const { storesOnHandOver, autoCommit } = context.mechanics;
  return (
    origins.some((each) => each.has(cut.location)) &&
    !origins.some((each) => sourcesOf(cut).some((whole) => each.has(whole))) &&
    ((storesOnHandOver && autoCommit !== 'off') || steps.some(isForWhole))
  );
});

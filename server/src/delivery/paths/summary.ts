import { visitSteps, type Act, type Step } from '../../program/flow';
import type { Carrier } from '../../program/taint';
import { perObject } from '../../support/memo';
import { countKey } from './counts';
import type { Fact } from './knowledge';
import { carriersIn } from './lifetimes';

/** What a step holds, all the way down. */
export interface Summary {
  readonly acts: readonly Act[];
  /** Carriers that it reads but does not itself create. */
  readonly reads: readonly Carrier[];
  readonly assigns: ReadonlySet<Fact>;
  readonly cursors: readonly Carrier[];
  /** It jumps nowhere outside itself, adds to no outer collection, and joins only what it starts. */
  readonly isClosed: boolean;
}

export const summaryOfStep = perObject((step: Step): Summary => {
  const [acts, own, reads, assigns] = [[] as Act[], new Set<object>(), new Set<Carrier>(), new Set<Fact>()];
  const cursors: Carrier[] = [];
  let isClosed = true as boolean;
  visitSteps([step], (inner) => {
    if (inner.op === 'block') own.add(inner.label);
    if (inner.op === 'start') own.add(inner.id);
    if (inner.op === 'each') own.add(inner.cursor);
    if (inner.op === 'each') cursors.push(inner.cursor);
    if (inner.op === 'set') assigns.add(inner.cell).add(countKey(inner.cell));
    if (inner.op === 'act') acts.push(inner);
    const held = inner.op === 'act' && inner.kind === 'hold' ? inner : undefined;
    if (held?.isCreation) own.add(held.carrier);
    const reached = inner.op === 'jump' ? [inner.label] : inner.op === 'join' ? inner.ids : held ? [held.carrier] : [];
    isClosed &&= reached.every((each) => own.has(each));
    for (const carrier of carriersIn(inner)) if (!own.has(carrier)) reads.add(carrier);
  });
  return { acts, reads: [...reads], assigns, cursors, isClosed };
});

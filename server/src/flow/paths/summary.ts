import { visitSteps, type FlowEvent, type Flow, type Step } from '../flow';
import type { AbstractLocation } from '../../engine/taint';
import { memoizeWeak } from '../../support/memo';
import { countKey } from './counts';
import type { Fact } from './knowledge';
import { locationsIn } from './lifetimes';

/** What a step holds, all the way down. */
export interface Summary {
  readonly step: Step;
  readonly events: readonly FlowEvent[];
  /** Locations that it reads but does not itself create. */
  readonly reads: readonly AbstractLocation[];
  readonly assigns: ReadonlySet<Fact>;
  readonly cursors: readonly AbstractLocation[];
  /** It jumps nowhere outside itself, adds to no outer collection, and joins only what it starts. */
  readonly isClosed: boolean;
}

export const summaryOfStep = memoizeWeak((step: Step): Summary => {
  const [events, own, reads, assigns] = [
    [] as FlowEvent[],
    new Set<object>(),
    new Set<AbstractLocation>(),
    new Set<Fact>(),
  ];
  const cursors: AbstractLocation[] = [];
  let isClosed = true as boolean;
  visitSteps([step], (inner) => {
    if (inner.op === 'block') own.add(inner.label);
    if (inner.op === 'start') own.add(inner.id);
    if (inner.op === 'each') own.add(inner.cursor);
    if (inner.op === 'each') cursors.push(inner.cursor);
    if (inner.op === 'set') assigns.add(inner.cell).add(countKey(inner.cell));
    if (inner.op === 'event') events.push(inner);
    const held = inner.op === 'event' && inner.kind === 'hold' ? inner : undefined;
    if (held?.isCreation) own.add(held.location);
    const reached = inner.op === 'jump' ? [inner.label] : inner.op === 'join' ? inner.ids : held ? [held.location] : [];
    isClosed &&= reached.every((each) => own.has(each));
    for (const location of locationsIn(inner)) if (!own.has(location)) reads.add(location);
  });
  return { step, events, reads: [...reads], assigns, cursors, isClosed };
});

/** The workspace's own exception types that a flow throws. Only a type that is declared there has known bases. */
export const ownTypesThrownIn = memoizeWeak((flow: Flow): ReadonlySet<string | undefined> => {
  const types = new Set<string | undefined>();
  visitSteps(flow, (step) => step.op === 'throw' && step.types.length > 1 && types.add(step.types[0]));
  return types;
});

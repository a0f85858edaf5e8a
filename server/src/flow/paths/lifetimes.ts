import { Cell } from '../../engine/cells';
import { flowsIn, isRepeating, type Flow, type Step } from '../flow';
import type { AbstractLocation } from '../../engine/taint';
import { getOrInsert, once } from '../../support/memo';
import { factsIn } from './conditions';
import { countKey } from './counts';
import type { Fact } from './knowledge';

export function locationsIn(step: Step): readonly AbstractLocation[] {
  if (step.op === 'each') return step.over;
  if (step.op !== 'event') return [];
  if (step.kind === 'take') return [step.from];
  if (step.kind === 'hold') return [step.location, ...(step.from?.locations ?? [])];
  const taint = 'to' in step ? step.to : 'taint' in step ? step.taint : undefined;
  return typeof taint === 'object' ? taint.locations : [];
}

function mentionsIn(step: Step): readonly Fact[] {
  if (step.op === 'set') return [step.cell, countKey(step.cell)];
  if (step.op === 'each') return [...step.over, step.cursor];
  if (step.op === 'branch') return factsIn(step.test);
  return step.op === 'try' ? step.handlers.flatMap((handler) => factsIn(handler.filter)) : locationsIn(step);
}

interface Use {
  first: number;
  last: number;
  isReadFirst: boolean;
  isCreated: boolean;
  /** Where it is mentioned. A location is made anew at those that are negative. */
  readonly places: number[];
}

const MANY_STEPS = 12;

/** Until where in a flow each variable, test and location matters. Forgetting the rest keeps the paths few. */
export class Lifetimes {
  private readonly ends = new Map<Step, number>();
  private readonly large = new Set<Step>();
  private readonly uses = new Map<Fact, Use>();
  private position = 0;
  /** The use of every mention so far, in order. */
  private readonly mentioned: Use[] = [];

  constructor(flow: Flow) {
    for (const step of flow) this.visit(step);
  }

  private visit(step: Step): void {
    const [start, earlier] = [++this.position, this.mentioned.length];
    for (const flow of flowsIn(step)) for (const inner of flow) this.visit(inner);
    const isLoop = isRepeating(step);
    // The way back to a loop's head comes after its last step.
    if (isLoop) this.position++;
    const isCreated = step.op === 'event' && step.kind === 'hold' && step.isCreation === true;
    // A branch asks before its sides run; a loop over a collection, and a catch filter, also after.
    const end = step.op === 'branch' ? start : this.position;
    for (const fact of mentionsIn(step)) {
      const use = getOrInsert(this.uses, fact, () => ({
        first: start,
        last: 0,
        isCreated,
        isReadFirst: false,
        places: [],
      }));
      if (start <= use.first) use.isReadFirst = step.op === 'branch' && fact instanceof Cell;
      use.isCreated ||= step.op === 'each' && fact === step.cursor;
      use.first = Math.min(use.first, start);
      use.last = Math.max(use.last, end);
      use.places.push(isCreated || (step.op === 'each' && fact === step.cursor) ? -start : start);
      this.mentioned.push(use);
    }
    this.ends.set(step, this.position);
    if (this.position - start >= MANY_STEPS) this.large.add(step);
    // What comes into a loop from outside is needed again in its next round.
    for (const use of isLoop ? this.mentioned.slice(earlier) : []) {
      if (use.first < start || use.isReadFirst) use.last = this.position;
    }
  }

  isLarge(step: Step): boolean {
    return this.large.has(step);
  }

  isAskedAgain(fact: Fact): boolean {
    return (this.uses.get(fact)?.places.length ?? 0) > 1;
  }

  /** Whether the flow makes this location ahead of every use. */
  isCreated(location: AbstractLocation): boolean {
    return this.uses.get(location)?.isCreated ?? false;
  }

  beginsBefore(earlier: Fact, later: Fact): boolean {
    return (this.uses.get(earlier)?.first ?? 0) < (this.uses.get(later)?.first ?? 0);
  }

  /** Whether one of these steps ends while a location matters. It does not just before the flow makes it anew. */
  spansAny(location: AbstractLocation, steps: readonly Step[]): boolean {
    const { first = 0, last = 0, places = [] } = this.uses.get(location) ?? {};
    const sorted = once(() => places.toSorted((a, b) => Math.abs(a) - Math.abs(b)));
    return steps.some((step) => {
      const end = this.ends.get(step) ?? 0;
      return first < end && end <= last && (sorted().find((place) => Math.abs(place) >= end) ?? 0) >= 0;
    });
  }

  /** Tells the facts that matter no more after a step. */
  overAfter(step: Step): (fact: Fact) => boolean {
    const end = this.ends.get(step) ?? 0;
    return (fact) => (this.uses.get(fact)?.last ?? 0) <= end;
  }

  /** The same for locations, of which one that the flow does not create lives on. */
  droppedAfter(step: Step): (location: AbstractLocation) => boolean {
    const end = this.ends.get(step) ?? 0;
    return (location) => {
      const use = this.uses.get(location);
      return use !== undefined && use.isCreated && use.last <= end;
    };
  }
}

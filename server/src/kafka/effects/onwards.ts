import { joinedIn, type Flow, type Step, type StepOf } from '../../flow/flow';
import { isOp, type Site } from './sites';

/** What a thread can go on to do from some point. */
export interface Onwards {
  readonly steps: ReadonlySet<Step>;
  /** The loops around that point which can begin another round, innermost first. */
  readonly repeated: readonly Site<StepOf<'loop' | 'each'>>[];
  /** Where the thread was started, if nothing waits for it. Otherwise the way ends with the entry point. */
  readonly thread?: Site<StepOf<'start'>>;
}

/** How a flow can end: by running on, by a failure, or by a jump to a label. */
type Exits = Set<'next' | 'throw' | object>;

class Walk {
  readonly steps = new Set<Step>();

  through(flow: Flow): Exits {
    const exits: Exits = new Set(['next']);
    for (const step of flow) {
      if (!exits.delete('next')) break;
      this.steps.add(step);
      for (const exit of this.exitsOf(step)) exits.add(exit);
    }
    return exits;
  }

  throughAny(flows: readonly Flow[]): Exits {
    return new Set(flows.flatMap((flow) => [...this.through(flow)]));
  }

  /** How a step ends, once the part of it that was running has ended in these ways. */
  outOf(step: Step, exits: Exits): Exits {
    if (step.op === 'loop') exits.delete('next');
    if (step.op === 'block' && exits.delete(step.label)) exits.add('next');
    if (step.op === 'try') this.through(step.cleanup);
    return exits;
  }

  private exitsOf(step: Step): Exits {
    switch (step.op) {
      case 'jump':
        return new Set([step.label]);
      case 'throw':
        return new Set(['throw']);
      case 'event':
        return new Set(step.kind === 'stop' && step.how === 'exit' ? [] : ['next']);
      case 'branch':
        return this.throughAny([step.then, step.otherwise]);
      case 'either':
        return this.throughAny(step.options);
      case 'each':
        return this.throughAny([step.body, []]);
      case 'block':
      case 'loop':
        return this.outOf(step, this.through(step.body));
      case 'try':
        return this.outOf(step, this.throughAny([step.body, ...step.handlers.map(({ body }) => body)]));
      default:
        return new Set(['next']);
    }
  }
}

/** From the end of the step at `site`; or, with `instead`, from a flow that stands in its place. `whole` is its entry point's flow. */
export function onwardsFrom(site: Site, whole: Flow, instead: Flow = []): Onwards {
  const walk = new Walk();
  const repeated: Site<StepOf<'loop' | 'each'>>[] = [];
  let exits = walk.through(instead);
  for (let link: Site | undefined = site; link; link = link.parent) {
    const { arm, parent } = link;
    const goOn = (flows: readonly Flow[]) => walk.throughAny(flows).forEach((exit) => exits.add(exit));
    if (exits.delete('next')) goOn([arm.slice(arm.indexOf(link.step) + 1)]);
    if (!parent) break;
    const { step } = parent;
    if (isOp('start')(parent) && !joinedIn(whole).has(parent.step.id))
      return { steps: walk.steps, repeated, thread: parent };
    if (isOp('loop', 'each')(parent) && exits.has('next')) {
      repeated.push(parent);
      goOn([arm, []]);
    }
    if (step.op === 'try' && step.body === arm && exits.has('throw')) goOn(step.handlers.map(({ body }) => body));
    exits = walk.outOf(step, exits);
  }
  return { steps: walk.steps, repeated };
}

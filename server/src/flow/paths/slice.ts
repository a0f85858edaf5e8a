import { eventsIn, handlerAround, visitSteps, type FlowEvent, type Flow, type Step } from '../flow';
import type { AbstractLocation } from '../../engine/taint';
import type { Value } from '../../engine/values';
import { factsIn } from './conditions';
import type { Fact } from './knowledge';
import { locationsIn, Lifetimes } from './lifetimes';

/** A flow cut down to what one question needs. Events keep their identity; the steps around them are new. */
export interface Slice {
  readonly flow: Flow;
  readonly tested: ReadonlySet<Fact>;
  readonly lifetimes: Lifetimes;
  /** The assignments and returns inside catch clauses. */
  readonly failureSites: ReadonlySet<object>;
  readonly otherSites: ReadonlySet<object>;
}

/** Of the callees of one call, those that bear on the question. */
type Narrowing = (options: readonly Flow[]) => readonly Flow[];

function factsTestedIn(flow: Flow): Set<Fact> {
  const facts = new Set<Fact>();
  const add = (test: Value | undefined) => factsIn(test).forEach((fact) => facts.add(fact));
  visitSteps(flow, (step) => {
    if (step.op === 'branch') add(step.test);
    else if (step.op === 'try') for (const { filter } of step.handlers) add(filter);
  });
  return facts;
}

/** The steps that `keeps` accepts, without those that then do nothing but jump within themselves. */
function prune(
  flow: Flow,
  keeps: (step: Step) => boolean,
  read: ReadonlySet<AbstractLocation>,
  narrows: Narrowing,
): Flow {
  // How many steps without parts are kept so far, leaving out the jumps whose blocks have ended; and the other jumps.
  let effects = 0;
  const jumps = new Map<object, number>();
  const cut = (steps: Flow): Flow => {
    const left = [];
    for (const step of steps) {
      const before = effects;
      const rebuilt = keeps(step) ? rebuild(step) : undefined;
      if (rebuilt && effects > before) left.push(rebuilt);
    }
    return left;
  };
  const rebuild = (step: Step): Step => {
    switch (step.op) {
      case 'branch':
        return { ...step, then: cut(step.then), otherwise: cut(step.otherwise) };
      case 'either':
        return { ...step, options: narrows(step.options).map(cut) };
      case 'try': {
        const body = cut(step.body);
        const handlers =
          body.length > 0 ? step.handlers.map((handler) => ({ ...handler, body: cut(handler.body) })) : [];
        return { ...step, body, handlers, cleanup: cut(step.cleanup) };
      }
      case 'block': {
        const outerJumps = jumps.get(step.label) ?? 0;
        const body = cut(step.body);
        effects -= (jumps.get(step.label) ?? 0) - outerJumps;
        jumps.set(step.label, outerJumps);
        return { ...step, body };
      }
      case 'each':
        // A loop that only picks an element for later use still says which item that is.
        if (read.has(step.cursor)) effects++;
        return { ...step, body: cut(step.body) };
      case 'loop':
      case 'start':
        return { ...step, body: cut(step.body) };
      default:
        if (step.op === 'jump') jumps.set(step.label, (jumps.get(step.label) ?? 0) + 1);
        effects++;
        return step;
    }
  };
  return cut(flow);
}

export function sliceOf(
  flow: Flow,
  keepsEvent: (event: FlowEvent) => boolean,
  narrows: Narrowing = (all) => all,
): Slice {
  const read = new Set(eventsIn(flow).filter(keepsEvent).flatMap(locationsIn));
  const narrow = (wide: Flow) => {
    const tested = factsTestedIn(wide);
    return prune(
      wide,
      (step) => (step.op === 'set' ? tested.has(step.cell) : step.op !== 'event' || keepsEvent(step)),
      read,
      narrows,
    );
  };
  // Each pass drops tests, and with them the need for the assignments that fed them.
  const sliced = narrow(narrow(flow));
  const [failureSites, otherSites] = [new Set<object>(), new Set<object>()];
  visitSteps(sliced, (step, around) => {
    if (step.op === 'set') (handlerAround(step, around) ? failureSites : otherSites).add(step.site);
  });
  for (const site of otherSites) failureSites.delete(site);
  return { flow: sliced, failureSites, otherSites, tested: factsTestedIn(sliced), lifetimes: new Lifetimes(sliced) };
}

/** For each step, the steps around it, outermost first. */
export function surroundings(flow: Flow): Map<Step, readonly Step[]> {
  const found = new Map<Step, readonly Step[]>();
  visitSteps(flow, (step, around) => found.set(step, [...around]));
  return found;
}

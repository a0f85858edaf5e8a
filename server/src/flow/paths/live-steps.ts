import { flowsIn, visitSteps, type FlowEvent, type Flow, type Step } from '../flow';
import type { AbstractLocation } from '../../engine/taint';
import { factsIn } from './conditions';
import type { Fact } from './knowledge';
import { locationsIn } from './lifetimes';

/** Blocks whose end comes next, with no live step before it, innermost first. */
interface Ends {
  readonly label: object;
  readonly outer?: Ends;
}

const isAmong = (label: object, ends: Ends | undefined): boolean =>
  ends !== undefined && (ends.label === label || isAmong(label, ends.outer));

/**
 * Dead-code elimination for the explorer: which steps of a flow can change what a machine sees. An event is live unless
 * the machine ignores it, a jump if it passes over a live step, a test if it guards one, and an assignment if a live
 * test reads it. So nothing after the call is live here:
 *
 *     var result = store.Save(record);
 *     if (result.IsNew) return Created(); else return Ok();
 */
export class LiveSteps {
  private readonly live = new Map<Flow, Flow>();
  private readonly tested = new Set<Fact>();
  private readonly read = new Set<AbstractLocation>();
  private readonly passedOver = new Set<Fact>();

  constructor(
    flow: Flow,
    private readonly isIgnored: (event: FlowEvent) => boolean,
  ) {
    visitSteps(flow, (step) => {
      if (step.op !== 'event' || !isIgnored(step)) for (const location of locationsIn(step)) this.read.add(location);
    });
    // Marking goes backwards, so it is repeated only where a loop tests a variable ahead of an assignment to it.
    do {
      this.passedOver.clear();
      this.mark(flow, undefined);
    } while ([...this.passedOver].some((cell) => this.tested.has(cell)));
  }

  readonly of = (flow: Flow): Flow => this.live.get(flow) ?? flow;

  private mark(flow: Flow, ends: Ends | undefined): void {
    const live: Step[] = [];
    for (const step of flow.toReversed()) {
      const next = live.length === 0 ? ends : undefined;
      if (this.isDead(step, next)) continue;
      live.push(step);
      this.markWithin(step, next);
    }
    this.live.set(flow, live.reverse());
  }

  private markWithin(step: Step, ends: Ends | undefined): void {
    const tests =
      step.op === 'branch' ? [step.test] : step.op === 'try' ? step.handlers.map((each) => each.filter) : [];
    if (step.op === 'block') this.mark(step.body, { label: step.label, outer: ends });
    else if (step.op === 'branch' || step.op === 'either') for (const flow of flowsIn(step)) this.mark(flow, ends);
    else for (const flow of flowsIn(step).toReversed()) this.mark(flow, undefined);
    for (const test of tests) for (const fact of factsIn(test)) this.tested.add(fact);
  }

  private isDead(step: Step, ends: Ends | undefined): boolean {
    const areDead = (flow: Flow, after = ends) => flow.every((inner) => this.isDead(inner, after));
    switch (step.op) {
      case 'event':
        return this.isIgnored(step);
      case 'set':
        if (!this.tested.has(step.cell)) this.passedOver.add(step.cell);
        return !this.tested.has(step.cell);
      case 'jump':
        return isAmong(step.label, ends);
      case 'block':
        return areDead(step.body, { label: step.label, outer: ends });
      case 'each':
        return !this.read.has(step.cursor) && areDead(step.body);
      case 'try':
        return areDead(step.body) && areDead(step.cleanup);
      case 'branch':
      case 'either':
      case 'loop':
      case 'start':
        return flowsIn(step).every((flow) => areDead(flow));
      default:
        return false;
    }
  }
}

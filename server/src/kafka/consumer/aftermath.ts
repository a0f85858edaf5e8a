import { flowsIn, visitSteps, type FlowEvent, type Flow, type Handler, type Step, type StepOf } from '../../flow/flow';
import { hasContent, taintOf } from '../../engine/taint';
import { purposeOf } from '../../engine/verbs';
import { getOrInsert, memoizeWeak, memoizeWeakByKey, once } from '../../support/memo';
import type { Span } from '../../report/span';
import { factsIn } from '../../flow/paths/conditions';
import type { Fact } from '../../flow/paths/knowledge';
import { summaryOfStep } from '../../flow/paths/summary';
import { ingredientsOf } from './record-parts';
import type { MachineContext } from './machine-context';

/**
 * What a caught failure changes in a flow: which steps run or are left out because of it (their control dependence),
 * and whether any of those is a write. A failure that leaves out no write has only picked a fallback value.
 */

type Around = MachineContext['around'];

export const stepsIn = memoizeWeak((flow: Flow): readonly Step[] => {
  const steps: Step[] = [];
  visitSteps(flow, (step) => steps.push(step));
  return steps;
});

const labelsIn = (steps: readonly Step[]) => new Set(steps.flatMap((step) => (step.op === 'block' ? step.label : [])));

/** The labels outside a flow to which it jumps. */
export const exitsOf = memoizeWeak((flow: Flow): readonly object[] => {
  const own = labelsIn(stepsIn(flow));
  return stepsIn(flow).flatMap((step) => (step.op === 'jump' && !own.has(step.label) ? step.label : []));
});

function resultsUsedBy(step: Step): (Span | undefined)[] {
  if (step.op !== 'event' || (step.kind !== 'call' && step.kind !== 'send')) return [];
  // `response.EnsureSuccessStatusCode()` only looks at the result.
  if (!step.call.args.some((arg) => hasContent(taintOf(arg)))) return [];
  return [...ingredientsOf(step)].flatMap(({ at, inputs }) => (inputs && at !== step.call.at ? [at] : []));
}

interface Dependence {
  readonly facts: Set<Fact>;
  readonly steps: Set<Step>;
}

export class Aftermath {
  private readonly steps: readonly Step[];
  private readonly tries = new Map<Handler, StepOf<'try'>>();
  private readonly questions = new Map<FlowEvent, boolean>();
  private readonly dependences = new Map<Handler, Dependence>();
  private readonly holders = new Map<Handler, ReadonlySet<Step>>();
  private readonly skips = new Map<Flow, boolean>();
  private readonly fallbacks = new Map<Handler, boolean>();
  /** The calls whose results other work is given. */
  private readonly usedResults = once(() => new Set(this.steps.flatMap(resultsUsedBy)));

  constructor(
    private readonly around: Around,
    private readonly logsAreWork: boolean,
  ) {
    this.steps = [...around.keys()];
    for (const step of this.steps) if (step.op === 'try') for (const each of step.handlers) this.tries.set(each, step);
  }

  tryOf(handler: Handler | undefined): StepOf<'try'> | undefined {
    return handler && this.tries.get(handler);
  }

  /** A look-up or a computation: its name says so, or it says nothing and other work is given the result. */
  isQuestion(event: FlowEvent): boolean {
    const call = event.kind === 'call' || event.kind === 'fail' ? event.call : undefined;
    if (!call || (event.kind === 'call' && event.finishes)) return false;
    return getOrInsert(this.questions, event, () => {
      const purpose = purposeOf(call);
      if (purpose) return purpose === 'reads' || purpose === 'converts';
      return this.usedResults().has(call.at);
    });
  }

  isWrite(step: Step): boolean {
    if (step.op !== 'event') return false;
    if (step.kind === 'hold') return step.isExplicit === true && !step.isKeyed && hasContent(step.from);
    if (step.kind === 'parse' || (step.kind === 'log' && !this.logsAreWork)) return false;
    return 'taint' in step && hasContent(step.taint) && !this.isQuestion(step);
  }

  /** The `try` only asks, and its handler goes on with the work. */
  fallsBack(handler: Handler): boolean {
    return getOrInsert(this.fallbacks, handler, () => {
      const attempt = this.tryOf(handler);
      return (
        attempt !== undefined &&
        !this.writes(stepsIn(attempt.body)) &&
        !this.writes(this.bypassedBy(handler.body, attempt)) &&
        this.writes(this.steps)
      );
    });
  }

  /** Whether a side of a branch leaves out a write: one that the other side has in its place, or one that it jumps past. */
  skipsWrite(branch: StepOf<'branch'>, holds: boolean): boolean {
    const [taken, other] = holds ? [branch.then, branch.otherwise] : [branch.otherwise, branch.then];
    return getOrInsert(this.skips, taken, () => {
      if (this.writes(stepsIn(taken))) return false;
      return this.writes(stepsIn(other)) || this.writes(this.bypassedBy(taken, branch));
    });
  }

  /** Whether the code tests the answer of which `event` is a part, and one side then leaves out a write. */
  skipsWriteByAnswer(event: FlowEvent): boolean {
    const answering = this.around.get(event)?.findLast(({ op }) => op === 'branch');
    const facts = new Set(answering && summaryOfStep(answering).assigns);
    // `if (!slots.Wait(100)) continue;` ahead of the poll has no record in hand yet.
    const fetches = (step: Step) => step.op === 'event' && (step.kind === 'poll' || step.kind === 'take');
    const decided = (branch: Step) =>
      flowsIn(branch).flatMap((flow) => [...stepsIn(flow), ...this.bypassedBy(flow, branch)]);
    return this.steps.some(
      (step) =>
        step.op === 'branch' &&
        !step.isLoopHead &&
        factsIn(step.test).some((fact) => facts.has(fact)) &&
        (this.skipsWrite(step, true) || this.skipsWrite(step, false)) &&
        !decided(step).some(fetches),
    );
  }

  /** Whether the test reads what the failure has decided. */
  asksAbout({ test }: StepOf<'branch'>, handler: Handler | undefined): boolean {
    const facts = handler && this.dependenceOn(handler).facts;
    return facts !== undefined && factsIn(test).some((fact) => facts.has(fact));
  }

  /** Whether the test is on a call's result, and the last call before it is in the handler's `try`. */
  asksResultOf(branch: StepOf<'branch'>, handler: Handler | undefined): boolean {
    const attempt = this.tryOf(handler);
    if (!attempt || !taintOf(branch.test)?.isOutcome) return false;
    const isCall = (step: Step) => step.op === 'event' && step.kind === 'call';
    const last = this.steps.slice(0, this.steps.indexOf(branch)).findLast(isCall);
    return last !== undefined && stepsIn(attempt.body).includes(last);
  }

  /** Whether the failure has a say in whether a step runs. */
  decides(handler: Handler | undefined, step: Step): boolean {
    return handler !== undefined && this.dependenceOn(handler).steps.has(step);
  }

  /** The same for a step, or any step within it. */
  decidesWithin(handler: Handler | undefined, step: Step): boolean {
    const holding = (each: Handler) => {
      const { steps } = this.dependenceOn(each);
      return new Set([...steps, ...new Set([...steps].flatMap((inner) => this.outerSteps(inner, steps)))]);
    };
    return handler !== undefined && getOrInsert(this.holders, handler, holding).has(step);
  }

  private outerSteps(step: Step, among: ReadonlySet<Step>): readonly Step[] {
    const around = this.around.get(step) ?? [];
    const parent = around.at(-1);
    return parent && among.has(parent) ? [] : around;
  }

  /** `try { save(order); return; } catch { … }` gets to the code after it only by a failure. */
  followsOnlyFailure(handler: Handler | undefined, step: Step): boolean {
    const attempt = this.tryOf(handler);
    return attempt?.body.at(-1)?.op === 'jump' && this.bypassedBy(attempt.body.slice(-1), attempt).includes(step);
  }

  /** Those on a failure's own way, such as dead letters, are not the record's work. */
  private writes(steps: readonly Step[]): boolean {
    const [first] = steps;
    const depth = (first && this.around.get(first)?.length) ?? 0;
    const isInHandler = (step: Step) =>
      (this.around.get(step) ?? []).some(
        (outer, place, all) =>
          place >= depth &&
          outer.op === 'try' &&
          outer.handlers.some(({ body }) => body.includes(all[place + 1] ?? step)),
      );
    return steps.some((step) => this.isWrite(step) && !isInHandler(step));
  }

  /** The steps after `owner` that the jumps out of one of its flows pass over. */
  private bypassedBy(flow: Flow, owner: Step): Step[] {
    const labels = exitsOf(flow);
    const chain = [...(this.around.get(owner) ?? []), owner];
    const outermost = chain.findIndex((step) => step.op === 'block' && labels.includes(step.label));
    if (outermost < 0) return [];
    return chain.slice(outermost, -1).flatMap((outer, place) => {
      const inner = chain[outermost + place + 1] ?? owner;
      const siblings = flowsIn(outer).find((each) => each.includes(inner)) ?? [];
      return stepsIn(siblings.slice(siblings.indexOf(inner) + 1));
    });
  }

  private dependenceOn(handler: Handler): Dependence {
    return getOrInsert(this.dependences, handler, () => {
      const found: Dependence = { facts: new Set(), steps: new Set() };
      const attempt = this.tryOf(handler);
      if (!attempt) return found;
      const add = (owner: Step) => {
        const flows = flowsIn(owner);
        for (const step of flows.flatMap((flow) => [...stepsIn(flow), ...this.bypassedBy(flow, owner)])) {
          found.steps.add(step);
          if (step.op === 'set') for (const fact of summaryOfStep(step).assigns) found.facts.add(fact);
        }
      };
      add(attempt);
      // The head of a retry loop stands before the `try`, so the flow is gone through twice.
      const asked = new Set<Step>();
      for (const step of [...this.steps, ...this.steps]) {
        const isAsking = step.op === 'branch' && factsIn(step.test).some((fact) => found.facts.has(fact));
        if (isAsking && !asked.has(step)) add((asked.add(step), step));
      }
      return found;
    });
  }
}

const aftermaths = memoizeWeakByKey((around: Around, logsAreWork: boolean) => new Aftermath(around, logsAreWork));

export const aftermathOf = ({ around, standsIn }: MachineContext): Aftermath => aftermaths(around, standsIn);

import { canSucceed, flowsIn, type FlowEvent, type Flow, type Step, type StepOf } from '../../../flow/flow';
import { hasContent, taintOf, type AbstractLocation } from '../../taint';

/**
 * A flow is plain if, seen from outside, it is no more than a call out of the workspace: it parses or works on what it
 * is given, and finishes or throws. It swallows no failure of that work, leaves nothing running, empties no collection but
 * its own, and uses no client.
 */
export interface PlainFlow {
  /** One of each sort. */
  readonly events: readonly (FlowEvent & { readonly kind: 'call' | 'log' | 'parse' | 'doubt' | 'hold' })[];
  /** The locations of its arguments, and those that it makes from them. */
  readonly own: ReadonlySet<AbstractLocation>;
  /** One for each type that it may throw, and whether a test of the record leads there. */
  readonly throws: readonly { readonly step: StepOf<'throw'>; readonly isOfRecord: boolean }[];
}

interface Context {
  /** A catch clause further out ends without throwing. */
  readonly isSwallowed: boolean;
  readonly isInHandler: boolean;
  readonly isGuardedByRecord: boolean;
}

/** Undefined unless the flow is plain. `given` are the locations of its arguments. */
export function plainFlowOf(whole: Flow, given: readonly AbstractLocation[]): PlainFlow | undefined {
  const events = new Map<string, PlainFlow['events'][number]>();
  const throws = new Map<string, PlainFlow['throws'][number]>();
  const own = new Set<AbstractLocation>();
  const started = new Set<object>();
  const areOwn = (locations: readonly AbstractLocation[] = []) =>
    locations.every((each) => own.has(each) || given.includes(each));

  const isPlainEvent = (event: FlowEvent, { isSwallowed, isInHandler }: Context): boolean => {
    switch (event.kind) {
      case 'hold':
        if (event.isCreation) own.add(event.location);
        if (own.has(event.location)) return !event.isQueue && areOwn(event.from?.locations);
        events.set(`hold ${event.location.id} ${event.from?.facet}`, event);
        return !event.replaces && !event.isQueue && !isInHandler && !given.includes(event.location);
      case 'take':
        return own.add(event.location).has(event.from);
      case 'call':
      case 'doubt':
      case 'log':
      case 'parse': {
        const isWork = hasContent(event.taint) && (event.kind === 'call' || event.kind === 'doubt');
        if (isWork && (isSwallowed || isInHandler)) return false;
        if (event.kind === 'call' ? event.finishes : event.kind === 'doubt' && typeof event.waitsFor === 'object')
          return false;
        const outer = event.taint?.locations.flatMap((each) => (areOwn([each]) ? [] : each.id)) ?? [];
        const sort = `${event.kind} ${event.taint?.facet} ${outer.join()} ${'isCancellable' in event && event.isCancellable}`;
        if (!events.has(sort) && !(event.kind === 'parse' && isSwallowed)) events.set(sort, event);
        return true;
      }
      default:
        return event.kind === 'note';
    }
  };

  const isPlainStep = (step: Step, next: Step | undefined, context: Context): boolean => {
    switch (step.op) {
      case 'event':
        return isPlainEvent(step, context);
      case 'throw': {
        const sort = `${step.types[0]} ${context.isGuardedByRecord}`;
        if (!context.isSwallowed && !throws.has(sort))
          throws.set(sort, { step, isOfRecord: context.isGuardedByRecord });
        return true;
      }
      case 'branch': {
        const inner = { ...context, isGuardedByRecord: taintOf(step.test) !== undefined };
        return isPlain(step.then, inner) && isPlain(step.otherwise, inner);
      }
      case 'try':
        return (
          isPlain(step.body, {
            ...context,
            isSwallowed: context.isSwallowed || step.handlers.some(({ body }) => canSucceed(body)),
          }) &&
          step.handlers.every(({ body }) => isPlain(body, { ...context, isInHandler: true })) &&
          isPlain(step.cleanup, context)
        );
      case 'each':
        return areOwn(step.over) && (own.add(step.cursor), isPlain(step.body, context));
      case 'start':
        started.add(step.id);
        return next?.op === 'join' && next.how === 'wait' && next.ids.includes(step.id) && isPlain(step.body, context);
      case 'join':
        return step.ids.every((id) => started.has(id));
      case 'block':
      case 'either':
      case 'loop':
        return flowsIn(step).every((flow) => isPlain(flow, context));
      default:
        return step.op === 'set' || step.op === 'jump';
    }
  };

  const isPlain = (flow: Flow, context: Context): boolean =>
    flow.every((step, place) => isPlainStep(step, flow[place + 1], context));

  const isPlainWhole = isPlain(whole, { isSwallowed: false, isInHandler: false, isGuardedByRecord: false });
  return isPlainWhole && canSucceed(whole)
    ? { own: new Set([...own, ...given]), events: [...events.values()], throws: [...throws.values()] }
    : undefined;
}

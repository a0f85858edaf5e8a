import { eventsIn, joins, type Flow, type FlowEvent, type Step, type StepOf } from '../../flow/flow';
import { sliceOf, surroundings } from '../../flow/paths/slice';
import type { Loop } from './loops';
import type { Sliced } from './slicing';

/**
 * In `queue.add(() => handle(record))` the loss does not depend on what `handle` goes on to do. Where its paths are too
 * many to reach the commit, a task that nothing waits for is cut down to the first work that it was seen to do.
 * Undefined where the loop has no such task.
 */
export function abridged({ slice, polls }: Loop, work: ReadonlySet<FlowEvent>): Sliced | undefined {
  const isOfPoll = (event: FlowEvent) =>
    work.has(event) && event.kind === 'call' && polls.some(({ location }) => event.taint?.locations.includes(location));
  const firstWorkOf = (task: StepOf<'start'>) => {
    const events = eventsIn(task.body);
    const talksToLoop = events.some(({ kind }) => kind === 'poll' || kind === 'move' || kind === 'seek');
    return talksToLoop || task.isQueued || joins(slice.flow, task) ? undefined : events.find(isOfPoll);
  };
  let isCut = false as boolean;
  const cut = (flow: Flow): Flow =>
    flow.map((step): Step => {
      const first = step.op === 'start' && firstWorkOf(step);
      if (step.op === 'start' && first) return ((isCut = true), { ...step, body: [first] });
      if (step.op === 'branch') return { ...step, then: cut(step.then), otherwise: cut(step.otherwise) };
      if (step.op === 'either') return { ...step, options: step.options.map(cut) };
      return 'body' in step ? { ...step, body: cut(step.body) } : step;
    });
  const flow = cut(slice.flow);
  if (!isCut) return undefined;
  const short = sliceOf(flow, () => true);
  return { slice: short, around: surroundings(short.flow) };
}

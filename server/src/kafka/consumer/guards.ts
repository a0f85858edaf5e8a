import { nothing, optionsOf, primitiveOf, test } from '../../engine/values';
import { flowsIn, type Flow, type Step, type StepOf } from '../../flow/flow';
import { factsIn } from '../../flow/paths/conditions';
import { summaryOfStep } from '../../flow/paths/summary';
import { lastName, nodesIn } from '../../ir/walk';
import { contains } from '../../report/span';
import { stepsIn } from './aftermath';
import { countsIn } from './racing-reads';
import { threadOf, type Located } from './uses';

/** `if (!draining) drain();`: a thread that is only started, or only goes on, by a variable that it sets itself. */
export interface Guard {
  /** How many of the thread it lets run at once. */
  readonly allows: 'one' | 'several' | 'unseen';
  /** The thread's body, and its later runs where those are known. */
  readonly flow: Flow;
}

type Start = StepOf<'start'>;

/** Larger than any pool that code spells out, and smaller than what stands for an unseen limit. */
const MAX_SEEN_LIMIT = 100_000;

/** `if (active < 4) drain();`, where `active` starts at 0, and `drain` adds 1 before it does anything else. */
function countedBy(branch: StepOf<'branch'>, thread: Start, inner: Step): Guard | undefined {
  const limit = branch.test.kind === 'test' ? branch.test.condition : undefined;
  if (limit?.is !== 'spent' || !branch.then.includes(inner) || limit.from > 0 || limit.to > MAX_SEEN_LIMIT)
    return undefined;
  const { counter } = limit;
  const constants = optionsOf(counter.readAny() ?? nothing).flatMap((value) => primitiveOf(value) ?? []);
  const isCounting = (step: Step) => step.op === 'set' && step.cell === counter;
  const first = stepsIn(thread.body).find((step) => isCounting(step) || step.op === 'event' || step.op === 'join');
  if (first?.op !== 'set' || first.isReset || first.amount !== 1 || constants.some((each) => each !== 0))
    return undefined;
  if (limit.to > 0) return { allows: 'several', flow: thread.body };
  // A run that gives its place back after a failure is followed by one that takes the next record.
  const [label, { at, callContext }] = [{}, thread];
  const isFree = test({ ...limit, from: 0 });
  const again: Step = { op: 'branch', test: isFree, then: [], otherwise: [{ op: 'jump', label, at }] };
  // A failure that leaves the thread may end the process, or only this run.
  const doubt = { op: 'event', kind: 'doubt', at, callContext, reason: 'outcome', subject: thread.name } as const;
  const body: Flow = [{ ...doubt, waitsFor: 'anything' }];
  const dropped = { at, headAt: at, callContext, types: [], body, isImplicit: true };
  const run: Step = { op: 'try', body: thread.body, handlers: [dropped], cleanup: [] };
  const runs: Step = { op: 'loop', body: [run, again], at, callContext };
  const start: Step = { op: 'set', cell: counter, site: label, isReset: true, amount: 0 };
  return { allows: 'one', flow: [start, { op: 'block', label, body: [runs] }] };
}

/** `if (!draining) drain();`, where `drain` lowers the flag again as it ends. Evaluation sees only that value, so the flow has no test. */
function isBehindOwnFlag({ id: { fn }, callContext, at }: Start): boolean {
  const [own, starter] = [nodesIn(fn?.body?.()), nodesIn(callContext.fn?.body?.())];
  const isRaised = (name: string | undefined) =>
    own.some(
      (node) =>
        node.kind === 'assign' &&
        node.value.kind === 'literal' &&
        node.value.value === true &&
        lastName(node.target) === name,
    );
  const tests = [...starter.filter((node) => contains(node.at, at)), ...own].flatMap((node) =>
    node.kind === 'if' ? nodesIn(node.test) : [],
  );
  return tests.some((node) => lastName(node) !== undefined && isRaised(lastName(node)));
}

export function guardOf(take: Located<Step>): Guard | undefined {
  const thread = threadOf(take);
  if (!('op' in thread)) return undefined;
  const place = take.around.indexOf(thread);
  const inside = take.around.slice(place);
  const loop = inside.findIndex(({ op }) => op === 'loop');
  const ahead = inside.slice(0, loop).flatMap(flowsIn).flat();
  const isOwn = (step: Step): step is StepOf<'branch'> =>
    step.op === 'branch' && factsIn(step.test).some((fact) => summaryOfStep(thread).assigns.has(fact));
  const tests = [...take.around.slice(0, place), ...ahead].filter(isOwn);
  const counting = tests.filter((each) => factsIn(each.test).some((fact) => countsIn(thread).has(fact)));
  const [only, other] = counting;
  if (tests.length === 0) return isBehindOwnFlag(thread) ? { allows: 'unseen', flow: thread.body } : undefined;
  if (!only) return { allows: 'one', flow: thread.body };
  const inner = !other && take.around.includes(only) ? take.around[take.around.indexOf(only) + 1] : undefined;
  return (inner && countedBy(only, thread, inner)) ?? { allows: 'unseen', flow: thread.body };
}

import { isOnFailurePath, visitSteps, type StepOf } from '../../flow/flow';
import { lastName, nodesIn } from '../../ir/walk';
import { hasContent } from '../../engine/taint';
import type { Value } from '../../engine/values';
import { getOrInsert, memoizeWeak } from '../../support/memo';
import { factsIn } from '../../flow/paths/conditions';
import type { Fact, Knowledge } from '../../flow/paths/knowledge';
import { summaryOfStep } from '../../flow/paths/summary';
import type { RecordState } from './record-state';
import type { MachineContext } from './machine-context';

/**
 * A path runs a task's body where the task starts, so it knows what the task assigns before the code can. A test of
 * such a variable, such as `if (errors.Count > 0)` ahead of the wait, may see the value from before.
 */

type Start = StepOf<'start'>;

interface Write {
  /** The task's work is over by then. */
  isLast: boolean;
  readonly isOnFailure: boolean;
}

/** For each variable that a task assigns, its assignments. */
const writesOf = memoizeWeak(({ body }: Start): ReadonlyMap<Fact, ReadonlyMap<unknown, Write>> => {
  const writes = new Map<Fact, Map<unknown, Write>>();
  visitSteps(body, (step, around) => {
    if (step.op === 'set')
      getOrInsert(writes, step.cell, () => new Map()).set(step.site, {
        isLast: true,
        isOnFailure: isOnFailurePath(step, around),
      });
    if (step.op !== 'event' || (step.kind !== 'call' && step.kind !== 'send') || !hasContent(step.taint)) return;
    for (const sites of writes.values()) for (const write of sites.values()) write.isLast = false;
  });
  return writes;
});

/** `setTimeout(() => (isDone = true), 5000)`: a callback that is no part of the task sets the same flag. */
function hasOtherWriter(task: Start, fact: Fact): boolean {
  const own = writesOf(task).get(fact) ?? new Map<unknown, Write>();
  const callbacks = nodesIn(task.callContext.fn?.body?.()).filter(({ kind }) => kind === 'function');
  const assignments = callbacks.flatMap(nodesIn).filter((node) => node.kind === 'assign');
  const names = assignments.filter((node) => own.has(node)).map(({ target }) => lastName(target));
  return assignments.some((node) => !own.has(node) && names.includes(lastName(node.target)));
}

/** The variables that a task counts up or down. */
export const countsIn = memoizeWeak(({ body }: Start): ReadonlySet<Fact> => {
  const counters = new Set<Fact>();
  visitSteps(body, (step) => step.op === 'set' && !step.isReset && counters.add(step.cell));
  return counters;
});

/** Where the timer has won `await Promise.race([task, timer])`, a test of the result reads nothing of the task's. */
function factsRead(value: Value, knows: Knowledge): readonly Fact[] {
  if (value.kind === 'test' && value.condition.is === 'not') return factsRead(value.condition.of, knows);
  const gate = value.kind === 'choice' ? value.gate : undefined;
  const chosen = value.kind === 'choice' && gate && value.options.find(({ site }) => site === knows.get(gate));
  return chosen ? [gate, ...factsRead(chosen.value, knows)] : factsIn(value);
}

export interface RacingRead {
  readonly task: Start;
  /** `ended`: seeing the new value means that the task is done. `counted`: the test may be a wait made by hand. */
  readonly tells: 'ended' | 'counted' | 'nothing';
}

export function racingReadAt(
  { around }: MachineContext,
  step: StepOf<'branch'>,
  knows: Knowledge,
  { running, pendingFailure }: RecordState,
): RacingRead | undefined {
  // A model's own bookkeeping, such as which results a list of tasks will hold, is read by no code yet.
  if ([...step.then, ...step.otherwise].every((each) => each.op === 'set' && !each.assignedAt)) return undefined;
  const facts = factsRead(step.test, knows);
  const outer = around.get(step) ?? [];
  for (const task of running) {
    if (task.op !== 'start' || outer.includes(task)) continue;
    const waits =
      step.isLoopHead === true ||
      summaryOfStep(step).events.some(({ kind }) => kind === 'wait' || kind === 'signal') ||
      around.get(task)?.includes(step);
    if (waits && facts.some((fact) => countsIn(task).has(fact))) return { task, tells: 'counted' };
    for (const fact of facts) {
      const write = countsIn(task).has(fact) ? undefined : writesOf(task).get(fact)?.get(knows.get(fact));
      if (!write) continue;
      // One flag for the tasks of a whole batch, or a value from an earlier round, may be another record's.
      const isShared = around.get(task)?.some((each) => each.op === 'each' && !outer.includes(each));
      const isOwn = !isShared && (!pendingFailure || write.isOnFailure) && !hasOtherWriter(task, fact);
      return { task, tells: write.isLast && isOwn ? 'ended' : 'nothing' };
    }
  }
  return undefined;
}

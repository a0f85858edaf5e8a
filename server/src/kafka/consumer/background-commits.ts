import { Cell } from '../../engine/cells';
import type { EntryFlow } from '../../engine/entries';
import { eventsIn, isRepeating, mapSteps, visitSteps, type Flow, type Step } from '../../flow/flow';
import { taintOf } from '../../engine/taint';
import { memoizeWeak } from '../../support/memo';
import type { Move } from '../model/events';
import { isWork } from '../model/events';
import type { Client } from '../model/client';
import { factsIn } from '../../flow/paths/conditions';

/**
 * A timer that commits what the loop leaves for it can fire as soon as that is there. So the commit is judged at the
 * assignment of its variable, or at the store.
 */

function variableOf({ call }: Move) {
  const [given] = call.args;
  return given?.kind === 'choice' && given.gate ? given : undefined;
}

/** The repeated commits of an entry flow that does no work, and that waits for nothing but their variable. */
const repeatedCommitsIn = memoizeWeak(({ flow, fn }: EntryFlow): Move[] => {
  const commits: Move[] = [];
  if (fn) return commits;
  visitSteps(flow, (step, around) => {
    if (step.op !== 'event' || step.kind !== 'move' || !around.some(isRepeating)) return;
    const asked = around.flatMap((each) => (each.op === 'branch' ? factsIn(each.test) : []));
    if (asked.every((fact) => !(fact instanceof Cell) || fact === variableOf(step)?.gate)) commits.push(step);
  });
  const works = () => eventsIn(flow).some((event) => event.kind === 'poll' || isWork(event));
  return commits.length === 0 || works() ? [] : commits;
});

export const timerCommitsIn = (entryFlow: EntryFlow, client: Client): Move[] =>
  repeatedCommitsIn(entryFlow).filter((commit) => commit.client === client);

function commitsAfter(step: Step, commit: Move): Move[] {
  if (step.op === 'event')
    return step.kind === 'move' && step.how === 'store' && step.client === commit.client && commit.to === 'stored'
      ? [{ ...commit, isLate: true }]
      : [];
  const variable = variableOf(commit);
  if (step.op !== 'set' || step.cell !== variable?.gate) return [];
  const to = taintOf(variable.options.find(({ site }) => site === step.site)?.value);
  return to
    ? [
        {
          ...commit,
          isLate: true,
          to,
          at: step.assignedAt ?? commit.at,
          callContext: step.assignedIn ?? commit.callContext,
        },
      ]
    : [];
}

/** The flow of `entryFlow`, with the commits that timers and background tasks make for it. */
export function withBackgroundCommits(entryFlow: EntryFlow, entryFlows: readonly EntryFlow[], client: Client): Flow {
  const commits = entryFlows.flatMap((other) => (other === entryFlow ? [] : timerCommitsIn(other, client)));
  if (commits.length === 0) return entryFlow.flow;
  return mapSteps(entryFlow.flow, (step) => [step, ...commits.flatMap((commit) => commitsAfter(step, commit))]);
}

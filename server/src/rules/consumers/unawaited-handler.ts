import { isSend, type HazardOf } from '../../delivery/consumer/hazards';
import { passingName, stepName } from '../../delivery/consumer/verdict';
import { joins, type StepOf } from '../../program/flow';
import type { Intent } from '../../program/intent';
import { spanKey } from '../../report/span';
import { fix, type ConsumerFacts } from '../facts';
import type { Rule } from '../rule';
import { handsOver, lossSeverity, restartsAfter, step } from '../wording';

/** A Kafka send has a rule of its own. */
export const isOutput = ({ running }: HazardOf<'running'>): boolean => isSend(running);

export function waitingFor({ id, at, how, isQueued }: StepOf<'start'>): Intent[] | undefined {
  const { isUntyped, fallibleResults } = id;
  const wait: Intent = { to: 'wait', at: id.droppedAt ?? at, isUntyped, fallibleResults };
  // A worker's round is no call to wait for, and how long to wait is the user's to decide.
  if (isQueued === true || id.isWaitedForInVain) return undefined;
  // Library code drops the task of a function that it is given, out of the user's reach.
  if (id.fn && !id.fn.name && !id.droppedAt) return undefined;
  if (how !== 'detached' || id.isPlainCall) return [wait];
  return id.fn && [{ to: 'makeWaitable', at: id.fn.at }, wait];
}

export const unawaitedHandler: Rule<ConsumerFacts> = {
  id: 'unawaited-handler',
  severity: 'error',
  summary: 'The offset can move while the work for its record is still running.',
  remedy: 'Wait for the work, then move the offset.',
  *check(facts) {
    const { consumer } = facts;
    const sends = consumer.hazardsOf('running').filter(isOutput);
    for (const { running, passing } of consumer.hazardsOf('running').filter((hazard) => !isOutput(hazard))) {
      // What follows on from a send that nothing waits for has that same cause.
      if (
        running.op === 'start' &&
        sends.some((send) => send.running.op === 'start' && joins(running.body, send.running))
      )
        continue;
      const [work, mover] = [stepName(running), passingName(passing)];
      const isStarted = running.op === 'start';
      const at = (isStarted ? running.id.droppedAt : undefined) ?? running.at;
      yield {
        at,
        cause: isStarted ? running.id.fn && spanKey(running.id.fn.at) : 'put aside',
        severity: lossSeverity(consumer),
        message: isStarted
          ? `Nothing waits for ${work}, so ${mover} can move the offset while it runs and a crash loses the record; wait for it first.`
          : `${'call' in running && running.call ? work : 'This'} only puts the record aside, so ${mover} moves the offset before its work is done and a crash loses it; move the offset after that work.`,
        trace: [
          step(consumer.poll, 'the record is handed over here'),
          step(passing, 'the offset moves here, without waiting'),
        ],
        timeline: [
          handsOver(consumer),
          isStarted ? `${work} starts, and the loop goes on.` : `${work} leaves it waiting in memory.`,
          `${mover} moves the offset to 42.`,
          `The process stops, or the work fails. ${restartsAfter}`,
        ],
        fixes:
          isStarted && !running.isQueued && !running.id.isWaitedForInVain
            ? fix(facts, `Wait for ${work} before the offset moves`, waitingFor(running))
            : [],
      };
    }
  },
};

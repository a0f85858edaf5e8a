import { isSend, type HazardOf } from '../../kafka/consumer/hazards';
import { passingName, stepName } from '../../kafka/consumer/verdict';
import { repeatsBefore } from '../../kafka/consumer/work-names';
import { isRepeating, joins, type StepOf } from '../../flow/flow';
import { nodesHolding } from '../../ir/parents';
import type { Fix } from '../../report/finding';
import { spanKey } from '../../report/span';
import { fix, forJudgement, type ConsumerFacts } from '../facts';
import { committingByHand } from '../fixes/after-work';
import { endsLoopQuietly, isCostlyWait, precedesRecovery } from '../fixes/judgement';
import { annotatedStartOf, canBeWaitedFor, runningInPlace, waitingAllTheWay, waitingFor } from '../fixes/waiting';
import type { Rule } from '../rule';
import { handsOver, lossSeverity, restartsAfter, step } from '../wording';
import { takingOverOffsets } from './auto-offset-store';

/** A Kafka send has a rule of its own. */
export const isOutput = ({ running }: HazardOf<'running'>): boolean => isSend(running);

/** The first way of waiting that can be printed. */
function waitingFixes(facts: ConsumerFacts, start: StepOf<'start'>): Fix[] {
  const also = committingByHand(facts) ?? [];
  const waiting = `Wait for ${stepName(start)} before the offset moves`;
  const ways = [
    [waiting, waitingFor(start)],
    ['Run the work on the consumer’s own thread', runningInPlace(facts, start)],
    [waiting, waitingAllTheWay(facts, start)],
  ] as const;
  const ending = `${also.length > 0 ? ', and commit by hand' : ''}${repeatsBefore(facts, start)}`;
  return ways.flatMap(([title, intents]) => fix(facts, title + ending, intents, also)).slice(0, 1);
}

/** A wait would let the task's failure end the loop, while a timer that no fix can turn off still passes the record. */
function onlyStopsConsumer(facts: ConsumerFacts, start: StepOf<'start'>): boolean {
  const { loop, poll, run } = facts.consumer;
  const around = loop.around.get(start) ?? [];
  const inLoop = around.slice(
    around.findLastIndex((outer) => isRepeating(outer) && loop.around.get(poll)?.includes(outer)) + 1,
  );
  const isCaughtInLoop = inLoop.some((outer) => outer.op === 'try' && outer.handlers.length > 0);
  return run.commitsOnHandOver && !poll.listener && !isCaughtInLoop && takingOverOffsets(facts, true).length === 0;
}

/** `@Async("imports")` names a pool that was set up for this work. */
const hasOwnPool = (start: StepOf<'start'>): boolean =>
  annotatedStartOf(start)?.annotations?.some(({ name, args }) => name === 'Async' && args.length > 0) ?? false;

/** A wait for each job of `queue.add(() => …)` would leave all but one of the pool's workers idle. */
const isJobOfPool = ({ at, callContext }: StepOf<'start'>): boolean =>
  nodesHolding(callContext.fn, at).some(
    (node) =>
      node.kind === 'call' &&
      spanKey(node.at) === spanKey(at) &&
      node.callee.kind === 'member' &&
      /^(?:add|submit|execute)$/.test(node.callee.name) &&
      node.args.some(({ value }) => value.kind === 'function'),
  );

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
      const started = isStarted ? (running.id.fn ?? annotatedStartOf(running)) : undefined;
      yield {
        at,
        cause: isStarted ? started && spanKey(started.at) : 'put aside',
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
          isStarted && canBeWaitedFor(running)
            ? forJudgement(
                isCostlyWait(facts, running) ||
                  hasOwnPool(running) ||
                  isJobOfPool(running) ||
                  endsLoopQuietly(facts, running) ||
                  precedesRecovery(facts, running) ||
                  onlyStopsConsumer(facts, running),
                waitingFixes(facts, running),
              )
            : [],
      };
    }
  },
};

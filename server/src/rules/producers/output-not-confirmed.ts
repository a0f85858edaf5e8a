import type { Consumer } from '../../kafka/consumer/consumer';
import type { HazardOf } from '../../kafka/consumer/hazards';
import { passingName, stepName } from '../../kafka/consumer/verdict';
import { repeatsBefore } from '../../kafka/consumer/work-names';
import { eventsIn } from '../../flow/flow';
import { isOutput } from '../consumers/unawaited-handler';
import { fix, forJudgement, type ConsumerFacts } from '../facts';
import { endsLoopQuietly, isCostlyWait, precedesRecovery } from '../fixes/judgement';
import { waitingFor } from '../fixes/waiting';
import type { Rule } from '../rule';
import { handsOver, restartsAfter, step } from '../wording';
import { confirming, signalsDelivery } from './sends';

export const unconfirmedOutputsOf = (consumer: Consumer): HazardOf<'running'>[] =>
  consumer.hazardsOf('running').filter(isOutput);

export const outputNotConfirmed: Rule<ConsumerFacts> = {
  id: 'output-not-confirmed',
  severity: 'warning',
  summary: 'An input offset moves before the broker has confirmed the output.',
  remedy: 'Wait for the confirmation, then move the offset.',
  *check(facts) {
    const { consumer } = facts;
    for (const { running, passing } of unconfirmedOutputsOf(consumer)) {
      const send = running.op === 'event' && running.kind === 'send' ? running : undefined;
      if (send && signalsDelivery(send)) continue;
      const [sender, mover] = [stepName(running), passingName(passing)];
      const started = running.op === 'start' ? running : undefined;
      // A framework sends a handler's result, so the code has no call to wait for.
      const isReply = eventsIn([running]).some((event) => event.kind === 'send' && event.call.isImplicit);
      const cause = isReply
        ? 'Nothing waits for the reply'
        : send
          ? `${sender} only queues the output`
          : `Nothing waits for ${sender}`;
      const remedy = isReply
        ? 'run the listener in a Kafka transaction, or send from the listener and wait'
        : 'wait for the delivery first';
      const fixes = send
        ? confirming(facts, send)
        : fix(facts, 'Wait for the delivery', started && waitingFor(started));
      // A poll's outputs go out in a few requests now, and would take one round trip each.
      const endsBatching = consumer.loop.around
        .get(running)
        ?.some(
          (each) =>
            each.op === 'each' &&
            each.isOverItems &&
            each.callContext === consumer.poll.callContext &&
            !consumer.handler,
        );
      const isCostly = endsBatching === true || isCostlyWait(facts, running);
      yield {
        at: started?.id.droppedAt ?? running.at,
        message: `${cause}, so ${mover} moves the offset before the broker has it and a crash loses it; ${remedy}.`,
        trace: [
          step(consumer.poll, 'the input is handed over here'),
          step(passing, 'its offset moves here, without waiting'),
        ],
        timeline: [
          handsOver(consumer),
          `${sender} puts its output in the producer’s queue.`,
          `${mover} moves the offset to 42.`,
          `The process stops, or the delivery fails. ${restartsAfter}`,
        ],
        fixes: forJudgement(isCostly || endsLoopQuietly(facts, running) || precedesRecovery(facts, running), fixes).map(
          (each) => ({
            ...each,
            title: each.title + repeatsBefore(facts, running),
          }),
        ),
      };
    }
  },
};

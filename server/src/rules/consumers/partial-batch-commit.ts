import type { Consumer } from '../../kafka/consumer/consumer';
import { stepName } from '../../kafka/consumer/verdict';
import { ofKind, type Move } from '../../kafka/model/events';
import type { FlowEvent } from '../../flow/flow';
import type { Intent } from '../../report/intent';
import type { AbstractLocation } from '../../engine/taint';
import { safeFix, type ConsumerFacts } from '../facts';
import type { Rule } from '../rule';
import { step } from '../wording';

function committingEachPartition({ consumer, application }: ConsumerFacts, move: Move): Intent | undefined {
  const [argument] = move.call.syntax;
  const picked = argument?.value.kind === 'call' ? argument.value.callee : argument?.value;
  const filled = [...consumer.run.seen.workedBuffers].find(
    (hold) => hold.callContext === move.callContext && hold.from?.isItem,
  );
  const isRecord = typeof move.to === 'object' && move.to.isItem;
  const batchAt =
    isRecord && (picked?.kind === 'member' || picked?.kind === 'index') ? picked.target.at : filled?.call?.receiverAt;
  const { receiverAt } = move.call;
  if (!batchAt || !receiverAt || move.how !== 'commit') return undefined;
  return {
    to: 'replace',
    at: move.at,
    text: consumer.client.profile.phrases.commitEach(application.text(receiverAt), application.text(batchAt)),
  };
}

/** It names only a record that a finished loop over several partitions has left in a variable. */
function namesLeftover({ loop: { events, around } }: Consumer, move: Move): boolean {
  const locations = typeof move.to === 'object' ? move.to.locations : [];
  const isLeftover = (event: FlowEvent, from: readonly AbstractLocation[]) => {
    const picking = [...around.keys()].find((step) => step.op === 'each' && from.includes(step.cursor));
    const finished = picking ? [...(around.get(picking) ?? []), picking] : [];
    return finished.some(
      (step) =>
        step.op === 'each' &&
        (step === picking ? step.isMixed : step.isByPartition) &&
        !around.get(event)?.includes(step),
    );
  };
  const fills = ofKind(events, 'hold').filter(({ location, from }) => from && locations.includes(location));
  return fills.length > 0
    ? fills.every((hold) => isLeftover(hold, hold.from?.locations ?? []))
    : isLeftover(move, locations);
}

export const partialBatchCommit: Rule<ConsumerFacts> = {
  id: 'partial-batch-commit',
  severity: 'warning',
  summary: 'A batch from several partitions is committed through one of its records.',
  remedy: 'Commit the last record of each partition.',
  *check(facts) {
    const { consumer } = facts;
    const assignments = ofKind(consumer.calls, 'assign');
    if (assignments.length > 0 && assignments.every((assign) => assign.isOnePartition)) return;
    const { partialMoves, workedBuffers } = consumer.run.seen;
    const isCovered = consumer.moves.some((move) => move.to === 'stored') && consumer.run.mechanics.storesOnHandOver;
    if (isCovered || consumer.run.commitsOnHandOver) return;
    // Where something else commits too, one record's offset may only be a step on the way.
    const leftovers = consumer.moves.every((move) => namesLeftover(consumer, move)) ? consumer.moves : [];
    for (const move of new Set([...partialMoves, ...leftovers])) {
      if (consumer.hazardsOf('early').some(({ passing }) => passing === move)) continue;
      yield {
        at: move.at,
        message: `${stepName(move)} moves only this record's partition, so the rest of the batch is handled again after a restart; commit each partition.`,
        trace: [...workedBuffers].map((hold) => step(hold, 'records of any partition join the batch here')),
        timeline: [
          'The batch holds records of partitions 0 and 1.',
          `${stepName(move)} gets a record of partition 1.`,
          'After a restart or a rebalance, partition 0 is read again from its old offset.',
        ],
        fixes: safeFix(facts, 'Commit the last record of each partition', committingEachPartition(facts, move)),
      };
    }
  },
};

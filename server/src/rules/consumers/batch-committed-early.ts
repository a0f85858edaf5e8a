import { leavesResolvedBatch } from '../../kafka/consumer/hazards';
import { headOf, passingName, stepName } from '../../kafka/consumer/verdict';
import { mainWork } from '../../kafka/consumer/work-names';
import type { Move } from '../../kafka/model/events';
import type { Intent } from '../../report/intent';
import { safeFix, type ConsumerFacts } from '../facts';
import { elementAt } from '../fixes/record-names';
import { setSetting } from '../fixes/set-setting';
import { isCalledElsewhere } from '../fixes/sharing';
import type { Rule } from '../rule';
import { AUTO_STORE, lossSeverity, settingName, settingSteps, step } from '../wording';

/** Commits the element of the loop that the move stands in, if that is a record and its work comes first. */
function committingOwnRecord(facts: ConsumerFacts, move: Move): Intent | undefined {
  const { consumer, application } = facts;
  const { around, events } = consumer.loop;
  const loop = around.get(move)?.findLast((each) => each.op === 'each');
  const record = loop?.isOverItems ? elementAt(loop, move.callContext) : undefined;
  const isLast = consumer.work.every(
    (work) => !loop || !around.get(work)?.includes(loop) || events.indexOf(work) < events.indexOf(move),
  );
  const { receiverAt } = move.call;
  const { phrases } = consumer.client.profile;
  if (!record || !receiverAt || !isLast || phrases.commitCoversPoll || move.how === 'transaction') return undefined;
  const text = phrases[move.how]?.(application.text(receiverAt), record);
  return text === undefined ? undefined : { to: 'replaceStatement', at: move.at, lines: [text] };
}

function movingAfterLoop(facts: ConsumerFacts, move: Move): Intent[] | undefined {
  const { loop, poll, run, client, annotatedListener } = facts.consumer;
  const loops = (loop.around.get(move) ?? []).filter((each) => each.op === 'each');
  const own = loops.find(({ callContext }) => callContext === move.callContext);
  if (run.seen.workedBuffers.size > 0) return undefined;
  if (own) return [{ to: 'move', at: move.at, after: own.at }];

  // The commit is in a helper that the loop calls for each record, so the loop's function gets one of its own.
  const [outer] = loops.filter((each) => !loop.around.get(poll)?.includes(each));
  const { receiverAt } = poll.call;
  const { phrases } = client.profile;
  const line = annotatedListener
    ? outer?.callContext.fn === annotatedListener && phrases.acknowledge?.(annotatedListener.params)
    : outer?.callContext === poll.callContext &&
      receiverAt &&
      phrases.commitBatch?.(facts.application.text(receiverAt));
  const { fn } = move.callContext;
  if (!outer || !line || !fn || isCalledElsewhere(facts, fn)) return undefined;
  return [
    { to: 'remove', at: move.at },
    { to: 'insertAfter', at: outer.at, lines: [line] },
  ];
}

export const batchCommittedEarly: Rule<ConsumerFacts> = {
  id: 'batch-committed-early',
  severity: 'error',
  summary: 'A commit inside the loop over a batch covers the whole batch.',
  remedy: 'Commit after the loop, or commit only the record in hand.',
  *check(facts) {
    const { consumer, application } = facts;
    for (const { pendingFailure, passing } of consumer.hazardsOf('skipped').filter(leavesResolvedBatch)) {
      const name = settingName(consumer.client, AUTO_STORE);
      const storesEach = consumer.moves.some(({ how, call }) => how === 'store' && !call.isImplicit);
      yield {
        at: headOf(application, pendingFailure.source.at),
        severity: lossSeverity(consumer),
        message: `When this loop is left early, ${passingName(passing)} still marks the whole batch as done, so the rest of it is lost; turn ${name} off and mark each record after its work.`,
        trace: [
          ...settingSteps(consumer.client, AUTO_STORE),
          step(passing, 'the whole batch is marked when the handler returns'),
        ],
        timeline: [
          'The batch holds records 41 to 50.',
          'The loop is left after 41, and the handler returns.',
          `${passingName(passing)} moves the offset to 51, so 42 to 50 are never handled.`,
        ],
        fixes: safeFix(
          facts,
          `Turn ${name} off, so that only finished records count`,
          storesEach ? setSetting(facts, consumer.client, AUTO_STORE, false) : undefined,
        ),
      };
    }
    for (const { passing, work } of consumer.hazardsOf('early').filter((hazard) => hazard.isForBatch)) {
      const [mover, handler] = [stepName(passing), mainWork(facts, consumer.work)?.name ?? stepName(work)];
      yield {
        at: passing.at,
        severity: lossSeverity(consumer),
        message: `${mover} covers the whole batch, also records that ${handler} has not reached, so a crash loses them; commit after the loop, or only this record.`,
        trace: [
          step(consumer.poll, 'this has already moved past the whole batch'),
          step(work, 'later records still have to come here'),
        ],
        timeline: [
          'The batch holds records 41 to 50.',
          `${handler} finishes 41, and ${mover} moves the offset to 51.`,
          'The process stops, so 42 to 50 are never handled.',
        ],
        fixes: [
          ...safeFix(facts, 'Commit only this record', committingOwnRecord(facts, passing)),
          ...safeFix(facts, `Move ${mover} after the loop`, movingAfterLoop(facts, passing)),
        ],
      };
    }
  },
};

import { stepName } from '../../kafka/consumer/verdict';
import { mainWork } from '../../kafka/consumer/work-names';
import { effectsOf } from '../../kafka/effects';
import type { Move } from '../../kafka/model/events';
import { sideBySide, type FlowEvent } from '../../flow/flow';
import type { Intent } from '../../report/intent';
import { fix, safeFix, type ConsumerFacts } from '../facts';
import { moveAfterWork } from '../fixes/after-work';
import { declaration } from '../fixes/declare-mode';
import type { Rule } from '../rule';
import { handsOver, lossSeverity, restartsAfter, step } from '../wording';

/** Moves the statement that makes `move` to after the last work, in the function that leads to both. */
export function movingAfterWork({ consumer }: ConsumerFacts, move: Move, work: FlowEvent): Intent | undefined {
  const last =
    consumer.loop.events.findLast((event) => event === work || consumer.run.seen.workAfter.get(move)?.has(event)) ??
    work;
  const [at, after] = sideBySide(move, last);
  const carriesPoll = sideBySide(consumer.poll, last)[0] === at;
  const doesWork = consumer.work.some((event) => event !== last && sideBySide(event, last)[0] === at);
  return carriesPoll || doesWork ? undefined : { to: 'move', at, after };
}

/** Swaps a poll that commits for one that does not, and commits after the work unless the code already does. */
function pollingOnly(facts: ConsumerFacts, { at, call }: Move): Intent[] | undefined {
  const { client, moves } = facts.consumer;
  const name = client.profile.phrases.pollWithoutCommit;
  const start = at.start + facts.application.text(at).lastIndexOf(`${call.name}(`);
  const commit = moves.some((move) => !move.isByPoll) ? [] : moveAfterWork(facts, 'commit');
  return name && commit
    ? [{ to: 'replace', at: { ...at, start, end: start + call.name.length }, text: name }, ...commit]
    : undefined;
}

export const commitBeforeHandler: Rule<ConsumerFacts> = {
  id: 'commit-before-handler',
  severity: 'warning',
  summary: 'A store, commit or acknowledgement comes before the work.',
  remedy: 'Move it after the work, or declare the loop at-most-once.',
  *check(facts) {
    const { consumer } = facts;
    for (const { passing, work } of consumer.hazardsOf('early').filter((hazard) => !hazard.isForBatch)) {
      const later = consumer.work.filter(
        (event) => event === work || consumer.run.seen.workAfter.get(passing)?.has(event),
      );
      const main = mainWork(facts, later) ?? { name: stepName(work), at: work.at };
      const [mover, handler] = [stepName(passing), main.name];
      // The commit may come first on purpose, so that a mail or a charge never happens twice.
      const repeating = effectsOf(consumer, facts.application).find(
        ({ event, idempotency }) => idempotency === 'repeats' && later.includes(event),
      );
      const [moving, caveat] = repeating ? [fix, `; ${repeating.event.call.name} can now repeat`] : [safeFix, ''];
      const reader = consumer.client.profile.phrases.pollWithoutCommit;

      yield {
        at: sideBySide(passing, work)[0],
        severity: lossSeverity(consumer),
        message: `${mover} moves the offset before ${handler} has run, so a crash in between loses the record; ${passing.isByPoll ? `read with ${reader}, and commit` : 'move it'} after the work.`,
        trace: [step(passing, 'the offset moves here'), step(main, 'the work only comes here')],
        timeline: [
          handsOver(consumer),
          `${mover} moves the offset to 42.`,
          `The process stops before ${handler} has finished.`,
          restartsAfter,
        ],
        fixes: [
          ...(passing.isByPoll
            ? fix(facts, `Read with ${reader}, and commit after the work${caveat}`, pollingOnly(facts, passing))
            : moving(facts, `Move ${mover} after the work${caveat}`, movingAfterWork(facts, passing, work))),
          ...(facts.declared ? [] : declaration(facts, consumer, 'at-most-once')),
        ],
      };
    }
  },
};

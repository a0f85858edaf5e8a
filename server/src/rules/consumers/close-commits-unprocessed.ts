import { headOf, stepName } from '../../kafka/consumer/verdict';
import { mainWork } from '../../kafka/consumer/work-names';
import { capitalised } from '../../support/casing';
import { fix, type ConsumerFacts } from '../facts';
import { moveAfterWork } from '../fixes/after-work';
import { setSetting } from '../fixes/set-setting';
import type { Rule } from '../rule';
import { AUTO_COMMIT, lossSeverity, settingName, settingSteps, step } from '../wording';

export const closeCommitsUnprocessed: Rule<ConsumerFacts> = {
  id: 'close-commits-unprocessed',
  severity: 'warning',
  summary: 'A failure reaches the consumer’s close, which commits the records that were not handled.',
  remedy: 'Turn automatic commits off, and commit after the batch.',
  *check(facts) {
    const { consumer, application } = facts;
    const { client, moves } = consumer;
    const hazard = consumer
      .hazardsOf('skipped')
      .find(({ passing, pendingFailure }) => passing.kind === 'close' && !pendingFailure.abortedBy);
    if (!hazard) return;
    const { passing, pendingFailure } = hazard;
    const name = settingName(client, AUTO_COMMIT);
    const work = mainWork(facts, consumer.work)?.name ?? stepName(pendingFailure.source);
    const cause = pendingFailure.class === 'abandoned' ? 'the loop leaves a batch early' : `${work} fails`;
    const commits = moves.some((move) => !move.isInRebalance);
    const remedy = commits ? `turn ${name} off` : `turn ${name} off and commit after the work`;
    yield {
      at: headOf(application, passing.at),
      severity: lossSeverity(consumer),
      message: `When ${cause}, closing the consumer commits all that was handed over, so what was not handled is lost; ${remedy}.`,
      trace: [
        ...settingSteps(client, AUTO_COMMIT),
        step(pendingFailure.source, 'the work can stop here'),
        step(passing, 'this commits the position'),
      ],
      timeline: [
        `${stepName(consumer.poll)} hands over records 41 to 50, and moves the position to 51.`,
        `At 41, ${cause}.`,
        'The consumer is closed, which commits 51.',
        'It starts again at 51, so 41 to 50 are never handled.',
      ],
      fixes: fix(
        facts,
        capitalised(remedy),
        setSetting(facts, client, AUTO_COMMIT, false),
        commits ? [] : moveAfterWork(facts, 'commit'),
      ),
    };
  },
};

import { headOf } from '../../kafka/consumer/verdict';
import type { Site } from '../../kafka/effects/sites';
import type { Send } from '../../kafka/model/events';
import { abandonmentOf, hasListener, isCaughtWithin, isInConsumer, sendSitesOf } from '../../kafka/producer/deliveries';
import { producersOf, type Producer } from '../../kafka/producer/producer';
import { spanKey } from '../../report/span';
import { distinctBy } from '../../support/groups';
import { forJudgement, type ApplicationFacts } from '../facts';
import { loggingFailure } from '../fixes/log-failed-send';
import type { Draft, Rule } from '../rule';
import { isLossyByChoice } from './config-findings';
import { droppedQueueOf } from './missing-flush';
import { earlyMarkOf } from './outbox-not-confirmed';
import { awaitingDelivery, onlyEnqueues } from './sends';

function draftFor(facts: ApplicationFacts, producer: Producer, site: Site<Send>): Draft | undefined {
  const { step: send } = site;
  const { name } = send.call;
  const abandoned = onlyEnqueues(send) ? undefined : abandonmentOf(site, facts.application);
  const isUnheard = abandoned
    ? !isCaughtWithin(site, abandoned.start)
    : onlyEnqueues(send) && send.onReport === undefined && !send.isConfirmed;
  const seemsToWait = abandoned?.seemsToWait === true;
  if (!isUnheard || (!seemsToWait && hasListener(producer)) || earlyMarkOf(facts, producer, site)) return undefined;
  const isOwnTask = abandoned?.start.at === send.at;
  const cause = !abandoned
    ? `${name} only queues the record and has no callback`
    : !seemsToWait
      ? `Nothing waits for ${isOwnTask ? name : `the task that calls ${name}`}`
      : isOwnTask
        ? `Awaiting ${name} only queues the record`
        : `${name} is awaited in a callback that nothing waits for`;
  return {
    at: headOf(facts.application, isOwnTask ? abandoned.at : send.at),
    severity: seemsToWait ? 'warning' : 'hint',
    message: `${cause}, so the caller goes on as if it was sent even when it fails; wait for the delivery.`,
    trace: abandoned && abandoned.at !== send.at ? [{ at: abandoned.at, note: 'the task is dropped here' }] : [],
    timeline: [
      `${name} puts the record in the producer’s queue, and the caller goes on.`,
      'The broker refuses the record, or cannot be reached in time.',
      'The caller has reported success, and nobody sends the record again.',
    ],
    fixes: [
      // Code that does not try to wait may have chosen speed.
      ...forJudgement(!seemsToWait, awaitingDelivery(facts, send, abandoned)),
      ...(!seemsToWait && (!abandoned || isOwnTask) ? loggingFailure(facts, send) : []),
    ],
  };
}

export const sendResultIgnored: Rule<ApplicationFacts> = {
  id: 'send-result-ignored',
  severity: 'hint',
  summary: 'Outside a consumer, nothing learns that a send has failed.',
  remedy: 'Wait for the delivery, or give the send a callback.',
  *check(facts) {
    for (const producer of producersOf(facts.application)) {
      const { configuration } = producer;
      // Where a setting makes every send unconfirmed, the finding is about that setting.
      if (producer.isTransactional || isLossyByChoice(configuration) || configuration.checks.confirmedBy) continue;
      const sites = sendSitesOf(producer);
      // A worker that takes its records from a queue is outside the poll's round.
      const isForRecord = (site: Site<Send>) => isInConsumer(site) || site.step.taint !== undefined;
      const inConsumers = new Set(sites.filter(isForRecord).map(({ step }) => step.at));
      const drafts = sites.flatMap((site) =>
        inConsumers.has(site.step.at) ? [] : (draftFor(facts, producer, site) ?? []),
      );
      if (drafts.length > 0 && !droppedQueueOf(facts, producer)) yield* distinctBy(drafts, ({ at }) => spanKey(at));
    }
  },
};

import { headOf } from '../../kafka/consumer/verdict';
import { loopsAround } from '../../kafka/effects/order';
import type { Site } from '../../kafka/effects/sites';
import type { Send } from '../../kafka/model/events';
import { sendSitesOf } from '../../kafka/producer/deliveries';
import { producersOf, type Producer } from '../../kafka/producer/producer';
import { isServed, outlivesCall, runsOn, unreadChannelsOf, type UnreadChannel } from '../../kafka/producer/reports';
import { eventsIn } from '../../flow/flow';
import type { Intent } from '../../report/intent';
import { fix, safeFix, type ApplicationFacts } from '../facts';
import type { Draft, Rule } from '../rule';
import { step } from '../wording';
import { droppedQueueOf } from './missing-flush';
import { earlyMarkOf } from './outbox-not-confirmed';
import { unconfirmedOutputsOf } from './output-not-confirmed';
import { nameIn, onlyEnqueues } from './sends';

function unpolled(facts: ApplicationFacts, producer: Producer, sites: readonly Site<Send>[]): Draft | undefined {
  const { servedBy } = producer.configuration.checks;
  const site = servedBy && sites.find((each) => runsOn(each) || outlivesCall(producer, each));
  if (!site || isServed(producer, servedBy.call)) return undefined;
  const { at, call } = site.step;
  const line = call.receiverAt && servedBy.phrase(facts.application.text(call.receiverAt));
  return {
    at: headOf(facts.application, at),
    message: `Nothing calls ${servedBy.call} on this producer, so delivery reports pile up unread until ${call.name} fails on a full queue; ${servedBy.call} after each send.`,
    timeline: [
      `${call.name} queues a record, and the broker answers.`,
      `The report waits for ${servedBy.call}, so no callback runs and the record keeps its place in the queue.`,
      `The queue fills, and from then on every ${call.name} fails.`,
    ],
    fixes: safeFix(
      facts,
      `Call ${servedBy.call} after the send`,
      line ? { to: 'insertAfter', at, lines: [line] } : undefined,
    ),
  };
}

function draining(facts: ApplicationFacts, producer: Producer, unread: readonly UnreadChannel[]): Intent | undefined {
  const { opening } = producer;
  const name = opening && nameIn(facts, producer, opening.callContext);
  // A second reader would take the reports that the code waits for.
  if (!opening || !name || unread.some(({ readAt }) => readAt)) return undefined;
  return { to: 'insertAfter', at: opening.at, lines: unread.flatMap(({ channel }) => channel.drain(name)) };
}

function undrained(facts: ApplicationFacts, producer: Producer, sites: readonly Site<Send>[]): Draft | undefined {
  for (const site of sites.filter((each) => loopsAround(each).length > 0 || outlivesCall(producer, each))) {
    const unread = unreadChannelsOf(producer, site);
    if (unread.length === 0) continue;
    const names = unread.map(({ channel }) => `${channel.call}()`).join(' and ');
    const reads = unread.flatMap(({ readAt }) => readAt ?? []);
    const cause = reads.length > 0 ? `Only the goroutine that sends reads ${names}` : `Nothing reads ${names}`;
    return {
      at: headOf(facts.application, site.step.at),
      message: `${cause}, so the producer blocks on a report and this send waits for ever; read reports in a goroutine of their own.`,
      trace: reads.map((at) => step({ at }, 'this cannot run while the send is blocked')),
      timeline: [
        `The producer has a report for ${names}, and waits for a reader.`,
        'Its queues fill behind that report.',
        'The next send blocks, and never returns.',
      ],
      fixes: fix(facts, 'Read the reports in a goroutine, and log the failures', draining(facts, producer, unread)),
    };
  }
  return undefined;
}

export const producerNotDrained: Rule<ApplicationFacts> = {
  id: 'producer-not-drained',
  severity: 'warning',
  summary: 'Nothing takes the delivery reports of a long-lived producer, so it fills up and stops.',
  remedy: 'Poll the producer after each send, or read its reports in a goroutine.',
  *check(facts) {
    for (const producer of producersOf(facts.application)) {
      const { servedBy, reportChannels } = producer.configuration.checks;
      if (!(servedBy ?? reportChannels) || producer.isTransactional || !producer.client.origin.isBuilt) continue;
      // Waiting for these sends, as their own findings ask, takes their reports too.
      const reported = facts.consumers.flatMap(unconfirmedOutputsOf).flatMap(({ running }) => eventsIn([running]));
      const sites = sendSitesOf(producer).filter(({ step }) => onlyEnqueues(step));
      if (sites.some((site) => reported.includes(site.step) || earlyMarkOf(facts, producer, site))) continue;
      const draft = (servedBy ? unpolled : undrained)(facts, producer, sites);
      if (draft && !droppedQueueOf(facts, producer)) yield draft;
    }
  },
};

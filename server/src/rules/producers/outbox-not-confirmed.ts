import { headOf } from '../../kafka/consumer/verdict';
import { commitOf, scopeAround, type Scope } from '../../kafka/effects/database-transactions';
import { operationsAround } from '../../kafka/effects/operations';
import { leadsTo, loopsAround, startsAround } from '../../kafka/effects/order';
import { relayOf, type Mark } from '../../kafka/effects/relays';
import { conditionsOn, decides, isEvent, isOp, isWithin, type Site } from '../../kafka/effects/sites';
import type { Send } from '../../kafka/model/events';
import { abandonmentOf, hasListener, joinOf, sendSitesOf } from '../../kafka/producer/deliveries';
import { producersOf, type Producer } from '../../kafka/producer/producer';
import { catchesAround, onlyLogs } from '../../kafka/reactions';
import { objectsIn } from '../../engine/values';
import type { ApplicationFacts } from '../facts';
import type { Draft, Rule } from '../rule';
import { step } from '../wording';
import { awaitingDelivery, onlyEnqueues, signalsDelivery } from './sends';

interface EarlyMark {
  readonly mark: Mark;
  /** The mark is committed before the send; or nothing waits for the delivery; or its failure is only logged. */
  readonly fault: 'first' | 'unconfirmed' | 'swallowed';
}

const orderOf = (commit: { readonly site: Site } | Scope): number => ('site' in commit ? commit.site.order : Infinity);

/** The place in the round from which a mark can no longer be rolled back. Undefined if nothing is seen to save it. */
function committedAt({ application }: ApplicationFacts, mark: Mark): number | undefined {
  const operations = operationsAround(mark.site, application);
  const save = operations.find(({ role, site }) => (role === 'save' || role === 'commit') && leadsTo(mark.site, site));
  const write = mark.write ?? save;
  if (!write) return scopeAround(mark) && Infinity;
  return orderOf((write.role !== 'commit' && commitOf(write, operations, application)) || write);
}

/** The place in the round by which the outcome of a send is known: Infinity for never, undefined where that is not seen. */
function confirmedAt({ application }: ApplicationFacts, producer: Producer, site: Site<Send>): number | undefined {
  const { step: send, round, order } = site;
  if (!onlyEnqueues(send)) {
    const starts = startsAround(site).filter(
      (start) => start.order > (relayOf(site, application)?.read.site.order ?? 0),
    );
    const joins = starts.map((start) => joinOf(start)?.order);
    if (!joins.includes(undefined)) return Math.max(order, ...joins.filter((each) => each !== undefined));
    if (!abandonmentOf(site, application) && !starts[0]?.step.id.droppedAt) return undefined;
  } else if (send.isConfirmed || signalsDelivery(send)) return undefined;
  // A flush empties the queue of failed records too, so it tells something only to code that gets their reports.
  const isHeard = send.onReport !== undefined || hasListener(producer) || send.call.use === 'used';
  const flush = round
    .filter(isEvent('flush', 'close'))
    .find(
      (each) => each.order > order && producer.owns(each.step.client) && (isHeard || each.step.call.use === 'used'),
    );
  return flush?.order ?? Infinity;
}

/** `try { await send(row) } catch { log }`, and then the row is marked whatever happened. */
function isSwallowed(site: Site<Send>, mark: Mark): boolean {
  const caught = catchesAround(site).find(
    ({ attempt }) => leadsTo(attempt, mark.site) && !isWithin(mark.site, attempt),
  );
  // A list that the code fills may hold only the rows that were sent.
  const isPicked = objectsIn(mark.write?.call.args ?? []).some(({ home, collection }) => home && collection);
  if (!caught || isPicked || conditionsOn(mark.site, site).length > 0) return false;
  const { attempt, handler } = caught;
  const isTested = site.round
    .filter(isOp('branch'))
    .some((each) => each.order > attempt.order && decides(each, mark.site));
  return !isTested && onlyLogs(handler.body) && !handler.body.some(({ op }) => op === 'jump' || op === 'set');
}

export function earlyMarkOf(facts: ApplicationFacts, producer: Producer, site: Site<Send>): EarlyMark | undefined {
  const relay = producer.isTransactional ? undefined : relayOf(site, facts.application);
  if (!relay) return undefined;
  const { read, marks, isNamed } = relay;
  const isOverRows = loopsAround(site).some(({ order }) => order > read.site.order);
  // Other code reads a row, changes it and announces the change, and keeps no list of what is yet to be sent.
  const relevant = marks.filter(({ isFinal, site: { order } }) =>
    order < site.order ? isNamed && isFinal : isNamed || (isOverRows && isFinal),
  );
  const confirmed = relevant.length > 0 ? confirmedAt(facts, producer, site) : undefined;
  if (confirmed === undefined) return undefined;
  for (const mark of relevant) {
    const committed = committedAt(facts, mark);
    const isOnPath = leadsTo(site, mark.site) || leadsTo(mark.site, site);
    if (committed === undefined || !isOnPath) continue;
    if (committed < site.order) return { mark, fault: 'first' };
    if (committed < confirmed || confirmed === Infinity) return { mark, fault: 'unconfirmed' };
    if (isNamed && confirmed === site.order && isSwallowed(site, mark)) return { mark, fault: 'swallowed' };
  }
  return undefined;
}

function draftOf(facts: ApplicationFacts, site: Site<Send>, { mark, fault }: EarlyMark): Draft {
  const { application } = facts;
  const { step: send } = site;
  const [sender, marker] = [send.call.name, mark.write ? mark.name : `setting ${mark.name.replace(/^set_?/, '')}`];
  const messages = {
    first: `${marker} takes the row off the outbox before ${sender} has sent it, so a crash or a failed send loses the event; send first.`,
    unconfirmed: `${marker} takes the row off the outbox before the broker has confirmed ${sender}, so a failed delivery loses the event; wait for the delivery first.`,
    swallowed: `A failure of ${sender} is only logged, and ${marker} still takes the row off the outbox, so the event is lost; keep the row after a failure.`,
  };
  return {
    at: headOf(application, fault === 'first' ? mark.at : send.at),
    message: messages[fault],
    trace: [step(send, 'the row is sent here'), step(mark, 'it is taken off the outbox here')],
    timeline: [
      'The relay reads row 7.',
      `${marker} takes it off the outbox, although the broker does not have it.`,
      'The delivery fails, or the process stops.',
      'No later run finds row 7, so its event is never published.',
    ],
    fixes: fault === 'unconfirmed' ? awaitingDelivery(facts, send, abandonmentOf(site, application)) : [],
  };
}

export const outboxNotConfirmed: Rule<ApplicationFacts> = {
  id: 'outbox-not-confirmed',
  severity: 'warning',
  summary: 'Rows that were read and sent are deleted or marked before their delivery is known.',
  remedy: 'Wait for the sends, then mark the rows.',
  *check(facts) {
    for (const producer of producersOf(facts.application)) {
      for (const site of sendSitesOf(producer)) {
        const early = earlyMarkOf(facts, producer, site);
        if (early) yield draftOf(facts, site, early);
      }
    }
  },
};

import { headOf, stepName } from '../../kafka/consumer/verdict';
import { ofKind, type Send } from '../../kafka/model/events';
import { producersOf, type Producer } from '../../kafka/producer/producer';
import { eventsIn, visitSteps, type Step } from '../../flow/flow';
import { memoizeWeak } from '../../support/memo';
import { safeFix, type ApplicationFacts } from '../facts';
import type { Rule } from '../rule';
import { step } from '../wording';
import { unconfirmedOutputsOf } from './output-not-confirmed';
import { eventsFrom, endOf } from './queue-end';
import { onlyEnqueues, signalsDelivery } from './sends';

/** Its task is thrown away, or only a task that is thrown away waits for it. */
function isDropped(producer: Producer, send: Send): boolean {
  const own = producer.around(send).at(-1);
  if (own?.op !== 'start' || own.at !== send.at) return false;
  const waits: boolean[] = [];
  const isLoose = (each: Step) => each.op === 'start' && !!each.id.droppedAt && !producer.around(send).includes(each);
  visitSteps(producer.entryFlowOf(send)?.flow ?? [], (each, around) => {
    if (each.op === 'join' && each.ids.includes(own.id)) waits.push(!around.some(isLoose));
  });
  return !waits.includes(true) && (waits.length > 0 || own.id.droppedAt !== undefined);
}

/** Only a crash or a kill leaves this loop, and no flush helps with those. */
const isEndless = memoizeWeak((loop: Step): boolean => {
  if (loop.op !== 'loop') return false;
  const inner = new Set<object>();
  let canEnd = false as boolean;
  visitSteps([loop], (each) => {
    if (each.op === 'block') inner.add(each.label);
    canEnd ||= each.op === 'jump' ? !inner.has(each.label) : 'isCancellable' in each && each.isCancellable;
  });
  return !canEnd;
});

const LONG_PAUSE_MS = 1000;

/** The client's own thread empties the queue meanwhile. */
const isFollowedByPause = (producer: Producer, send: Send): boolean =>
  ofKind(eventsFrom(producer, send), 'wait').some(({ milliseconds = 0 }) => milliseconds >= LONG_PAUSE_MS);

function unflushedSends({ consumers }: ApplicationFacts, producer: Producer): Send[] {
  const reported = consumers.flatMap(unconfirmedOutputsOf).flatMap(({ running }) => eventsIn([running]));
  const flushes = producer.events.filter(
    (event) => event.kind === 'flush' || (event.kind === 'close' && event.commits),
  );
  const isFlushed = (send: Send) =>
    flushes.some(
      (flush) =>
        producer.entryFlowOf(flush) !== producer.entryFlowOf(send) ||
        flush.callContext.chain.some(
          (callContext) => callContext.fn?.name === '' && !send.callContext.chain.includes(callContext),
        ) ||
        producer.events.indexOf(flush) > producer.events.indexOf(send),
    );
  const isSentForever = (send: Send) =>
    producer.around(send).some((each) => isEndless(each) && !producer.around(producer.opening ?? send).includes(each));
  return ofKind(producer.events, 'send')
    .filter((send) => (onlyEnqueues(send) ? !signalsDelivery(send) : isDropped(producer, send)))
    .filter((send) => !isFlushed(send) && !reported.includes(send) && !isFollowedByPause(producer, send))
    .filter((send) => !isSentForever(send));
}

/** The sends that are still queued when the producer goes, and what ends it. */
export function droppedQueueOf(facts: ApplicationFacts, producer: Producer) {
  if (!producer.configuration.checks.dropsQueue || producer.isTransactional) return undefined;
  const sends = unflushedSends(facts, producer);
  const last = sends.at(-1);
  const end = last && !producer.mayHide('flush') && endOf(facts, producer, sends, last);
  return end ? { sends, last, end } : undefined;
}

export const missingFlush: Rule<ApplicationFacts> = {
  id: 'missing-flush',
  severity: 'warning',
  summary: 'A producer with unconfirmed sends is disposed, or the program ends, without a flush.',
  remedy: 'Flush first.',
  *check(facts) {
    for (const producer of producersOf(facts.application)) {
      const dropped = droppedQueueOf(facts, producer);
      if (!dropped) continue;

      const { sends, last, end } = dropped;
      const isAwaitable = end.flushing?.to === 'wait';
      yield {
        at: headOf(facts.application, end.at ?? last.at),
        message: `What ${stepName(last)} has queued is dropped when ${end.event}; ${isAwaitable ? 'wait for it' : 'flush'} first.`,
        trace: sends.map((send) => step(send, 'this only queues the record')),
        timeline: [
          `${stepName(last)} puts a record in the local queue, and returns.`,
          `Before the queue is sent, ${end.event}.`,
          'The record never reaches the broker, and no error says so.',
        ],
        fixes: safeFix(facts, isAwaitable ? 'Wait for the delivery' : 'Flush the producer first', end.flushing),
      };
    }
  },
};

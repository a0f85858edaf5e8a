import { BEST_EFFORT } from '../../kafka/best-effort';
import type { PendingFailure } from '../../kafka/consumer/record-state';
import { stepName } from '../../kafka/consumer/verdict';
import { isWork } from '../../kafka/model/events';
import { sideBySide, type Place } from '../../flow/flow';
import { purposeOf } from '../../engine/verbs';
import type { Fix } from '../../report/finding';
import { acceptance, type ConsumerFacts } from '../facts';

/** Offered where the caught failure is that of one statement, and the record has other work beside it. */
export function markingBestEffort(facts: ConsumerFacts, { source, firstCaughtBy }: PendingFailure): Fix[] {
  const { work, loop } = facts.consumer;
  // Where a look-up fails, it is the write after it that is left out.
  const call = work.find((event) => event.at === source.at && event.kind === 'call');
  // A dead letter is the record's last chance.
  if ([...facts.consumer.run.seen.deadLetters].some(({ at }) => at === source.at)) return [];
  if (!firstCaughtBy || (call?.kind === 'call' && purposeOf(call.call) === 'reads')) return [];
  const placeOf = (step: Place) => sideBySide(step, firstCaughtBy)[0];
  const at = placeOf(source);
  const others = work.filter((event) => isWork(event) && event.at !== source.at && placeOf(event) !== at);
  const isCaughtToo = (event: (typeof work)[number]) =>
    loop.around.get(event)?.some((step) => step.op === 'try' && step.handlers.includes(firstCaughtBy));
  if (others.length === 0 || !work.some((event) => event.at === source.at) || others.some(isCaughtToo)) return [];
  const title = `Mark ${stepName(source)} as best-effort, so that its failure counts as no loss`;
  return acceptance(facts, title, { to: 'comment', at, text: BEST_EFFORT });
}

import { BEST_EFFORT } from '../../delivery/best-effort';
import type { Setback } from '../../delivery/consumer/record-state';
import { stepName } from '../../delivery/consumer/verdict';
import { isWork } from '../../delivery/model/acts';
import { sideBySide, type Place } from '../../program/flow';
import { purposeOf } from '../../program/verbs';
import type { Fix } from '../../report/finding';
import { acceptance, type ConsumerFacts } from '../facts';

/** Offered where the caught failure is that of one statement, and the record has other work beside it. */
export function markingBestEffort(facts: ConsumerFacts, { source, firstCaughtBy }: Setback): Fix[] {
  const { work, loop } = facts.consumer;
  // Where a look-up fails, it is the write after it that is left out.
  const call = work.find((act) => act.at === source.at && act.kind === 'call');
  // A dead letter is the record's last chance.
  if ([...facts.consumer.run.seen.deadLetters].some(({ at }) => at === source.at)) return [];
  if (!firstCaughtBy || (call?.kind === 'call' && purposeOf(call.call) === 'reads')) return [];
  const placeOf = (step: Place) => sideBySide(step, firstCaughtBy)[0];
  const at = placeOf(source);
  const others = work.filter((act) => isWork(act) && act.at !== source.at && placeOf(act) !== at);
  const isCaughtToo = (act: (typeof work)[number]) =>
    loop.around.get(act)?.some((step) => step.op === 'try' && step.handlers.includes(firstCaughtBy));
  if (others.length === 0 || !work.some((act) => act.at === source.at) || others.some(isCaughtToo)) return [];
  const title = `Mark ${stepName(source)} as best-effort, so that its failure counts as no loss`;
  return acceptance(facts, title, { to: 'comment', at, text: BEST_EFFORT });
}

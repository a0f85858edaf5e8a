import { stepName } from '../../kafka/consumer/verdict';
import type { Move } from '../../kafka/model/events';
import { handlerAround } from '../../flow/flow';
import type { Intent } from '../../report/intent';
import { nodesIn } from '../../ir/walk';
import type { Taint } from '../../engine/taint';
import { contains } from '../../report/span';
import { forJudgement, safeFix, type ConsumerFacts } from '../facts';
import type { Rule } from '../rule';
import { step } from '../wording';

/** `plus` is what the code adds to the record's offset; it is infinite where that is a string. */
export function complaintOf(mover: string, plus: number): string {
  if (plus === 0)
    return `${mover} gets the record's own offset, so that record is handled again after every restart; add 1.`;
  if (plus === Infinity)
    return `The offset is a string, so adding to it appends a digit, and ${mover} jumps far ahead; make a number of it first.`;
  return `${mover} gets an offset beyond the next record, so a restart skips one; add 1 only once.`;
}

export const timelineOf = (mover: string, plus: number): string[] => [
  'Record 41 is finished.',
  `${mover} gives the group ${plus === Infinity ? 411 : 41 + plus} as the next offset to read.`,
  plus === 0 ? 'After a restart, 41 is handled again.' : 'After a restart, 42 is never handled.',
];

function correcting(
  { consumer, application }: ConsumerFacts,
  move: Move,
  { readAt, addedAt }: Taint,
): Intent | undefined {
  if (move.plus === 0 && readAt && !addedAt) {
    const text = application.text(readAt);
    const next = consumer.client.profile.phrases.next(text, text.split('.').at(-1) ?? '');
    // A variable of the user's own may have had its 1 added by code that was not followed.
    const isOwnVariable = /^\w+$/.test(text) && text !== 'offset' && next === `${text} + 1`;
    return isOwnVariable ? undefined : { to: 'replace', at: readAt, text: next };
  }
  const sum = move.callContext.chain
    .flatMap((callContext) => nodesIn(callContext.fn?.body?.()))
    .find((node) => node.at === addedAt);
  if (move.plus === Infinity && sum?.kind === 'binary')
    return { to: 'replace', at: sum.at, text: consumer.client.profile.phrases.next(application.text(sum.left.at), '') };
  const isPlusOne = move.plus === 2 && sum?.kind === 'binary' && sum.right.kind === 'literal' && sum.right.value === 1;
  return isPlusOne ? { to: 'replace', at: sum.at, text: application.text(sum.left.at) } : undefined;
}

export const commitOffByOne: Rule<ConsumerFacts> = {
  id: 'commit-off-by-one',
  severity: 'warning',
  summary: 'The committed offset is the record’s own, or lies beyond the next record.',
  remedy: 'Commit the offset of the next record to read: the last finished one plus one.',
  *check(facts) {
    for (const move of facts.consumer.moves) {
      const { to, plus } = move;
      const isAfterFailure = handlerAround(move, facts.consumer.loop.around.get(move));
      // In a catch, a record's own offset is the right way to have it read again.
      const isOff = plus > 1 || (plus === 0 && !isAfterFailure);
      if (typeof to !== 'object' || !isOff) continue;
      // `open.length > 0 ? open[0] : newest + 1`: the lowest offset in flight is the next to read.
      const isFromLedger = facts.consumer.run.seen.doubtful.has(move) || (to.mayBeNext && to.locations.length > 1);
      if (plus === 0 && isFromLedger) continue;
      const [mover, origin] = [stepName(move), to.addedAt ?? to.readAt];
      yield {
        at: move.at,
        severity: plus === 0 ? 'warning' : 'error',
        message: complaintOf(mover, plus),
        trace: origin ? [step({ at: origin }, 'the offset is worked out here')] : [],
        timeline: timelineOf(mover, plus),
        // An offset that another function works out may have other uses there.
        fixes: forJudgement(
          !!origin && !move.callContext.chain.some(({ fn }) => fn && contains(fn.at, origin)),
          safeFix(facts, 'Commit the next offset to read', correcting(facts, move, to)),
        ),
      };
    }
  },
};

import { headOf } from '../../kafka/consumer/verdict';
import { idleRefusalBeside, offeredCommitsOf, ownOffsetOf } from '../../kafka/effects/offered-calls';
import { lastName } from '../../ir/walk';
import { safeFix, type ApplicationFacts } from '../facts';
import type { Rule } from '../rule';
import { step } from '../wording';
import { commitOffByOne, complaintOf, timelineOf } from './commit-off-by-one';
import { failureSkipsRecord } from './failure-skips-record';

/** Faults that need neither a handler nor settings, in what a library offers to callers that are out of sight. */

export const offeredOwnOffset: Rule<ApplicationFacts> = {
  ...commitOffByOne,
  *check(facts) {
    for (const offered of offeredCommitsOf(facts.application)) {
      const read = ownOffsetOf(offered);
      if (!read) continue;
      const [mover, text] = [lastName(offered.call.callee) ?? '', facts.application.text(read.at)];
      const next = offered.profile.phrases.next(text, text.split('.').at(-1) ?? '');
      yield {
        at: offered.call.at,
        message: complaintOf(mover, 0),
        trace: [step(read, 'the offset is worked out here')],
        timeline: timelineOf(mover, 0),
        fixes: safeFix(facts, 'Commit the next offset to read', { to: 'replace', at: read.at, text: next }),
      };
    }
  },
};

export const offeredRefusal: Rule<ApplicationFacts> = {
  ...failureSkipsRecord,
  *check({ application, consumers }) {
    for (const offered of offeredCommitsOf(application)) {
      const refusal = idleRefusalBeside(offered);
      // Where a caller is in sight, its own paths say what follows a refusal.
      const isFollowed = consumers.some(
        ({ mode, poll }) => mode !== 'unknown' && poll.callContext.fn?.owner === refusal?.owner,
      );
      if (!refusal || isFollowed) continue;
      const mover = lastName(offered.call.callee) ?? '';
      yield {
        at: headOf(application, refusal.at),
        message: `${refusal.name} does not move the consumer back, so the next ${mover} passes the refused record, which is then lost; seek back to it.`,
        trace: [step(offered.call, 'a later record’s commit passes it here')],
        timeline: [
          `The caller gives record 41 to ${refusal.name}, and expects it again.`,
          'The consumer hands over 42.',
          `${mover} moves the offset to 43, so record 41 is never handled.`,
        ],
      };
    }
  },
};

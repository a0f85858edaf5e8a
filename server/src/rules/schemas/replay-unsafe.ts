import { isAcceptedChange, type SchemaFacts } from '../../schemas/facts';
import { stopsReaders } from '../../schemas/judge';
import { checksDirection } from '../../schemas/settings';
import type { Rule } from '../rule';
import { draftsOfBreaks } from './break-drafts';

export const replayUnsafe: Rule<SchemaFacts> = {
  id: 'replay-unsafe',
  severity: 'warning',
  summary: 'The registry accepts the change, but it cannot read some older records.',
  remedy: 'Keep the schema able to read every version that is still in the topic, and use a transitive mode.',
  check(facts) {
    const { mode } = facts;
    if (!isAcceptedChange(facts) || !checksDirection(mode, 'backward')) return [];
    const breaks = facts.breaks.filter(
      (it) => it.direction === 'backward' && stopsReaders(it) && !it.isToldElsewhere?.(facts),
    );
    return draftsOfBreaks(facts, breaks, (reason, it) => {
      const gap =
        it.effect === 'unnoticed' ? 'the registry does not check this' : `${mode} checks only the latest version`;
      return { message: `${reason}; ${gap}, so this is accepted and fails on a replay.`, fixes: it.fixes(facts) };
    });
  },
};

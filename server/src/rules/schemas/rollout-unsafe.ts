import type { SchemaFacts } from '../../schemas/facts';
import { stopsReaders, type Break } from '../../schemas/judge';
import { checksDirection } from '../../schemas/settings';
import { rolloutAdvice } from '../../schemas/wording';
import type { Rule } from '../rule';
import { draftsOfBreaks } from './break-drafts';

export const rolloutUnsafe: Rule<SchemaFacts> = {
  id: 'rollout-unsafe',
  severity: 'info',
  summary: 'The change is accepted, but is safe in one order of deployment only.',
  remedy: 'Deploy in that order and declare it as "rollout" in .oncewise.json, or split the change in two.',
  check(facts) {
    const { rollout, settings, previous } = facts;
    const declared = settings.rollout;
    if (!facts.accepted[facts.mode] || rollout === 'either' || rollout === declared) return [];
    // With no safe order there is none to advise; the lens says so.
    if (rollout === 'neither' && !declared) return [];
    const harmless = { 'consumers-first': 'forward', 'producers-first': 'backward', either: undefined };
    const isToldAsReplay = ({ effect, direction }: Break) =>
      effect === 'unnoticed' && direction === 'backward' && checksDirection(facts.mode, direction);
    const breaks = facts.breaks.filter(
      (it) =>
        it.version === previous &&
        stopsReaders(it) &&
        it.direction !== harmless[declared ?? 'either'] &&
        !isToldAsReplay(it),
    );
    return draftsOfBreaks(facts, breaks, (reason) =>
      declared
        ? {
            severity: 'error',
            message: `${reason}, which breaks the declared rollout, ${declared}: ${rolloutAdvice[rollout]}.`,
          }
        : { message: `${reason}: ${rolloutAdvice[rollout]}.` },
    );
  },
};

import type { RuleInfo } from './rule';

/** `config/suppressions.ts` reports it, once all other rules have run. */
export const unusedSuppression = {
  id: 'unused-suppression',
  severity: 'info',
  summary: 'A suppression comment silences nothing.',
  remedy: 'Remove it, so that it cannot hide a later fault.',
} as const satisfies RuleInfo;

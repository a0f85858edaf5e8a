import { configurationsOf } from '../../kafka/producer/configurations';
import type { ApplicationFacts } from '../facts';
import type { Rule } from '../rule';
import { conflictDraft, conflictsIn, isLossyByChoice } from './config-findings';

export const idempotenceConflict: Rule<ApplicationFacts> = {
  id: 'idempotence-conflict',
  severity: 'error',
  summary: 'Idempotence or a transactional id meets weak acks, no retries or too many requests in flight.',
  remedy: 'Remove the conflicting setting.',
  *check(facts) {
    for (const config of configurationsOf(facts.application)) {
      for (const conflict of conflictsIn(config, config)) {
        if (conflict.idempotence === 'refused' || (conflict.idempotence === 'silent' && !isLossyByChoice(config)))
          yield conflictDraft(facts, config, conflict);
      }
    }
  },
};

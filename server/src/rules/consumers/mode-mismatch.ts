import { verdictOf } from '../../kafka/consumer/verdict';
import type { Finding } from '../../report/finding';
import type { ConsumerFacts } from '../facts';
import type { Rule } from '../rule';
import { step } from '../wording';

/** `causes` are the consumer's findings that decide its mode. */
export const modeMismatch: Rule<ConsumerFacts & { readonly causes: readonly Finding[] }> = {
  id: 'mode-mismatch',
  severity: 'error',
  summary: 'The consumer’s mode is not the one that its comment declares.',
  remedy: 'Mend the cause, or declare the mode that the code has.',
  *check({ consumer, application, declared, causes }) {
    if (!declared || consumer.mode === declared.mode) return;
    const { reason, doubts } = verdictOf(consumer, application);
    if (consumer.mode === 'unknown') {
      const message = `This consumer is declared ${declared.mode}, but that cannot be checked: ${reason}`;
      yield { at: declared.at, severity: 'warning', message, trace: doubts.map((doubt) => step(doubt, doubt.note)) };
      return;
    }
    yield {
      at: declared.at,
      message: `This consumer is declared ${declared.mode} but is ${consumer.mode}: ${reason}`,
      trace: causes.map((cause) => step(cause, cause.message)),
      timeline: causes[0]?.timeline ?? [],
      fixes: causes[0]?.fixes ?? [],
    };
  },
};

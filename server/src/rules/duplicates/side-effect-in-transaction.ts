import { effectsAt } from '../../kafka/effects';
import { enclosuresOf } from '../../kafka/effects/kafka-transactions';
import type { ApplicationFacts } from '../facts';
import type { Rule } from '../rule';
import { step } from '../wording';
import { secondRunOf } from './wording';

export const sideEffectInTransaction: Rule<ApplicationFacts> = {
  id: 'side-effect-in-transaction',
  severity: 'warning',
  summary: 'A database, HTTP, mail or file effect inside a Kafka transaction has no idempotency of its own.',
  remedy: 'Make the effect idempotent, keyed by the event’s id.',
  *check({ application, consumers }) {
    for (const { begin, commit, inside } of enclosuresOf(application)) {
      const feeding = consumers.filter(({ loop }) => loop.events.includes(begin.step));
      for (const { event, noun, idempotency, operation } of effectsAt(inside, application)) {
        if (idempotency !== 'repeats') continue;
        const { name } = event.call;
        const { harm, cure } = secondRunOf(operation);
        yield {
          at: event.at,
          message: `The Kafka transaction does not cover ${noun}, so after an abort or a crash ${name} ${harm}; ${cure}.`,
          consumers: feeding.map(({ poll }) => poll.at),
          trace: [
            step(begin.step, 'the transaction begins here'),
            step(commit.step, 'this commits only records and offsets'),
          ],
          timeline: [
            `${begin.step.call.name} opens a transaction, and ${name} takes effect.`,
            `The process stops before ${commit.step.call.name}, so the broker aborts; ${noun} stays.`,
            `The work runs once more, and ${name} ${harm}.`,
          ],
        };
      }
    }
  },
};

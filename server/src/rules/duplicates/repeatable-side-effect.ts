import { effectsOf } from '../../kafka/effects';
import { enclosuresOf } from '../../kafka/effects/kafka-transactions';
import { memoriesOf } from '../../kafka/effects/memory';
import type { ConsumerFacts } from '../facts';
import type { Rule } from '../rule';
import { handsOver, step } from '../wording';
import { redelivery, secondRunOf, seesRecordsTwice } from './wording';

export const repeatableSideEffect: Rule<ConsumerFacts> = {
  id: 'repeatable-side-effect',
  severity: 'info',
  summary: 'A consumer that can see a record twice has an effect that adds up, and no duplicate check.',
  remedy: 'Make the effect idempotent, or check the event’s id first.',
  *check({ consumer, application }) {
    if (!seesRecordsTwice(consumer)) return;
    const inTransaction = enclosuresOf(application).flatMap(({ inside }) => inside);
    const [first, ...others] = effectsOf(consumer, application).filter(
      ({ idempotency, operation }) => idempotency === 'repeats' && !inTransaction.includes(operation.site),
    );
    if (!first || memoriesOf(consumer, application).length > 0) return;
    const { name } = first.event.call;
    const { harm, cure } = secondRunOf(first.operation);
    yield {
      at: first.event.at,
      message: `This consumer can see a record twice, and ${name} then ${harm}; ${cure}.`,
      trace: [
        step(consumer.poll, 'a record can be handed over here more than once'),
        ...others.map(({ event, noun }) => step(event, `${noun} repeats too`)),
      ],
      timeline: [handsOver(consumer), `${name} takes effect.`, redelivery, `${name} ${harm}.`],
    };
  },
};

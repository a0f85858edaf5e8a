import { stepName } from '../../kafka/consumer/verdict';
import { memoriesOf } from '../../kafka/effects/memory';
import type { ConsumerFacts } from '../facts';
import type { Rule } from '../rule';
import { handsOver, step } from '../wording';
import { redelivery } from './wording';

export const inMemoryDedup: Rule<ConsumerFacts> = {
  id: 'in-memory-dedup',
  severity: 'warning',
  summary: 'Handled ids are remembered only in a set or cache inside the process.',
  remedy: 'Keep handled ids in the database that holds the effect.',
  *check({ consumer, application }) {
    // A reader that starts over on purpose wants its memory to start over too.
    const [memory] = consumer.isReplay ? [] : memoriesOf(consumer, application);
    if (!memory) return;
    const { check, addedAt, work } = memory;
    const [store, handler] = [application.quote(check.call.receiverAt ?? check.call.at), stepName(work.step)];
    yield {
      at: check.call.at,
      message: `${store} is lost in the same crash or rebalance that repeats a record, so ${handler} still runs twice; keep handled ids in a database.`,
      trace: [
        step({ at: addedAt }, 'the id is remembered here, in memory only'),
        step(work.step, 'this is the work that it guards'),
      ],
      timeline: [
        handsOver(consumer),
        `${handler} finishes, and ${store} holds the id.`,
        redelivery,
        `${store} is empty now, so ${handler} runs again.`,
      ],
    };
  },
};

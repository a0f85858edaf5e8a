import { stepName } from '../../kafka/consumer/verdict';
import { overlapsOf } from '../../kafka/effects/concurrency';
import type { ConsumerFacts } from '../facts';
import type { Rule } from '../rule';
import { step } from '../wording';

export const unorderedProcessing: Rule<ConsumerFacts> = {
  id: 'unordered-processing',
  severity: 'info',
  summary: 'Records of one partition are worked on at the same time.',
  remedy: 'Where order matters, keep each partition’s or key’s records in sequence.',
  *check({ consumer, application }) {
    // Work that the offset does not wait for has a graver finding.
    const unawaited = consumer.hazardsOf('running').map(({ running }) => running.at);
    const overlap = overlapsOf(consumer, application).find(({ start }) => !unawaited.includes(start.at));
    if (!overlap) return;
    const handler = stepName(overlap.work.step);
    yield {
      at: overlap.start.at,
      message: `${handler} runs for several records of one partition at once, so an older one can finish last; where order matters, group them by partition or key first.`,
      trace: [
        step(consumer.poll, 'the records arrive here in order'),
        step(overlap.work.step, 'they finish here in any order'),
      ],
      timeline: [
        'Records 41 and 42 are about the same thing.',
        `${handler} starts for both, and 42 finishes first.`,
        'Record 41 finishes last, and overwrites the newer state.',
      ],
    };
  },
};

import { groupBy } from '../../support/groups';
import { memoizeWeak } from '../../support/memo';
import { withoutSpeculation, type ConsumerSummary } from '../../topics/summary';
import { mayShareTopic, type Comparison } from './facts';

/** Which consumer of the baseline each of today's consumers is. Code moves and is renamed, so no one trait decides. */

const topicsOf = ({ topics }: ConsumerSummary): string => topics.toSorted().join();

/** Surest first. Undefined where the code does not show enough to go by. */
const identities: readonly ((consumer: ConsumerSummary) => unknown[] | undefined)[] = [
  (each) => [each.name, each.at.file, topicsOf(each), each.group?.id],
  (each) => [each.name, topicsOf(each), each.group?.id],
  (each) => each.group && [each.group.id, topicsOf(each)],
  // A consumer that commits nothing has no group.
  (each) => [each.name, topicsOf(each)],
  (each) => each.group && [each.group.id, each.name],
];

/** For each consumer, the one that it was. A new consumer has no entry. */
export const counterpartsOf = memoizeWeak(({ now, before }: Comparison) => {
  const pairs = new Map<ConsumerSummary, ConsumerSummary>();
  const [fresh, spare] = [new Set(withoutSpeculation(now.consumers)), new Set(withoutSpeculation(before.consumers))];
  const pair = (consumer: ConsumerSummary, old: ConsumerSummary) => {
    pairs.set(consumer, old);
    fresh.delete(consumer);
    spare.delete(old);
  };
  // Among look-alikes, those that have kept their mode pair off first, so that a mere reordering changes nothing.
  const keys = identities.flatMap((identify) =>
    [true, false].map((withMode) => (consumer: ConsumerSummary) => {
      const identity = identify(consumer);
      return identity && JSON.stringify([identity, withMode && consumer.mode]);
    }),
  );
  for (const keyOf of keys) {
    const candidates = groupBy(spare, keyOf);
    candidates.delete(undefined);
    for (const consumer of fresh) {
      const old = candidates.get(keyOf(consumer))?.shift();
      if (old) pair(consumer, old);
    }
  }
  const isAlike = (one: ConsumerSummary) => (other: ConsumerSummary) =>
    one.name === other.name
      ? mayShareTopic(one.topics, other.topics)
      : one.topics.some((topic) => other.topics.includes(topic)) && !(one.group && other.group);
  for (const consumer of fresh) {
    const [old, ...others] = [...spare].filter(isAlike(consumer));
    if (old && others.length === 0 && [...fresh].filter(isAlike(old)).length === 1) pair(consumer, old);
  }
  return { pairs, added: [...fresh], removed: [...spare] };
});

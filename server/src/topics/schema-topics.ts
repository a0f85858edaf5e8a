import { topicInName, type SchemaFacts } from '../schemas/facts';
import { patternOf } from '../support/patterns';
import type { ApplicationSummary, ConsumerSummary } from './summary';

const usesOf = ({ consumers, producers }: ApplicationSummary) => [
  ...consumers,
  ...producers.flatMap(({ sends }) =>
    sends.map((send) => ({ ...send, topics: send.topic === undefined ? [] : [send.topic] })),
  ),
];

/** The topics that carry a schema: the declared one, else by the file's name and by its generated class. */
export function topicsOfSchema(facts: SchemaFacts, summaries: readonly ApplicationSummary[]): string[] {
  const { file, settings, typeNames, isKey } = facts;
  if (settings.topic !== undefined) return [settings.topic];
  const named = topicInName(file);
  const topics = summaries.flatMap((summary) => {
    // A class that travels as raw JSON only shares the record's name.
    const generated = typeNames.filter((name) => !summary.contracts.some(({ shape }) => shape.name === name));
    return usesOf(summary).flatMap(({ topics: used, keyType, valueType }) =>
      used.filter((topic) => topic === named || generated.includes((isKey ? keyType : valueType) ?? '')),
    );
  });
  return [...new Set(topics)];
}

const mentionOf = (word: string): RegExp => new RegExp(patternOf(word));

/** The consumers of a schema's topics. `summariesOf` gives at least the applications that mention one of some words. */
export async function readersOfSchema(
  facts: SchemaFacts,
  summariesOf: (hints: readonly RegExp[]) => Promise<readonly ApplicationSummary[]>,
): Promise<ConsumerSummary[]> {
  const words = [facts.settings.topic, topicInName(facts.file), ...facts.typeNames].flatMap((word) => word ?? []);
  const topics = topicsOfSchema(facts, await summariesOf(words.map(mentionOf)));
  const summaries = topics.length > 0 ? await summariesOf([...words, ...topics].map(mentionOf)) : [];
  return summaries
    .flatMap(({ consumers }) => consumers)
    .filter((consumer) => consumer.topics.some((topic) => topics.includes(topic)));
}

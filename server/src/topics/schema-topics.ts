import type { SchemaFacts } from '../schemas/facts';
import { topicInName } from '../schemas/file-names';
import { patternOf } from '../support/patterns';
import type { ApplicationSummary, CarriedType, SchemaReader } from './summary';

const usesOf = ({ consumers, producers }: ApplicationSummary) => [
  ...consumers,
  ...producers.flatMap(({ sends }) =>
    sends.map((send) => ({ ...send, topics: send.topic === undefined ? [] : [send.topic] })),
  ),
];

/** The applications that have a file which one of `hints` matches, and perhaps others. */
export type SummaryLookup = (hints: readonly RegExp[]) => Promise<readonly ApplicationSummary[]>;

/** A JSON Schema is often kept beside a class that is written by hand. Protobuf's classes are always generated. */
export const locationsOf = (
  { carried }: ApplicationSummary,
  { file, typeNames }: Pick<SchemaFacts, 'file' | 'typeNames'>,
): CarriedType[] =>
  carried.filter(({ name, isHandWritten }) => typeNames.includes(name) && (!isHandWritten || file.endsWith('.json')));

/** The topics that carry a schema: the declared one, else by the file's name and by its generated class. */
export function topicsOfSchema(facts: SchemaFacts, summaries: readonly ApplicationSummary[]): string[] {
  const { file, settings, typeNames, isKey } = facts;
  if (settings.topic !== undefined) return [settings.topic];
  const named = topicInName(file);
  const topics = summaries.flatMap((summary) => {
    // A class that travels as raw JSON only shares the record's name.
    const generated = typeNames.filter((name) => !summary.contracts.some(({ shape }) => shape.name === name));
    const byUse = usesOf(summary).flatMap(({ topics: used, keyType, valueType }) =>
      used.filter((topic) => topic === named || generated.includes((isKey ? keyType : valueType) ?? '')),
    );
    return [...byUse, ...(isKey ? [] : locationsOf(summary, facts).flatMap((it) => it.topics))];
  });
  return [...new Set(topics)];
}

export const mentionOf = (word: string): RegExp => new RegExp(patternOf(word));

/** The consumers of a schema's topics, and which of its types are seen to travel. */
export async function trafficOfSchema(facts: SchemaFacts, summariesOf: SummaryLookup) {
  const words = [facts.settings.topic, topicInName(facts.file), ...facts.typeNames].flatMap((word) => word ?? []);
  const mentioning = await summariesOf(words.map(mentionOf));
  const topics = topicsOfSchema(facts, mentioning);
  const summaries = topics.length > 0 ? await summariesOf([...words, ...topics].map(mentionOf)) : [];
  const readers = summaries.flatMap(({ service, consumers }): SchemaReader[] =>
    consumers.flatMap((consumer) =>
      consumer.topics.some((topic) => topics.includes(topic)) ? { ...consumer, service } : [],
    ),
  );
  return { readers, sentTypes: mentioning.flatMap((summary) => locationsOf(summary, facts).map(({ name }) => name)) };
}

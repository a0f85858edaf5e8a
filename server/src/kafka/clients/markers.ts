import { holdsAny } from '../../index/text-search';

const markers =
  /kgo\b|IConsumer<\w+, ?\w|IProducer<|(?:Consumer|Producer)(?:Builder|Config)|ConsumeResult|ConsumerRecord|ProducerRecord|commitSync|StoreOffset|\.Consume(?:WithInstrumentation)?\(|\.Produce(?:Async)?\(/;

const hasSureWord = holdsAny([
  'onsumer.poll(',
  'onsumer.getmany(',
  'roducer.produce(',
  '.store_offsets(',
  'eachMessage',
  'eachBatch',
  'roducer.send',
  'roducer.transaction',
  'sarama',
  '.FetchMessage(',
  '.PollFetches(',
]);

/** Each marker and sure word has one of these in it, or `kgo`. A search for long words is the quickest. */
const hasHint = holdsAny([
  'onsume',
  'roduce',
  'sarama',
  'store_offsets',
  'StoreOffset',
  'commitSync',
  'eachMessage',
  'eachBatch',
  'FetchMessage',
  'PollFetches',
]);

/** A cheap text search that only decides which files are worth parsing. */
export const mayUseKafka = (text: string): boolean =>
  text.includes('afka') ||
  text.includes('Transport.KAFKA') ||
  ((hasHint(text) || text.includes('kgo')) && (hasSureWord(text) || markers.test(text)));

/** What a build or settings file says where a framework binds plain functions to topics, whose code never mentions Kafka. */
export const bindsKafka = {
  cloudStream: (text: string): boolean =>
    /stream-(?:binder-)?kafka|[\s.]stream\.kafka\b|[\s.]stream:[^]*^\s+kafka[:.]/m.test(text),
  smallRye: holdsAny(['smallrye-kafka', 'messaging-kafka']),
};

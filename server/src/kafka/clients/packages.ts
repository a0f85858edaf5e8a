import { sourceKindOf } from '../../frontends/catalog';
import { holdsAny } from '../../index/text-search';
import { memoizeWeak } from '../../support/memo';
import { profiles } from './profiles';

/** What the name of a package or namespace says about it. */

const kafkaWord = /kafka|karafka|racecar|sarama|franz-go|\bgoka\b|\bbrod\b|quixstreams|^faust/i;

/** Packages around Kafka that neither consume nor commit. */
const accessory =
  /test|mock|^@types\/|schema|serde|serializ|avro|protobuf|cloudevents|contracts?\b|telemetry|otel|instrument|diagnostics|trac(?:e|ing)|metric|micrometer|health|admin|msk|auth|sasl|snappy|lz4|zstd|logrus|serilog|nlog|log4j|logback|winston|aspire\.hosting|cdk|pulumi|aws-?sdk/i;

/** The parts of a modelled client's library that its profile has no need to name. */
const partOfClient =
  /^org\.apache\.kafka\.(?:clients|common)\b|^org\.springframework\.(?:kafka|boot)\b|^github\.com\/(?:IBM|Shopify)\/sarama|^github\.com\/(?:twmb\/franz-go|confluentinc\/confluent-kafka-go)|^gopkg\.in\/(?:Shopify|confluentinc)\//;

export const isKafkaLibrary = (name: string): boolean => kafkaWord.test(name) && !accessory.test(name);

const isWithin = (name: string, namespace: string): boolean =>
  name.startsWith(namespace) && !/[\w-]/.test(name.charAt(namespace.length));

export const isModelled = (name: string): boolean =>
  partOfClient.test(name) || profiles.some(({ namespaces }) => namespaces.some((own) => isWithin(name, own)));

const namingTestOf = memoizeWeak(({ id }: { readonly id: string }) =>
  holdsAny(profiles.flatMap(({ kinds, namespaces }) => (kinds.includes(id) ? namespaces : []))),
);

/** Whether a source file names a modelled client's library. It is for files that are too large to parse. */
export function namesClient(file: string, text: string): boolean {
  const kind = sourceKindOf(file);
  return kind !== undefined && namingTestOf(kind)(text);
}

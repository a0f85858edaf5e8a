import { parse } from 'jsonc-parser';

/** The snippets in snippets/, and which of them fit a project. */

/** For each module, the names that are imported from it; none where the whole of it is. */
export type Imports = Readonly<Record<string, readonly string[]>>;

export interface Snippet {
  readonly name: string;
  readonly client: string;
  readonly prefix: string;
  readonly description: string;
  readonly imports: Imports;
  /** With tab stops. */
  readonly template: string;
}

/** The snippet file for each of the editor's language ids. */
export const snippetLanguages = {
  csharp: 'csharp',
  java: 'java',
  kotlin: 'kotlin',
  python: 'python',
  go: 'go',
  javascript: 'javascript',
  typescript: 'javascript',
} as const;

export type SnippetLanguage = keyof typeof snippetLanguages;

export const isSnippetLanguage = (id: string): id is SnippetLanguage => Object.hasOwn(snippetLanguages, id);

/** What users call each client, and how an import or a build file names it. A framework comes ahead of the client that it brings along. */
const clients: Readonly<Record<string, readonly [name: string, sign: RegExp] | undefined>> = {
  kafkaflow: ['KafkaFlow', /KafkaFlow/],
  masstransit: ['MassTransit', /MassTransit\.Kafka|UsingKafka/],
  nestjs: ['NestJS', /@nestjs\/microservices/],
  faststream: ['FastStream', /faststream/],
  'spring-cloud-stream': ['Spring Cloud Stream', /stream-(?:binder-)?kafka|org\.springframework\.cloud\.stream/],
  'kafka-streams': ['Kafka Streams', /kafka-streams|org\.apache\.kafka\.streams/],
  smallrye: ['Quarkus', /messaging-kafka|org\.eclipse\.microprofile\.reactive\.messaging/],
  'micronaut-kafka': ['Micronaut', /micronaut-kafka|io\.micronaut\.configuration\.kafka/],
  'confluent-dotnet': ['Confluent.Kafka', /Confluent\.Kafka/],
  'spring-kafka': ['Spring Kafka', /spring-kafka|spring-boot-starter-kafka|org\.springframework\.kafka/],
  'kafka-clients': ['kafka-clients', /kafka-clients|org\.apache\.kafka/],
  kafkajs: ['KafkaJS', /["']kafkajs["']/],
  'confluent-js': ['Confluent', /@confluentinc\/kafka-javascript/],
  'node-rdkafka': ['node-rdkafka', /node-rdkafka/],
  'confluent-python': ['confluent-kafka', /confluent[-_]kafka(?!-go)/],
  'kafka-python': ['kafka-python', /kafka[-_]python|^(?:from|import) kafka\b/m],
  aiokafka: ['aiokafka', /aiokafka/],
  'kafka-go': ['kafka-go', /segmentio\/kafka-go/],
  sarama: ['sarama', /\/sarama\b/],
  'confluent-go': ['confluent-kafka-go', /confluent-kafka-go/],
  'franz-go': ['franz-go', /twmb\/franz-go/],
};

export const clientName = ({ client }: Snippet): string => clients[client]?.[0] ?? client;

type Written = Omit<Snippet, 'name' | 'template' | 'imports'> & {
  readonly imports?: Imports;
  readonly body: readonly string[];
};

const pythonImport = /^from (\S+) import (.+)$/;

export function parseSnippets(text: string): Snippet[] {
  return Object.entries(parse(text) as Record<string, Written>).map(([name, { body, imports, ...rest }]) => {
    // A Python snippet is a whole program, which starts with its imports.
    const start = body.findIndex((line) => line !== '' && !pythonImport.test(line));
    const leading = body.slice(0, start).flatMap((line) => {
      const [, from, names] = pythonImport.exec(line) ?? [];
      return from && names ? [[from, names.split(', ')] as const] : [];
    });
    return { ...rest, name, imports: imports ?? Object.fromEntries(leading), template: body.slice(start).join('\n') };
  });
}

/** The clients of these snippets that the first text to name any does name. Give the nearest text first. */
export function clientsIn(texts: readonly string[], snippets: readonly Snippet[]): string[] {
  const offered = Object.keys(clients).filter((id) => snippets.some(({ client }) => client === id));
  for (const text of texts) {
    // Go lists what its dependencies need too.
    const direct = text.replace(/^.*\/\/ indirect\s*$/gm, '');
    const named = offered.filter((id) => clients[id]?.[1].test(direct));
    if (named.length > 0) return named;
  }
  return [];
}

/** Those of the project's clients first. */
export function ranked(snippets: readonly Snippet[], used: readonly string[]): Snippet[] {
  const rankOf = ({ client }: Snippet) => (used.includes(client) ? used.indexOf(client) : used.length);
  return snippets.toSorted((a, b) => rankOf(a) - rankOf(b));
}

const topicStop = /\$\{(\d+):(orders[\w.]*|invoices|audit|metrics)\}(?=["'])/g;
const legalTopic = /^[\w.-]{1,249}$/;

/** Makes each topic a choice among the project's. A snippet's output starts at another topic than its input. */
export function withTopics(template: string, topics: readonly string[]): string {
  const names = topics.filter((topic) => legalTopic.test(topic));
  const stops: string[] = [];
  return template.replace(topicStop, (whole, stop: string, sample: string) => {
    if (!stops.includes(stop)) stops.push(stop);
    const place = stops.indexOf(stop);
    const choices = place < names.length ? [...names.slice(place), ...names.slice(0, place)] : [sample, ...names];
    return names.length > 0 ? `\${${stop}|${[...new Set(choices)].join(',')}|}` : whole;
  });
}

import { indented } from '../../../frontends/printing/retries';
import type { Client } from '../../model/client';
import { configNameOf, connectionOf, SUFFIX, type DeadLetterPhrases, type Setting } from './phrases';

const converters = ({ settings }: Client) =>
  settings.written.filter(({ name }) => /(?:key|value)[._](?:de)?serializer/.test(name));

/** Both work on bytes, or both convert the same parts. */
function takes({ consumer }: Setting, { client }: { readonly client?: Client }): boolean {
  const partsOf = (each: Client) =>
    converters(each)
      .map(({ name }) => name.slice(0, 3))
      .sort()
      .join();
  return client?.profile === consumer.profile && partsOf(client) === partsOf(consumer);
}

const quoteOf = ({ consumer, text }: Setting): string =>
  /["']/.exec(text({ ...consumer.origin.at, end: Infinity }))?.[0] ?? '"';

export const confluentDeadLetters: DeadLetterPhrases = {
  name: 'dead_letters',
  self: () => 'self.',
  takes: (setting, producer) => takes(setting, producer) || (!producer.client && producer.type?.name === 'Producer'),
  open: (setting) => {
    const [name, entries, quote] = [configNameOf(setting), connectionOf(setting), quoteOf(setting)];
    const quoted = (text: string) => quote + text + quote;
    const prefixes = ['bootstrap.', 'security.', 'sasl.', 'ssl.', 'oauth_cb'].map(quoted).join(', ');
    const copied = entries
      ? entries.map((entry) => `${quoted(entry.name)}: ${name ? `${name}[${quoted(entry.name)}]` : entry.value}`)
      : name && [`**{key: value for key, value in ${name}.items() if key.startswith((${prefixes}))}`];
    if (!copied || converters(setting.consumer).length > 0) return undefined;
    const all = [...copied, `${quoted('enable.idempotence')}: True`];
    return {
      lines: ['from confluent_kafka import Producer', 'Producer({', ...all.map((entry) => `\t${entry},`), '})'],
    };
  },
  forEach: (_, batch, record, [importing = '', ...lines]) => [
    importing,
    `for ${record} in ${batch}:`,
    ...indented(lines),
  ],
  send: (setting, producer, { record }) => [
    'from confluent_kafka import KafkaException',
    'reports = []',
    `${producer}.produce(`,
    `\t${record}.topic() + ${quoteOf(setting)}${SUFFIX}${quoteOf(setting)},`,
    `\tkey=${record}.key(),`,
    `\tvalue=${record}.value(),`,
    `\theaders=${record}.headers(),`,
    '\ton_delivery=lambda failure, _: reports.append(failure),',
    ')',
    `${producer}.flush()`,
    'if reports[0] is not None:',
    '\traise KafkaException(reports[0])',
  ],
};

/** For a deserializer that only decodes text or JSON, the serializer that undoes it. */
function inverseOf(deserializer: string): string | undefined {
  if (/^(?:lambda \w+: )?json\.loads(?:\(\w+(?:\.decode\([^()]*\))?\))?$/.test(deserializer))
    return 'lambda value: json.dumps(value).encode()';
  return /^lambda \w+: \w+\.decode\((?:["']utf-?8["'])?\)$/i.test(deserializer)
    ? 'lambda text: None if text is None else text.encode()'
    : undefined;
}

function keywordsOf(setting: Setting): string[] | undefined {
  const serializers = converters(setting.consumer).map(({ name, definition: { valueAt } }) => {
    const inverse = valueAt && inverseOf(setting.text(valueAt));
    return inverse && `${name.replace('deserializer', 'serializer')}=${inverse}`;
  });
  const entries = connectionOf(setting)?.map(({ name, value }) => `${name}=${value}`);
  return entries && serializers.every((each) => each !== undefined) ? [...entries, ...serializers] : undefined;
}

const argumentsOf = (setting: Setting, record: string): string =>
  `${record}.topic + ${quoteOf(setting)}${SUFFIX}${quoteOf(setting)}, key=${record}.key, value=${record}.value, headers=list(${record}.headers)`;

const inEachPartition: DeadLetterPhrases['forEach'] = (_, batch, record, lines) => [
  `for of_partition in ${batch}.values():`,
  `\tfor ${record} in of_partition:`,
  ...indented(lines, 2),
];

export const kafkaPythonDeadLetters: DeadLetterPhrases = {
  forEach: inEachPartition,
  name: 'dead_letters',
  self: () => 'self.',
  takes,
  open: (setting) => {
    const keywords = keywordsOf(setting)?.concat(`acks=${quoteOf(setting)}all${quoteOf(setting)}`);
    return (
      keywords && {
        lines: ['from kafka import KafkaProducer', 'KafkaProducer(', ...keywords.map((each) => `\t${each},`), ')'],
        close: (name) => `${name}.close()`,
      }
    );
  },
  send: (setting, producer, { record }) => [`${producer}.send(`, `\t${argumentsOf(setting, record)}`, ').get()'],
};

export const aiokafkaDeadLetters: DeadLetterPhrases = {
  forEach: inEachPartition,
  name: 'dead_letters',
  self: () => 'self.',
  takes,
  open: (setting) => {
    const keywords = keywordsOf(setting)?.concat('enable_idempotence=True');
    return (
      keywords && {
        lines: [
          'from aiokafka import AIOKafkaProducer',
          'AIOKafkaProducer(',
          ...keywords.map((each) => `\t${each},`),
          ')',
        ],
        close: (name) => `await ${name}.stop()`,
      }
    );
  },
  // Starting a producer that has been started does nothing.
  send: (setting, producer, { record }, isNew) => [
    ...(isNew ? [`await ${producer}.start()`] : []),
    `await ${producer}.send_and_wait(`,
    `\t${argumentsOf(setting, record)}`,
    ')',
  ],
};

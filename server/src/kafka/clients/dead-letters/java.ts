import { futureHandlers } from '../../../frontends/java/print-waits';
import { indented } from '../../../frontends/printing/retries';
import { configNameOf, SUFFIX, type DeadLetterPhrases, type Setting } from './phrases';

const serializers: Readonly<Record<string, string | undefined>> = {
  String: 'StringSerializer',
  'byte[]': 'ByteArraySerializer',
  ByteArray: 'ByteArraySerializer',
};

/** From the nearest `Consumer<K, V>` before the place where it is built, since `new KafkaConsumer<>` does not say. */
function typesOf({
  consumer: {
    origin: { at },
  },
  derive,
}: Setting): string[] {
  const lastTypesIn = (text: string) =>
    [...text.matchAll(/Consumer<\s*([^,<>]+?)\s*,\s*([^,<>]+?)\s*>/g)].at(-1)?.slice(1);
  return derive({ ...at, start: 0 }, lastTypesIn) ?? [];
}

export const javaDeadLetters: DeadLetterPhrases = {
  name: 'deadLetters',
  self: () => '',
  takes: (setting, { type }) =>
    /^(?:Kafka)?Producer$/.test(type?.name ?? '') &&
    type?.args.map(({ name }) => name).join() === typesOf(setting).join(),
  open: (setting) => {
    const [config, types] = [configNameOf(setting), typesOf(setting)];
    const made = types.flatMap((type) => serializers[type] ?? []).map((name) => `new ${name}()`);
    // A consumer's interceptors are of the wrong type for a producer. It ignores the other settings that it does not know.
    const intercepts = setting.consumer.settings.written.some(({ name }) => /interceptor/i.test(name));
    if (!config || made.length !== 2 || intercepts) return undefined;
    return {
      type: `KafkaProducer<${types.join(', ')}>`,
      lines: [`new KafkaProducer<${types.join(', ')}>(`, `\t\t${config}, ${made.join(', ')})`],
      close: (name) => `${name}.close();`,
    };
  },
  send: (_, producer, { record }) => [
    'try {',
    `\t${producer}.send(new ProducerRecord<>(`,
    `\t\t\t${record}.topic() + "${SUFFIX}", null, ${record}.key(), ${record}.value(), ${record}.headers())).get();`,
    ...futureHandlers,
  ],
  forEach: (setting, batch, record, lines) => {
    const types = typesOf(setting);
    return types.length === 2
      ? [`for (ConsumerRecord<${types.join(', ')}> ${record} : ${batch}) {`, ...indented(lines), '}']
      : undefined;
  },
};

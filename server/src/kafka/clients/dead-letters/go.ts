import { checked, CONTEXT, PASS_ON } from '../../../frontends/go/print-errors';
import { configNameOf, SUFFIX, type DeadLetterPhrases } from './phrases';

const name = 'deadLetters';

const self = (method: string): string | undefined => /^func \(([a-z]\w*) /i.exec(method)?.[1]?.concat('.');

const copyOf = (record: string): string => `Key: ${record}.Key, Value: ${record}.Value, Headers: ${record}.Headers`;

export const kafkaGoDeadLetters: DeadLetterPhrases = {
  name,
  self,
  // A writer that has a topic of its own refuses a message that names one.
  takes: (_, { client }) => client?.origin.isBuilt === true && !client.settings.config?.fields.has('Topic'),
  open: ({ receiver }) =>
    receiver === undefined
      ? undefined
      : {
          isInLoopFunction: true,
          // Only `NewWriter` takes the reader's dialer, with its TLS and SASL settings.
          lines: [
            `${name} := kafka.NewWriter(kafka.WriterConfig{`,
            `\tBrokers:   ${receiver}.Config().Brokers,`,
            `\tDialer:    ${receiver}.Config().Dialer,`,
            '\tBalancer:  &kafka.Hash{},',
            '\tBatchSize: 1,',
            '})',
            `defer ${name}.Close()`,
          ],
        },
  send: (_, writer, { record }) => [
    `dead := kafka.Message{Topic: ${record}.Topic + "${SUFFIX}", ${copyOf(record)}}`,
    checked(`${writer}.WriteMessages(${CONTEXT}, dead)`),
  ],
};

export const franzDeadLetters: DeadLetterPhrases = {
  name,
  self,
  needsNoProducer: true,
  takes: () => false,
  send: (_, client, { record }) => [
    `dead := &kgo.Record{Topic: ${record}.Topic + "${SUFFIX}", ${copyOf(record)}}`,
    checked(`${client}.ProduceSync(${CONTEXT}, dead).FirstErr()`),
  ],
};

export const confluentGoDeadLetters: DeadLetterPhrases = {
  name,
  self,
  takes: (_, { type, client }) => client !== undefined || type?.name === 'Producer',
  open: (setting) => {
    const { configAt } = setting.consumer.origin;
    const written = configAt && setting.text(configAt);
    const servers = setting.consumer.settings.written.filter((each) =>
      /^(?:bootstrap|security|sasl|ssl)\./.test(each.name),
    );
    const entries = servers.flatMap(({ name: key, definition: { valueAt } }) =>
      valueAt ? `"${key}": ${setting.text(valueAt)}` : [],
    );
    const config =
      configNameOf(setting) ??
      (written && /^&\w+$/.test(written)
        ? written
        : `&kafka.ConfigMap{${[...entries, '"enable.idempotence": true'].join(', ')}}`);
    if (!written || config.includes('\n') || (!written.includes('ConfigMap{') && config !== written)) return undefined;
    return {
      isInLoopFunction: true,
      needsCreation: true,
      lines: [
        `${name}, err := kafka.NewProducer(${config})`,
        'if err != nil {',
        `\t${PASS_ON}`,
        '}',
        `defer ${name}.Close()`,
      ],
    };
  },
  send: (_, producer, { record }) => [
    `deadTopic := *${record}.TopicPartition.Topic + "${SUFFIX}"`,
    `dead := &kafka.Message{${copyOf(record)}}`,
    'dead.TopicPartition = kafka.TopicPartition{Topic: &deadTopic, Partition: kafka.PartitionAny}',
    'delivered := make(chan kafka.Event, 1)',
    checked(`${producer}.Produce(dead, delivered)`),
    checked('(<-delivered).(*kafka.Message).TopicPartition.Error'),
  ],
};

/** A claim shows neither the brokers nor the config, so only a producer that the handler has will do. */
export const saramaDeadLetters: DeadLetterPhrases = {
  name,
  self,
  takes: (_, { type }) => type?.name === 'SyncProducer',
  send: (_, producer, { record }) => [
    `dead := &sarama.ProducerMessage{Topic: ${record}.Topic + "${SUFFIX}", Key: sarama.ByteEncoder(${record}.Key), Value: sarama.ByteEncoder(${record}.Value)}`,
    `for _, header := range ${record}.Headers {`,
    '\tdead.Headers = append(dead.Headers, *header)',
    '}',
    checked(`${producer}.SendMessage(dead)`, '_, _, '),
  ],
};

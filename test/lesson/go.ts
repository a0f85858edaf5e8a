import { withGiven } from './given';
import type { Language } from './languages';

const given = {
  reader: 'reader := kafka.NewReader(kafka.ReaderConfig{GroupID: "billing", Topic: "orders"})',
  parking: 'parking := &kafka.Writer{Topic: "orders.dead", Balancer: &kafka.Hash{}, RequiredAcks: kafka.RequireAll}',
  client:
    'client, err := kgo.NewClient(kgo.ConsumerGroup("billing"), kgo.ConsumeTopics("orders"), kgo.DisableAutoCommit())\ncheck(err)',
  consumer: `consumer, err := kafka.NewConsumer(&kafka.ConfigMap{"group.id": "billing", "auto.offset.reset": "earliest", "enable.auto.commit": false})
check(err)
check(consumer.Subscribe("orders", nil))`,
  producer: `producer, err := kafka.NewProducer(&kafka.ConfigMap{"transactional.id": "pricing-" + instance, "go.delivery.reports": false})
check(err)
check(producer.InitTransactions(ctx))`,
  priced: 'topic := "orders.priced"\npriced := kafka.TopicPartition{Topic: &topic, Partition: kafka.PartitionAny}',
};

const packages = {
  context: 'context',
  sql: 'database/sql',
  'kafka.ConfigMap': 'github.com/confluentinc/confluent-kafka-go/v2/kafka',
  'uuid.': 'github.com/google/uuid',
  'kafka.NewReader': 'github.com/segmentio/kafka-go',
  'kgo.': 'github.com/twmb/franz-go/pkg/kgo',
  log: 'log',
  'sarama.': 'github.com/IBM/sarama',
  'time.': 'time',
};

function wrap(body: string) {
  const code = `func check(err error) {
\tif err != nil {
\t\tlog.Fatal(err)
\t}
}

func Run(ctx context.Context, handle func([]byte) error, database *sql.DB, instance string, key, value []byte) error {
${withGiven(given, body).trimEnd().replace(/^/gm, '\t')}
\treturn nil
}
`;
  const imports = Object.entries(packages).flatMap(([sign, path]) => (code.includes(sign) ? `\t"${path}"\n` : []));
  return { 'example.go': `package example\n\nimport (\n${imports.join('')})\n\n${code}` };
}

export const go: Language = { id: 'go', given: {}, wrap };

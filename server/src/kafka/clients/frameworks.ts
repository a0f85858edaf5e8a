/** What marks the place where a consumer is set up. */
export interface ConsumerSigns {
  /** Calls that set up a consumer, and types that a handler implements. */
  readonly calls?: readonly string[];
  readonly bases?: readonly string[];
  /** Annotations on a handler, and types whose creation sets up a consumer. */
  readonly annotations?: readonly string[];
  readonly creations?: readonly string[];
  /** Types of a parameter through which a function sets up a consumer. */
  readonly parameters?: readonly string[];
  /** A key in the application's settings that binds a consumer. */
  readonly setting?: RegExp;
  /** Where other libraries or brokers have the same names: what a file that uses them for Kafka says. */
  readonly sign?: RegExp;
}

/** Frameworks that hide the poll loop and that Oncewise does not model. Their consumers are marked, never judged. */
export interface Framework extends ConsumerSigns {
  readonly name: string;
  /** A file that uses it opens a namespace that starts with this. */
  readonly namespace: string;
  /**
   * Where one file can import it for the whole application, as `global using` does: what that file says. A call that no
   * other library has is sign enough.
   */
  readonly sharedImport?: string;
}

export const frameworks: readonly Framework[] = [
  { name: 'Faust', namespace: 'faust', annotations: ['agent'], sharedImport: 'import faust' },
  { name: 'Spark Streaming', namespace: 'pyspark', calls: ['load'], sign: /readStream[^]{0,200}["']kafka["']/ },
  { name: 'Quix Streams', namespace: 'quixstreams', calls: ['dataframe'] },
  { name: 'PyKafka', namespace: 'pykafka', calls: ['get_simple_consumer', 'get_balanced_consumer'] },
  {
    name: 'Micronaut Kafka Streams',
    namespace: 'io.micronaut.configuration.kafka.streams',
    parameters: ['ConfiguredStreamBuilder'],
  },
  {
    name: 'Reactor Kafka',
    namespace: 'reactor.kafka',
    calls: ['receive', 'receiveAutoAck', 'receiveAtmostOnce', 'receiveExactlyOnce'],
  },
  {
    name: 'Spring Cloud Stream',
    namespace: 'org.springframework.cloud.stream',
    annotations: ['ServiceActivator', 'Transformer'],
    parameters: ['PollableMessageSource'],
    setting: /^spring\.cloud\.stream\.bindings\.functionRouter-in-0\.destination$/i,
  },
  {
    name: 'Spring Integration',
    namespace: 'org.springframework.integration.kafka',
    calls: ['messageDrivenChannelAdapter', 'inboundChannelAdapter', 'inboundGateway'],
    creations: ['KafkaMessageDrivenChannelAdapter', 'KafkaMessageSource', 'KafkaInboundGateway'],
  },
  {
    name: 'Spring endpoint',
    namespace: 'org.springframework.kafka.config',
    creations: ['MethodKafkaListenerEndpoint'],
  },
  { name: 'Parallel Consumer', namespace: 'io.confluent.parallelconsumer', calls: ['createEosStreamProcessor'] },
  { name: 'Flink', namespace: 'org.apache.flink.connector.kafka.source', calls: ['fromSource'] },
  { name: 'Flink', namespace: 'org.apache.flink.streaming.connectors.kafka', creations: ['FlinkKafkaConsumer'] },
  { name: 'Spark Streaming', namespace: 'org.apache.spark.streaming.kafka', calls: ['createDirectStream'] },
  { name: 'Storm', namespace: 'org.apache.storm.kafka', creations: ['KafkaSpout'] },
  { name: 'Vert.x Kafka', namespace: 'io.vertx.kafka.client.consumer', calls: ['handler', 'batchHandler'] },
  { name: 'Akka Streams', namespace: 'akka.kafka', calls: ['plainSource', 'committableSource', 'atMostOnceSource'] },
  {
    name: 'kafka-node',
    namespace: 'kafka-node',
    creations: ['Consumer', 'ConsumerGroup', 'ConsumerGroupStream', 'ConsumerStream', 'HighLevelConsumer'],
  },
  { name: 'Platformatic Kafka', namespace: '@platformatic/kafka', creations: ['Consumer'] },
  { name: 'Kafka Streams', namespace: 'kafka-streams', calls: ['getKStream', 'getKTable'] },
  {
    name: 'Akka Streams',
    namespace: 'Akka.Streams.Kafka',
    calls: [
      'PlainSource',
      'CommittableSource',
      'AtMostOnceSource',
      'CommittablePartitionedSource',
      'PlainPartitionedSource',
    ],
  },
  {
    name: 'Kafka Streams',
    namespace: 'Streamiz.Kafka',
    calls: ['Stream', 'Table'],
    sharedImport: 'global using Streamiz.Kafka',
  },
  {
    name: 'Silverback',
    namespace: 'Silverback',
    calls: ['AddKafkaEndpoints', 'AddKafkaClients'],
    sharedImport: 'AddKafka',
  },
  {
    name: 'Wolverine',
    namespace: 'Wolverine.Kafka',
    calls: ['ListenToKafkaTopic'],
    sharedImport: 'ListenToKafkaTopic',
  },
  { name: 'Watermill', namespace: 'github.com/ThreeDotsLabs/watermill-kafka', calls: ['NewSubscriber'] },
  { name: 'Goka', namespace: 'github.com/lovoo/goka', calls: ['NewProcessor'] },
];

/** How each modelled client's consumer is set up. A file that does so and has no part in a verdict is reported. */
export const consumerSetups: readonly ConsumerSigns[] = [
  { creations: ['ConsumerBuilder', 'InstrumentedConsumerBuilder'] },
  { creations: ['KafkaConsumer', 'KafkaShareConsumer'], sign: /org\.apache\.kafka|rdkafka|kafka-javascript/ },
  { parameters: ['KafkaConsumer', 'AIOKafkaConsumer'], sign: /\.(?:poll|consume|getone|getmany)\(/ },
  { annotations: ['KafkaListener', 'KafkaListeners'] },
  { calls: ['consumer'], sign: /groupId|kafkajs/ },
  { calls: ['KafkaConsumer', 'AIOKafkaConsumer'], sign: /^\s*(?:from|import) (?:aio)?kafka\b/m },
  { calls: ['Consumer', 'DeserializingConsumer', 'AvroConsumer', 'AIOConsumer'], sign: /confluent_kafka/ },
  { calls: ['NewReader'], sign: /kafka\w*\.NewReader/ },
  { calls: ['NewConsumer', 'NewConsumerGroup', 'NewConsumerGroupFromClient'], sign: /\/sarama"|confluent-kafka-go/ },
  { calls: ['ConsumeTopics', 'ConsumePartitions'], sign: /kgo\./ },
  { annotations: ['EventPattern', 'MessagePattern'], sign: /KafkaContext|Transport\.KAFKA/ },
  { calls: ['AddConsumer'], sign: /AddMiddlewares/ },
  { calls: ['TopicEndpoint'] },
  { annotations: ['subscriber'], sign: /faststream\.(?:kafka|confluent)/ },
];

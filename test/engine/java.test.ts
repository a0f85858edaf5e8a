import { expect, test } from 'vitest';
import { analyse } from '../support/analyse';
import { casesOf } from '../support/cases';
import { reportOn } from '../support/judge-case';

const setups: [framework: string, imported: string, setup: string][] = [
  [
    'Spring Integration',
    'org.springframework.integration.kafka.dsl.Kafka',
    'Kafka.messageDrivenChannelAdapter(factory, "orders")',
  ],
  [
    'Spring Integration',
    'org.springframework.integration.kafka.inbound.*',
    'new KafkaMessageDrivenChannelAdapter<>(container)',
  ],
  ['Spring endpoint', 'org.springframework.kafka.config.*', 'new MethodKafkaListenerEndpoint<>()'],
  ['Parallel Consumer', 'io.confluent.parallelconsumer.*', 'ParallelStreamProcessor.createEosStreamProcessor(options)'],
  ['Flink', 'org.apache.flink.connector.kafka.source.KafkaSource', 'env.fromSource(source, marks, "orders")'],
  ['Flink', 'org.apache.flink.streaming.connectors.kafka.*', 'new FlinkKafkaConsumer<>("orders", schema, props)'],
  ['Spark Streaming', 'org.apache.spark.streaming.kafka010.*', 'KafkaUtils.createDirectStream(context, place, topics)'],
  ['Storm', 'org.apache.storm.kafka.spout.KafkaSpout', 'new KafkaSpout<>(config)'],
];

test.each(setups)('%s is marked as not analysed where a file imports %s', async (framework, imported, setup) => {
  const job = `class Job { Object orders() { return ${setup}; } }`;
  const { unanalysed, verdicts } = await analyse({ 'a/Job.java': `import ${imported};\n${job}`, 'b/Job.java': job });
  expect(unanalysed.map((each) => [each.at.file, each.framework])).toEqual([['/workspace/a/Job.java', framework]]);
  expect(verdicts).toEqual([]);
});

const reportOnCase = (folder: string, name: string) =>
  reportOn(casesOf(folder).find((each) => each.name.replace('.java', '') === name)?.files ?? {});

test('a reply that Spring sends gets advice that needs no call to wait on', async () => {
  const { findings } = await reportOnCase('java-spring', 'reply-not-awaited');
  expect(findings.filter(({ rule }) => rule === 'output-not-confirmed').map(({ message }) => message)).toEqual([
    'Nothing waits for the reply, so the container moves the offset before the broker has it and a crash loses it; run the listener in a Kafka transaction, or send from the listener and wait.',
  ]);
});

test.each([
  ['ok-parse-falls-back', []],
  ['ok-unparsable', ['a record that cannot be parsed']],
])('%s drops %j', async (name, drops) => {
  const { verdicts } = await reportOnCase('java', name);
  expect(verdicts.map((verdict) => verdict.drops)).toEqual([drops]);
});

test('a transaction left open is reported at the catch that leaves it so, not at one that takes a later failure', async () => {
  const { findings } = await reportOnCase('java', 'txn-left-open-then-other-failure');
  expect(findings.filter(({ rule }) => rule === 'missing-abort')).toHaveLength(1);
});

test('a module that only packages a service is no second service', async () => {
  const pom = (name: string, ...needs: string[]) => {
    const named = (each: string) => `<groupId>shop</groupId><artifactId>${each}</artifactId>`;
    const dependencies = needs.map((each) => `<dependency>${named(each)}</dependency>`).join('');
    return `<project>${named(name)}<dependencies>${dependencies}</dependencies></project>`;
  };
  const { summaries } = await analyse({
    'image/pom.xml': pom('image', 'orders'),
    'orders/pom.xml': pom('orders'),
    'orders/src/main/java/Orders.java': `import org.springframework.kafka.annotation.KafkaListener;
      @Component class Orders { @KafkaListener(topics = "orders") void on(String order) { store.save(order); } }`,
  });
  expect(summaries.map(({ service, consumers }) => [service, consumers.length])).toEqual([['orders', 1]]);
});

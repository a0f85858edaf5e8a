import { describe, expect, test } from 'vitest';
import { analyse, nameOf, type Files } from '../support/analyse';

const unreadOf = async (files: Files) =>
  Object.fromEntries((await analyse(files)).unread.map(({ at, reason }) => [nameOf(at.file), reason]));

const frameworksOf = async (files: Files) =>
  (await analyse(files)).unanalysed.map(({ at, framework }) => `${nameOf(at.file)} ${framework}`);

const loop = 'const c = new Kafka({}).consumer({ groupId: "g" }); c.run({ eachMessage: async (m) => db.save(m) });';
const worker = `import { Kafka } from 'kafkajs';\n${loop}\n`;

describe('a file is named', () => {
  test.each([
    ['Feed.scala', 'import org.apache.kafka.clients.consumer._\n', /does not read Scala/],
    ['main.rs', 'use rdkafka::consumer::Consumer;\n', /does not read Rust/],
    ['orders.rb', 'class Orders < Karafka::BaseConsumer\nend\n', /does not read Ruby/],
    ['a.ipynb', '{"cells": [{"source": ["import os\\n", "from confluent_kafka import Consumer\\n"]}]}', /notebooks/],
    ['H.cs', 'using Acme.Kafka;\nclass H : IHandler { }', /Acme.Kafka, which Oncewise has no model of/],
    ['H.java', 'import com.acme.bus.KafkaHandler;\nclass H implements KafkaHandler { }', /no model of/],
    ['h.ts', "import { listen } from '@acme/kafka';\nlisten('orders', save);", /no model of/],
    ['h.py', 'from acme_kafka import listen\nlisten("orders", save)\n', /no model of/],
    ['h.go', 'package main\nimport (\n\t"acme.com/kafkax"\n)\nfunc main() { kafkax.Listen(save) }\n', /no model of/],
    ['h.js', 'const { Kafka } = require("kafkajs");\nhost(new Kafka({}).consumer({ groupId: "g" }));', /was not found/],
    ['h.py', 'from confluent_kafka import Consumer\nhost(Consumer({"group.id": "g"}))\n', /was not found/],
    ['h.ts', `${worker}function broken( {{ ]`, /could not parse/],
    ['h.ts', `<<<<<<< HEAD\n${worker}=======\n>>>>>>> other\n`, /merge conflict/],
  ])('%s: %j', async (name, text, reason) => {
    expect(await unreadOf({ [name]: text })).toEqual({ [name]: expect.stringMatching(reason) as string });
  });

  test.each([
    ['App.csproj', '<Project><ItemGroup><PackageReference Include="Confluent.Kafka" /></ItemGroup></Project>', 'A.cs'],
    [
      'pom.xml',
      '<project><dependencies><dependency><artifactId>spring-kafka</artifactId></dependency></dependencies></project>',
      'A.java',
    ],
    ['build.gradle', "dependencies { implementation 'org.apache.kafka:kafka-clients:3.8.0' }", 'A.java'],
    ['package.json', '{ "dependencies": { "kafkajs": "^2.2.4" } }', 'a.ts'],
    ['go.mod', 'module a\nrequire (\n\tgithub.com/IBM/sarama v1.45.0\n)\n', 'a.go'],
    ['requirements.txt', 'aiokafka==0.12\n', 'a.py'],
    ['pyproject.toml', '[project]\ndependencies = ["confluent-kafka>=2"]\n', 'a.py'],
  ])('%s, whose service shows no client', async (name, text, source) => {
    expect(await unreadOf({ [name]: text, [source]: '' })).toEqual({
      [name]: expect.stringMatching(/no Kafka client was found/) as string,
    });
  });
});

test.each<Files>([
  { 'a.ts': worker, 'package.json': '{ "dependencies": { "kafkajs": "^2.2.4" } }' },
  { 'a.ts': '', 'package.json': '{ "name": "kafka-demo", "devDependencies": { "kafkajs": "^2.2.4" } }' },
  { 'a.ts': "import { start } from './kafka';\nstart();", 'kafka.ts': worker },
  { 'a.ts': "import { SnappyCodec } from 'kafkajs-snappy';\n// import x from 'old-kafka';" },
  { 'A.cs': 'using Shop.Kafka;\nclass A { }', 'Topics.cs': 'namespace Shop.Kafka;\nclass Topics { }' },
  {
    'shop/A.java': 'import shop.kafka.Order;\nclass A { }',
    'shop/B.scala': 'import shop.kafka.Order\n',
    'shop/kafka/Order.scala': '',
  },
  { 'Notes.scala': '// We use Kafka elsewhere.\nobject Notes' },
  { 'a.ts': 'function broken( {{ ]' },
])('nothing is named in %j', async (files) => {
  expect(await unreadOf(files)).toEqual({});
});

test('a framework is marked where another file imports it, or where it is injected or bound', async () => {
  expect(
    await frameworksOf({
      'Usings.cs': 'global using Wolverine.Kafka;',
      'Program.cs': 'options.ListenToKafkaTopic("orders");',
    }),
  ).toEqual(['Program.cs Wolverine']);
  expect(
    await frameworksOf({
      'app.py': 'import faust\napp = faust.App("billing")\n',
      'orders.py': 'from app import app\n@app.agent("orders")\ndef handle(order): pass\n',
    }),
  ).toEqual(['orders.py Faust']);
  expect(
    await frameworksOf({
      'Totals.java':
        'import io.micronaut.configuration.kafka.streams.ConfiguredStreamBuilder;\nclass Totals { void build(ConfiguredStreamBuilder b) { b.stream("a"); } }',
    }),
  ).toEqual(['Totals.java Micronaut Kafka Streams']);
  expect(
    await frameworksOf({
      'application.yml':
        'spring.cloud.stream:\n  kafka.binder.brokers: b\n  bindings.functionRouter-in-0.destination: orders\n',
    }),
  ).toEqual(['application.yml Spring Cloud Stream']);
});

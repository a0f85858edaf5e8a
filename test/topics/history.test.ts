import { readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { sourceKindOf } from '../../server/src/frontends/catalog';
import { gitRepository } from '../schemas/git-repository';
import { parses, type Files } from '../support/analyse';
import { scratch, writeFiles } from '../workspace/scratch';
import { commit, consuming, findingsOf, producing, service } from './project';

/** The messages for a change. Each finding's fix must parse and remove it; its text is given after `=>`. */
async function reported(rule: string, before: Files, after: Files): Promise<string[]> {
  const root = gitRepository(before);
  writeFiles(root, after);
  const findings = await findingsOf(rule, root);
  const edits = findings.flatMap(({ fixes }) => fixes[0]?.edits ?? []).sort((a, b) => b.start - a.start);
  for (const { file, start, end, newText } of edits) {
    const text = readFileSync(file, 'utf8');
    writeFileSync(file, text.slice(0, start) + newText + text.slice(end));
    if (sourceKindOf(file)) expect(await parses(file.slice(root.length + 1), readFileSync(file, 'utf8'))).toBe(true);
  }
  expect(await findingsOf(rule, root)).toHaveLength(findings.filter(({ fixes }) => fixes.length === 0).length);
  return findings.map(({ message, fixes }) => `${message} => ${fixes[0]?.edits[0]?.newText.trim() ?? 'none'}`);
}

const matching = (patterns: readonly RegExp[]) => patterns.map((pattern): unknown => expect.stringMatching(pattern));

describe('group-renamed', () => {
  const inGroup = (group: string, reset = 'Latest', topic = 'orders') =>
    service('app', consuming(topic, { settings: `GroupId = ${group}, AutoOffsetReset = AutoOffsetReset.${reset}` }));
  const withConstant = (id: string) => ({
    ...inGroup('Groups.Id'),
    'app/Groups.cs': `static class Groups { public const string Id = "${id}"; }`,
  });
  const inJava = (id: string) => ({
    'src/main/resources/application.properties': `spring.kafka.consumer.group-id=${id}\n`,
    'src/main/java/Feed.java': `import org.springframework.kafka.annotation.KafkaListener;\n@Component class Feed { Store store; @KafkaListener(topics = "orders") void on(String order) { store.save(order); } }`,
  });

  test.each<[string, Files, Files, RegExp[]]>([
    [
      'a new id',
      inGroup('"blue"'),
      inGroup('"green"'),
      [/was "blue" in main, so "green" .*=> AutoOffsetReset.Earliest/],
    ],
    ['a constant in another file', withConstant('blue'), withConstant('green'), [/"green"/]],
    ['a Spring setting', inJava('blue'), inJava('green'), [/"green".*earliest$/]],
    ['from earliest', inGroup('"blue"'), inGroup('"green"', 'Earliest'), []],
    ['the same id in a constant', inGroup('"blue"'), withConstant('blue'), []],
    ['an id from the environment', inGroup('"blue"'), inGroup('args[0]'), []],
    ['another topic too', inGroup('"blue"'), inGroup('"green"', 'Latest', 'returns'), []],
    ['a new service', inGroup('"blue"'), service('audit', consuming('orders')), []],
  ])('%s', async (_, before, after, expected) => {
    expect(await reported('group-renamed', before, after)).toEqual(matching(expected));
  });

  test('a comment silences it, and so does having no git', async () => {
    const root = gitRepository(withConstant('blue'));
    writeFiles(root, {
      'app/Groups.cs': `// oncewise-disable group-renamed\n${withConstant('green')['app/Groups.cs']}`,
    });
    expect(await findingsOf('group-renamed', root, '/app/Program.cs')).toEqual([]);
    expect(await findingsOf('group-renamed', scratch(inGroup('"green"')))).toEqual([]);
  });
});

describe('json-contract-changed', () => {
  const writer =
    (call = 'JsonSerializer.Serialize(order)') =>
    (type: string) => ({
      ...service('app', `Order order = Load();${producing('orders', { value: call })}`),
      'app/Order.cs': `using System.Text.Json.Serialization;\n${type}`,
    });
  const reader = (type: string) => ({
    ...service(
      'app',
      consuming('orders', {
        body: `await store.SaveAsync(JsonSerializer.Deserialize<Order>(record.Message.Value)); ${commit}`,
      }),
    ),
    'app/Order.cs': type,
  });
  const jackson = (type: string) => ({
    'Order.java': type,
    'Sender.java': `import com.fasterxml.jackson.databind.ObjectMapper;\nimport org.apache.kafka.clients.producer.*;
      class Sender { final ObjectMapper mapper = new ObjectMapper();
        void send(KafkaProducer<String, String> producer, Order order) throws Exception {
          producer.send(new ProducerRecord<>("orders", "key", mapper.writeValueAsString(order))).get(); } }`,
  });
  const spring = (type: string) => ({
    'src/main/resources/application.properties':
      'spring.kafka.consumer.value-deserializer=org.springframework.kafka.support.serializer.JsonDeserializer\n',
    'src/main/java/Order.java': type,
    'src/main/java/Feed.java': `import org.springframework.kafka.annotation.KafkaListener;\n@Component class Feed { Store store; @KafkaListener(topics = "orders", groupId = "g") void on(Order order) { store.save(order); } }`,
  });
  const record = (members: string) => `public record Order(string Id, ${members});`;
  const bean = (field: string, getter: string) =>
    `class Order {\n  private long ${field};\n  public long get${getter}() { return ${field}; }\n}`;
  const camel =
    'JsonSerializer.Serialize(order, new JsonSerializerOptions { PropertyNamingPolicy = JsonNamingPolicy.CamelCase })';
  const [total, gross] = [record('long Total'), record('long Gross')];

  test.each<[string, (type: string) => Files, string, string, RegExp[]]>([
    [
      'a rename',
      writer(),
      total,
      gross,
      [/Order.Gross travelled as "Total".*=> \[property: JsonPropertyName\("Total"\)\]$/],
    ],
    ['under a naming policy', writer(camel), total, gross, [/JsonPropertyName\("total"\)/]],
    [
      'with Newtonsoft',
      writer('JsonConvert.SerializeObject(order)'),
      total,
      gross,
      [/Newtonsoft.Json.JsonProperty\("Total"\)/],
    ],
    [
      'a changed annotation',
      writer(),
      record('[property: JsonPropertyName("a")] long Total'),
      record('[property: JsonPropertyName("b")] long Total'),
      [/=> "a"$/],
    ],
    [
      'inside a list',
      writer(),
      `${record('List<Line> Lines')} record Line(int Count);`,
      `${record('List<Item> Lines')} record Item(int Units);`,
      [/Item.Units/],
    ],
    ['a new type', writer(), total, record('string Total'), [/was a whole number in main and is now text/]],
    ['a removal', writer(), record('long Total, bool Paid'), total, [/had "Paid"/]],
    ['newly ignored', writer(), total, record('[property: JsonIgnore] long Total'), [/had "Total"/]],
    ['an addition, a wider number and a new order', writer(), record('int Total'), record('bool Paid, long Total'), []],
    ['a private field', writer(), 'class Order { private int _a; }', 'class Order { private int _b; }', []],
    ['a class that does not travel', writer(), `${total} record Row(int A);`, `${total} record Row(int B);`, []],
    ['a rename in a reader', reader, total, gross, [/records that hold "Total" read as a default/]],
    ['a reader that needs less, or takes more', reader, record('long Total, bool Paid'), record('decimal Total'), []],
    [
      'a Java record',
      jackson,
      'record Order(long total) {}',
      'record Order(long gross) {}',
      [/JsonProperty\("total"\)$/],
    ],
    ['a Java getter', jackson, bean('total', 'Total'), bean('gross', 'Gross'), [/JsonProperty\("total"\)$/]],
    ['only the field behind a getter', jackson, bean('total', 'Total'), bean('gross', 'Total'), []],
    ['a listener’s parameter', spring, 'record Order(long total) {}', 'record Order(long gross) {}', [/Order.gross/]],
    [
      'an alias in a reader',
      spring,
      'record Order(long total) {}',
      'record Order(@JsonAlias("total") long gross) {}',
      [],
    ],
  ])('%s', async (_, project, before, after, expected) => {
    expect(await reported('json-contract-changed', project(before), project(after))).toEqual(matching(expected));
  });
});

describe('json-contract-changed in other languages', () => {
  const node = (code: string) => (type: string) => ({
    'order.ts': type,
    'app.ts': `import { Kafka } from 'kafkajs';\nimport type { Order } from './order';\nconst kafka = new Kafka({ brokers: [] });\n${code}`,
  });
  const nodeSend = (value: string) =>
    `await kafka.producer().send({ topic: 'orders', messages: [{ value: ${value} }] });`;
  const nodeWriter = node(`export async function publish(order: Order) { ${nodeSend('JSON.stringify(order)')} }`);
  const nodeLiteral = node(
    `const order: Order = { id: 'a', ...load() };\n${nodeSend('Buffer.from(JSON.stringify(order))')}`,
  );
  const nodeReader = (declaration: string) =>
    node(`const consumer = kafka.consumer({ groupId: 'g' });\nawait consumer.subscribe({ topic: 'orders' });
      await consumer.run({ eachMessage: async ({ message }) => { const ${declaration}; await store.save(order); } });`);
  const shape = (members: string) => `export interface Order { id: string; ${members} }`;

  const python = (code: string) => (type: string) => ({
    'models.py': `from dataclasses import dataclass\nfrom pydantic import BaseModel, Field\n${type}`,
    'app.py': `import json\nfrom dataclasses import asdict\nfrom confluent_kafka import Consumer, Producer\nfrom models import Order\n${code}\n`,
  });
  const pythonWriter = (value: string) =>
    python(
      `producer = Producer({})\ndef publish(order: Order):\n    producer.produce('orders', value=${value})\n    producer.flush()`,
    );
  const pythonReader = (read: string) =>
    python(
      `def main():\n    consumer = Consumer({'group.id': 'g'})\n    consumer.subscribe(['orders'])\n    while True:\n        text = consumer.poll(1).value()\n        ${read}\n        store.save(order)\nmain()`,
    );
  const model = (field: string) => `class Order(BaseModel):\n    id: str\n    ${field}\n`;
  const data = (field: string) => `@dataclass\nclass Order:\n    id: str\n    ${field}\n`;

  const go = (code: string) => (type: string) => ({
    'go.mod': 'module example.com/shop\n',
    'order.go': `package main\n${type}\n`,
    'main.go': `package main\nimport (\n"context"\n"encoding/json"\n"github.com/segmentio/kafka-go"\n)\nfunc main() {\nctx := context.Background()\n${code}\n}`,
  });
  const goWriter = go(
    `writer := &kafka.Writer{Topic: "orders"}\ntext, _ := json.Marshal(Order{ID: "a"})\nwriter.WriteMessages(ctx, kafka.Message{Value: text})`,
  );
  const goReader = go(`reader := kafka.NewReader(kafka.ReaderConfig{Topic: "orders", GroupID: "g"})
    for {\nmessage, _ := reader.FetchMessage(ctx)\nvar order Order\njson.Unmarshal(message.Value, &order)\nstore.Save(order)\nreader.CommitMessages(ctx, message)\n}`);
  const struct = (field: string) => `type Order struct {\n\tID string\n\t${field}\n}`;

  const renamed = [/Order.gross travelled as "total"/];

  test.each<[string, (type: string) => Files, string, string, RegExp[]]>([
    ['an interface', nodeWriter, shape('total: number'), shape('gross: number'), renamed],
    ['a typed literal', nodeLiteral, shape('total: number'), shape('total: string'), [/is now text/]],
    [
      'a list inside an alias',
      nodeWriter,
      'export type Order = { lines: Line[] }; type Line = { n: number }',
      'export type Order = { lines: Line[] }; type Line = { m: number }',
      [/Line.m/],
    ],
    [
      'a declared result',
      nodeReader('order: Order = JSON.parse(message.value.toString())'),
      shape('total: number'),
      shape('gross: number'),
      renamed,
    ],
    [
      'a cast one',
      nodeReader('order = JSON.parse(String(message.value)) as Order'),
      shape('total: number'),
      shape('gross: number'),
      renamed,
    ],
    [
      'a property that moves to a base',
      nodeWriter,
      shape('total: number'),
      'interface Sum { total: number }\nexport interface Order extends Sum { id: string }',
      [],
    ],
    [
      'or into a type that is not seen',
      nodeWriter,
      shape('total: number'),
      'export type Order = Sum & { id: string }',
      [],
    ],
    ['a pydantic model', pythonWriter('order.model_dump_json()'), model('total: int'), model('gross: int'), renamed],
    [
      'its dictionary',
      pythonWriter('json.dumps(order.model_dump()).encode()'),
      model('total: int'),
      model('total: str'),
      [/is now text/],
    ],
    [
      'an alias that is not written',
      pythonWriter('order.model_dump_json().encode()'),
      model('total: int'),
      model('gross: int = Field(alias="total")'),
      renamed,
    ],
    [
      'one that is',
      pythonWriter('order.model_dump_json(by_alias=True)'),
      model('total: int'),
      model('gross: int = Field(alias="total")'),
      [],
    ],
    [
      'one that is read',
      pythonReader('order = Order.model_validate_json(text)'),
      model('n: int = Field(alias="a")'),
      model('n: int = Field(alias="b")'),
      [/=> "a"$/],
    ],
    ['a dataclass', pythonWriter('json.dumps(asdict(order))'), data('total: int'), data('gross: int'), renamed],
    [
      'one that is read',
      pythonReader('fields = json.loads(text); order = Order(**fields)'),
      data('total: int'),
      data('gross: int'),
      renamed,
    ],
    ['a struct', goWriter, struct('Total int64'), struct('Gross int64 // cents'), [/=> `json:"Total"`$/]],
    ['a tag', goWriter, struct('N int `json:"a,omitempty"`'), struct('N int `json:"b,omitempty"`'), [/=> a$/]],
    ['a rename under its tag', goWriter, struct('N int `json:"a"`'), struct('M int64 `json:"a"`'), []],
    ['a field that is no longer exported', goWriter, struct('Total int'), struct('total int'), [/had "Total"/]],
    [
      'one that moves to an embedded struct',
      goWriter,
      struct('Total int'),
      `${struct('Sum')}\ntype Sum struct { Total int }`,
      [],
    ],
    ['a reader', goReader, struct('Total int'), struct('Gross int `db:"gross"`'), [/=> json:"Total"$/]],
    ['which ignores case', goReader, struct('Total int'), struct('Total int `json:"total"`'), []],
  ])('%s', async (_, filesWith, before, after, expected) => {
    expect(await reported('json-contract-changed', filesWith(before), filesWith(after))).toEqual(matching(expected));
  });
});

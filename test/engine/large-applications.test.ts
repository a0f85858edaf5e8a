import { expect, test } from 'vitest';
import { project, safeWorker } from '../cli/samples';
import { analyse } from '../support/analyse';

const many = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => make(index));

const large = (worker: string) => ({
  'App.csproj': project,
  'Worker.cs': worker,
  ...Object.fromEntries(many(250, (index) => [`Plain${index}.cs`, `class Plain${index} { }`] as const)),
});

const injected = (type: string) => `class Worker(${type} consumer, Database database) {
  async Task Run() { while (true) { var record = consumer.Consume(); await database.SaveAsync(record.Message.Value); consumer.Commit(record); } }
}`;

test.each([
  ['names the library', safeWorker],
  ['only names its builder', safeWorker.replace('using Confluent.Kafka;', '')],
  ['only names a consumer of a key and a value', injected('IConsumer<string, List<Order>>')],
  ['has a key with type arguments', injected('IConsumer<Id<Order>, string>')],
])('a large application has its consumer found where it %s', async (_, worker) => {
  expect((await analyse(large(worker))).verdicts).toHaveLength(1);
});

const suite = (ownLoop: string) => ({
  'App.csproj': project,
  'tests/Reader.cs': `using Confluent.Kafka;
class Reader { public static void Read(string group) {
  var consumer = new ConsumerBuilder<string, string>(new ConsumerConfig { GroupId = group, EnableAutoCommit = false }).Build();
  consumer.Subscribe("orders");
  while (true) { var record = consumer.Consume(); store.Save(record.Message.Value); consumer.Commit(record); }
} }`,
  'tests/ReaderTests.cs': `using Confluent.Kafka;
class ReaderTests { void All() { ${many(20, (index) => `Task.Run(() => Reader.Read("g${index}"));`).join(' ')} } }
${ownLoop}`,
});

test('twelve of the tests that share a loop and its set-up are judged, and the verdict says so', async () => {
  const { verdicts } = await analyse(suite(safeWorker.replace('using Confluent.Kafka;', '')));
  const shared = verdicts.filter(({ at }) => at.file.endsWith('/Reader.cs'));
  expect(shared).toHaveLength(12);
  expect(shared[0]?.reason).toContain('more users than the analysis follows');
  expect(verdicts).toHaveLength(13);
});

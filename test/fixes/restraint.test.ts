import { expect, test } from 'vitest';
import { analyse, type Files } from '../support/analyse';

async function findingOf(files: Files, rule: string) {
  const finding = (await analyse(files)).findings.find((each) => each.rule === rule);
  if (!finding) throw new Error(`There is no ${rule}.`);
  return finding;
}

const kindsOf = async (files: Files, rule: string) =>
  (await findingOf(files, rule)).fixes.map(({ kind }) => kind ?? 'unsafe');

const springService = (remaining: string): Files => ({
  'pom.xml': '<project><artifactId>parcels</artifactId></project>',
  'src/main/resources/application.properties':
    'spring.kafka.consumer.value-deserializer=org.springframework.kafka.support.serializer.JsonDeserializer\n',
  'src/main/java/Parcels.java': `import org.springframework.kafka.annotation.KafkaListener;
@Component
public class Parcels {
    Store store;

    @KafkaListener(topics = "parcels", groupId = "depot")
    public void on(Parcel parcel) {
        try {
            store.save(parcel);
        } catch (Exception e) {
            log.error("failed", e);
        }
    }
}`,
  'src/main/java/Alarms.java': `import org.springframework.kafka.listener.DefaultErrorHandler;
@Component
public class Alarms extends DefaultErrorHandler {
    Pager pager;

    @Override
    public void handleRemaining(Exception e, List<ConsumerRecord<?, ?>> rest, Consumer<?, ?> consumer, MessageListenerContainer container) {
        pager.send(rest.get(0));
        ${remaining}
    }
}`,
});

test.each([
  ['failure-skips-record', /^Rethrow/],
  ['poison-pill-blocks', /^Wrap/],
])('no fix for %s sends failures to an error handler that drops the rest of the poll', async (rule, title) => {
  const seeking = await findingOf(springService('super.handleRemaining(e, rest, consumer, container);'), rule);
  expect(seeking.fixes.some((fix) => title.test(fix.title))).toBe(true);
  const dropping = await findingOf(springService(''), rule);
  expect(dropping.fixes.filter(({ kind }) => kind !== 'acceptance')).toEqual([]);
  expect(dropping.trace.at(-1)?.note).toMatch(/drops the rest of the poll/);
});

const worker = (handling: string): Files => ({
  'Program.cs': `using Confluent.Kafka;
var config = new ConsumerConfig { GroupId = "depot", EnableAutoCommit = false };
using var consumer = new ConsumerBuilder<string, string>(config).Build();
using var producer = new ProducerBuilder<string, string>(new ProducerConfig()).Build();
consumer.Subscribe("parcels");
while (true)
{
    var record = consumer.Consume();
    try { await Store.SaveAsync(record.Message.Value); }
    ${handling}
}`,
});
const audit = 'producer.Produce("audit", record.Message);';
const park = 'await producer.ProduceAsync("parked", record.Message);';

test.each([
  ['judgement', `${audit} ${park}`],
  ['unsafe', `${park} ${audit}`],
])('a wait in a catch clause is %s in: %s', async (kind, clause) => {
  const files = worker(`catch (Exception) { ${clause} }\n    consumer.Commit(record);`);
  expect(await kindsOf(files, 'output-not-confirmed')).toEqual([kind]);
});

test('a commit in finally is not blamed for a failure that a catch clause parks', async () => {
  const files = worker(`catch (Exception) { ${park} }\n    finally { consumer.Commit(record); }`);
  expect((await findingOf(files, 'failure-skips-record')).message).toMatch(/ProduceAsync fails|catch clause fails too/);
});

test.each([
  ['unsafe', 'True'],
  // No fix puts a constant in the place of a computed value, so the timer stays on.
  ['judgement', 'is_automatic or True'],
])('a wait that lets a failure end the loop is %s where auto commit is: %s', async (kind, setting) => {
  const source = `import asyncio
from aiokafka import AIOKafkaConsumer
from depot import store

async def handle(record):
    await store.save(record.value)

def connect(is_automatic):
    return AIOKafkaConsumer("parcels", group_id="depot", enable_auto_commit=${setting})

async def main():
    consumer = connect(True)
    async for record in consumer:
        asyncio.create_task(handle(record))
`;
  expect(await kindsOf({ 'main.py': source }, 'unawaited-handler')).toEqual([kind]);
});

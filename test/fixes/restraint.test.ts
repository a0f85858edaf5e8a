import { expect, test } from 'vitest';
import { isForBulk } from '../../server/src/analysis/fixing/fix-all';
import type { Fix } from '../../server/src/report/finding';
import { analyse, applyFix, type Files } from '../support/analyse';
import { casesOf } from '../support/cases';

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

test('the first fix waits for every output of a consumer, and only that one is for a bulk run', async () => {
  const files = worker(
    `finally { }\n    ${audit}\n    producer.Produce("copies", record.Message);\n    consumer.Commit(record);`,
  );
  const { fixes } = await findingOf(files, 'output-not-confirmed');
  expect(fixes.map(({ kind }) => kind ?? 'unsafe')).toEqual(['unsafe', 'judgement']);
  expect(applyFix(files, fixes[0] as Fix)['Program.cs']?.match(/await producer\.ProduceAsync/g)).toHaveLength(2);
});

test('a bulk run never lets a record that always fails stop or block the consumer', async () => {
  const files = worker('catch (Exception e) { Console.WriteLine(e); }\n    consumer.Commit(record);');
  const { fixes } = await findingOf(files, 'failure-skips-record');
  const kinds = fixes.filter(({ title }) => /^(?:Rethrow|Seek)/.test(title)).map(({ kind }) => kind);
  expect(kinds).toEqual(['judgement', 'judgement']);
});

test.each([
  ['judgement', ''],
  ['judgement', '#---\nspring.config.activate.on-profile=dev\nspring.kafka.consumer.auto-offset-reset=earliest\n'],
  ['unsafe', 'depot.kafka.auto_offset_reset=earliest\n'],
])('a start from earliest is %s with the settings: %s', async (kind, entry) => {
  const files = {
    ...springService(''),
    'src/main/resources/application.properties': `spring.kafka.consumer.group-id=depot\n${entry}`,
  };
  expect(await kindsOf(files, 'implicit-offset-reset')).toEqual([kind, 'acceptance']);
});

test('a bulk run does not wait for each job of a task queue', async () => {
  const { files = {} } = casesOf('javascript').find(({ name }) => name === 'queue-not-awaited.js') ?? {};
  expect(await kindsOf(files, 'unawaited-handler')).toEqual(['judgement']);
});

const relay = (version: string): Files => ({
  'pom.xml': `<project><parent><artifactId>spring-boot-starter-parent</artifactId><version>${version}</version></parent></project>`,
  'src/main/java/Relay.java': `import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.kafka.core.KafkaTemplate;
public class Relay {
    KafkaTemplate<String, String> template;

    @KafkaListener(topics = "parcels", groupId = "depot")
    public void on(String parcel) {
        template.send("copies", parcel);
    }
}`,
});

test.each([
  ['3.2.0', 'parcel).join();'],
  ['2.7.0', 'parcel).get();'],
])('under Spring Boot %s a send is waited for as in: %s', async (version, wait) => {
  const [fix] = (await findingOf(relay(version), 'output-not-confirmed')).fixes;
  expect(applyFix(relay(version), fix as Fix)['src/main/java/Relay.java']).toContain(wait);
});

test.each([
  ['parcel', 1],
  ['Message.of(parcel)', 0],
])('an emitter that is given %s has %i ways to wait', async (argument, count) => {
  const source = `import org.eclipse.microprofile.reactive.messaging.*;
public class Parcels {
    @Channel("parcels") Emitter<String> emitter;

    public void announce(String parcel) {
        emitter.send(${argument});
    }
}`;
  const files = {
    'pom.xml': '<project><artifactId>parcels</artifactId></project>',
    'src/main/resources/application.properties': 'mp.messaging.outgoing.parcels.connector=smallrye-kafka\n',
    'src/main/java/Parcels.java': source,
  };
  expect((await findingOf(files, 'send-result-ignored')).fixes).toHaveLength(count);
});

test.each([
  ['csharp', 'log-failed-delivery.cs', 'logger.LogError("Failed to deliver'],
  ['java', 'LogFailedDelivery.java', 'LOG.error("Failed to deliver'],
])('in %s a bulk run logs a failed delivery with the class’s own logger', async (folder, name, line) => {
  const { files = {} } = casesOf(folder).find((each) => each.name === name) ?? {};
  const fix = (await findingOf(files, 'send-result-ignored')).fixes.find((each) => isForBulk(each, true));
  expect(applyFix(files, fix as Fix)[name]).toContain(line);
});

test.each([
  ['judgement', 'break;'],
  ['unsafe', 'throw;'],
])('a wait is %s where its failure reaches a clause that ends in: %s', async (kind, ending) => {
  const handling = `finally { }
    try { _ = Mail.SendAsync(record.Message.Value); consumer.Commit(record); }
    catch (Exception e) { Console.WriteLine(e); ${ending} }`;
  expect(await kindsOf(worker(handling), 'unawaited-handler')).toEqual([kind]);
});

test('a commit stays in finally where a clause parks the record through a helper that can throw', async () => {
  const files = worker(`catch (Exception) { await Park(); }
    finally { consumer.Commit(record); }
    async Task Park() { if (Settings.IsOff) throw new InvalidOperationException(); ${park} }`);
  expect(await kindsOf(files, 'failure-skips-record')).not.toContain('unsafe');
});

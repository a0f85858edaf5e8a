// What the cases in test/cases/java-frameworks cannot state: snippets, hovers, drops and the topics of the map.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseSnippets } from '../../client/src/snippets/catalogue';
import { withDefaults } from '../snippets/snippets';
import { analyse, nameOf } from '../support/analyse';
import { casesOf } from '../support/cases';

const cases = casesOf('java-frameworks');
const reportOf = (name: string) => analyse(cases.find((each) => each.name === name)?.files ?? {});

const handlers = parseSnippets(
  readFileSync(new URL('../../snippets/java.code-snippets', import.meta.url), 'utf8'),
).filter(({ prefix }) => prefix === 'kafka-handler');

test.each(handlers)('$name is safe under the settings that it names', async ({ template, imports, client }) => {
  const body = withDefaults(template);
  const lines = Object.entries(imports).flatMap(([from, names]) => names.map((name) => `import ${from}.${name};`));
  const { verdicts, findings } = await analyse({
    'build.gradle': "dependencies { implementation 'org.springframework.cloud:spring-cloud-starter-stream-kafka' }",
    'src/main/java/Orders.java': `${lines.join('\n')}\nclass Orders {\n${body}\n}`,
    'src/main/resources/application.properties': (body.match(/(?<=^\/\/ {3}).*/gm) ?? []).join('\n'),
  });
  expect(verdicts.map((verdict) => [verdict.client, verdict.mode])).toEqual([[client, 'at-least-once']]);
  expect(findings).toEqual([]);
});

test.each([
  ['cloud-stream-rethrow-reaches-dead-letter', 'enableDlq', 'dead-letter topic'],
  ['cloud-stream-header-acks-after', 'ack-mode', 'manual modes'],
  ['streams-exactly-once-with-insert', 'processing.guarantee', 'one transaction'],
  ['quarkus-failure-strategy-ignore', 'failure-strategy', 'ignore loses the record'],
  ['micronaut-ack-after-work', 'offsetStrategy', 'DISABLED'],
])('%s has a hover on %s', async (name, key, words) => {
  const { explanations, files } = await reportOf(name);
  const onKey = explanations.filter(({ at }) => files[nameOf(at.file)]?.slice(at.start, at.end).endsWith(key));
  expect(onKey.map(({ text }) => text)).toEqual([expect.stringContaining(words)]);
});

test.each([
  ['cloud-stream-gives-up', ['a record after 3 failures']],
  ['cloud-stream-component', ['a record after 10 failures']],
  ['streams-bad-records-dropped', ['a record that cannot be parsed']],
  ['micronaut-ack-after-work', ['a record after 6 failures', 'a record that cannot be parsed']],
])('%s says what it drops', async (name, drops) => {
  expect((await reportOf(name)).verdicts.map((verdict) => verdict.drops)).toEqual([drops]);
});

test.each([
  ['cloud-stream-binder-transaction', ['toll-passages'], ['toll-charges']],
  ['cloud-stream-supplier', [], ['ticks']],
  ['streams-under-binder', ['orders', 'customers'], ['invoices']],
  ['quarkus-emitter-stage-returned', ['bouquets-wrapped'], ['bouquet-deliveries']],
  ['quarkus-inner-channel', ['orders'], ['invoices']],
  ['micronaut-void-client-blocks', ['lock-passages'], ['canal-traffic']],
])('%s has its topics on the map', async (name, read, written) => {
  const { verdicts, summaries } = await reportOf(name);
  const sends = summaries.flatMap(({ producers }) => producers).flatMap((producer) => producer.sends);
  expect([verdicts.flatMap(({ topics }) => topics), sends.map(({ topic }) => topic)]).toEqual([read, written]);
});

import { expect, test } from 'vitest';
import { analyse, applyFix, type Files } from '../support/analyse';

const reading = (
  handler: string,
  options = '{ topic: "orders", fromBeginning: true }',
) => `import { Kafka } from 'kafkajs';
const consumer = new Kafka({ brokers: [] }).consumer({ groupId: 'billing' });
await consumer.subscribe(${options});
await consumer.run({
  ${handler}
});
`;

async function afterFix(files: Files, rule: string): Promise<Record<string, string>> {
  const { findings } = await analyse(files);
  const [fix] = findings.find((finding) => finding.rule === rule)?.fixes ?? [];
  if (!fix) throw new Error(`There is no fix for ${rule}.`);
  return applyFix(files, fix);
}

test('a verdict names the client, the topics and the group, and sits on the head of run', async () => {
  const text = reading('eachMessage: ({ message }) => fetch(message.key),');
  const [verdict] = (await analyse({ 'a.js': text })).verdicts;
  expect(verdict).toMatchObject({ client: 'kafkajs', topics: ['orders'], group: 'billing' });
  expect(text.slice(verdict?.at.start, verdict?.at.end)).toBe('consumer.run');
});

test('forEach becomes a loop that keeps the order, and its return becomes continue', async () => {
  const loop = 'batch.messages.forEach(async (m) => { if (!m.value) return; await fetch(m.key); });';
  const fixed = await afterFix(
    { 'a.js': reading(`eachBatch: async ({ batch }) => { ${loop} },`) },
    'unawaited-handler',
  );
  expect(fixed['a.js']).toContain('for (const m of batch.messages) { if (!m.value) continue; await fetch(m.key); } }');
});

test.each(['while (true)', 'for (const db of replicas)'])('forEach that returns from `%s` is no loop', async (head) => {
  const loop = `batch.messages.forEach(async (m) => { ${head} { if (await fetch(m.key)) return; } });`;
  const text = reading(`eachBatch: async ({ batch }) => { ${loop} },`);
  const fixed = await afterFix({ 'a.js': text }, 'unawaited-handler');
  expect(fixed['a.js']).toContain('await Promise.all(batch.messages.map(');
});

test('options that two consumers share are overridden for one, not edited', async () => {
  const handler = 'eachMessage: ({ message }) => fetch(message.key),';
  const text = `import { options } from './options.js';\n${reading(handler, 'options')}`;
  const files = { 'options.js': "export const options = { topic: 'orders' };", 'a.js': text, 'b.js': text };
  const fixed = await afterFix(files, 'implicit-offset-reset');
  expect(fixed['options.js']).toBe(files['options.js']);
  expect(`${fixed['a.js']}${fixed['b.js']}`).toContain('subscribe({ ...options, fromBeginning: true })');
});

test('settings and offset calls explain themselves', async () => {
  const handler =
    'eachBatchAutoResolve: false, eachBatch: async ({ batch, resolveOffset }) => resolveOffset(batch.lastOffset()),';
  const { explanations } = await analyse({ 'a.ts': reading(handler) });
  expect(explanations.map(({ title }) => title)).toEqual(
    expect.arrayContaining(['eachBatchAutoResolve', 'fromBeginning (auto.offset.reset)', 'run', 'resolveOffset']),
  );
});

test('a Nest handler without its microservice is unknown only where its file speaks of Kafka', async () => {
  const controller = (context: string) => `import { EventPattern, ${context} } from '@nestjs/microservices';
export class Orders { @EventPattern('orders') handle(context: ${context}) {} }`;
  const { verdicts } = await analyse({ 'a.ts': controller('KafkaContext'), 'b.ts': controller('RmqContext') });
  expect(verdicts.map(({ at, mode }) => [at.file, mode])).toEqual([['/workspace/a.ts', 'unknown']]);
});

test('a minified bundle is left alone', async () => {
  const source = reading('eachMessage: ({ message }) => fetch(message.key),').replaceAll('\n', ' ');
  const { verdicts } = await analyse({ 'a.js': source, 'b.js': source + 'void 0;'.repeat(4000) });
  expect(verdicts.map(({ at }) => at.file)).toEqual(['/workspace/a.js']);
});

test('the high-level consumer of kafka-node is marked as not analysed', async () => {
  const source = `const kafka = require('kafka-node');\nnew kafka.HighLevelConsumer(client, [{ topic: 'orders' }]);`;
  const { unanalysed } = await analyse({ 'a.js': source });
  expect(unanalysed.map(({ framework }) => framework)).toEqual(['kafka-node']);
});

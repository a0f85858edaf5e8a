import { expect, test } from 'vitest';
import { analyse } from '../support/analyse';

const steps = Array.from({ length: 24 }, (_, step) => step);

/** Every step may set a flag that is read at the end, so the paths double with each. */
const handler = `async function handle(order) {
  await db.upsert(order);
  ${steps.map((step) => `let failed${step} = false; try { await db.update${step}(order); } catch { failed${step} = true; }`).join('\n')}
  ${steps.map((step) => `if (failed${step}) await db.insert${step}(order);`).join('\n')}
}`;

test('a task that nothing waits for is found, however many paths it has', async () => {
  const { verdicts, findings } = await analyse({
    'worker.js': `const { Kafka } = require('kafkajs');
const db = require('some-db');
${handler}
const consumer = new Kafka({ brokers: [] }).consumer({ groupId: 'g' });
consumer.run({ eachMessage: async ({ message }) => { handle(message.value); } });`,
  });
  expect(verdicts).toMatchObject([{ mode: 'at-most-once' }]);
  expect(findings.map(({ rule }) => rule)).toContain('unawaited-handler');
});

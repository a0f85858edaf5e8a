import { describe } from 'vitest';
import { testRows } from '../support/table';
import { settings, worker } from './csharp-worker';

const [SAFE, LOSES] = ['at-least-once', 'at-most-once unawaited-handler'];

describe('a dropped continuation in C#', () => {
  const start = 'read; var task = store.SaveAsync(r.Message.Value);';
  const loop = (rest: string) => `loop { ${start} ${rest} consumer.Commit(r); }`;
  testRows(
    [
      [
        'that logs, on a task that is awaited',
        SAFE,
        loop('_ = task.ContinueWith(t => log.LogError(t.Exception, "x")); await task;'),
      ],
      [
        'that signals, on a task that is awaited',
        SAFE,
        loop('_ = task.ContinueWith(t => gate.Release()); await task;'),
      ],
      ['on a task that is not awaited', LOSES, loop('_ = task.ContinueWith(t => gate.Release());')],
      [
        'on a task that is awaited only sometimes',
        LOSES,
        loop('_ = task.ContinueWith(t => gate.Release()); if (isSlow) await task;'),
      ],
      ['that does work', LOSES, loop('_ = task.ContinueWith(t => store.Save(r.Message.Value)); await task;')],
    ],
    worker(settings.manual),
  );
});

describe('a look at how a task has ended', () => {
  const loop = (rest: string) =>
    `loop { read; var task = store.SaveAsync(r.Message.Value); ${rest} consumer.Commit(r); }`;
  testRows(
    [
      ['spares the wait only after a success', SAFE, loop('if (!task.IsCompletedSuccessfully) await task;')],
      ['does not spare it otherwise', LOSES, loop('if (task.IsCompletedSuccessfully) await task;')],
    ],
    worker(settings.manual),
  );
});

describe('a dropped continuation in JavaScript', () => {
  const handling = (rest: string) => ({
    'index.js': `const { Kafka } = require('kafkajs');
      const consumer = new Kafka({ brokers: ['broker'] }).consumer({ groupId: 'g' });
      const active = new Set();
      const save = async (value) => { await store.insert(value); };
      async function main() {
        await consumer.subscribe({ topic: 'orders', fromBeginning: true });
        await consumer.run({ eachMessage: async ({ message }) => { const saving = save(message.value); ${rest} } });
      }
      main();`,
  });
  testRows(
    [
      [
        'that catches, on a promise that is awaited',
        SAFE,
        'saving.catch((error) => console.error(error)); await saving;',
      ],
      ['that keeps count', SAFE, 'active.add(saving); saving.finally(() => active.delete(saving)); await saving;'],
      ['on a promise that is not awaited', LOSES, 'saving.catch((error) => console.error(error));'],
      ['that does work', LOSES, 'saving.then(() => store.audit(message.value)); await saving;'],
    ],
    handling,
  );
});

// verdict: at-least-once
const { Kafka } = require('kafkajs');
const { store, standby } = require('@acme/storage');

const sleep = (ms, value) => new Promise((resolve) => setTimeout(() => resolve(value), ms));

async function save(message) {
  const saved = new Promise((resolve, reject) => {
    setImmediate(async () => {
      try {
        await store.save(message.value);
        resolve();
      } catch (error) {
        reject(error);
      }
    });
  });
  try {
    if ((await Promise.race([saved, sleep(5000, 'late')])) === 'late') throw new Error('the store is slow');
  } catch {
    await standby.save(message.value);
  }
}

const consumer = new Kafka({ brokers: ['localhost:9092'] }).consumer({ groupId: 'orders' });
consumer.run({
  eachBatch: async ({ batch }) => {
    const queue = [...batch.messages];
    const workers = Array.from({ length: 4 }, async () => {
      while (queue.length > 0) await save(queue.shift());
    });
    await Promise.all(workers);
  },
});

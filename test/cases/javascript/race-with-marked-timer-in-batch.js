// verdict: at-least-once
const { Kafka } = require('kafkajs');
const { store, deadLetters } = require('@acme/storage');

async function main() {
  const consumer = new Kafka({ brokers: ['localhost:9092'] }).consumer({ groupId: 'orders' });
  await consumer.subscribe({ topic: 'orders', fromBeginning: true });
  await consumer.run({
    eachBatch: async ({ batch }) => {
      await Promise.all(
        batch.messages.map(async (message) => {
          try {
            const task = (async () => {
              await store.save(message.value);
            })();
            if ((await Promise.race([task, sleep(5000, 'late')])) === 'late') throw new Error('too slow');
          } catch {
            await deadLetters.publish(message.value);
          }
        }),
      );
    },
  });
}

const sleep = (ms, value) => new Promise((resolve) => setTimeout(() => resolve(value), ms));

main();

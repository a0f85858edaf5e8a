// verdict: unknown
const { Kafka } = require('kafkajs');
const { store, deadLetters } = require('@acme/storage');

async function main() {
  const consumer = new Kafka({ brokers: ['localhost:9092'] }).consumer({ groupId: 'orders' });
  await consumer.subscribe({ topic: 'orders', fromBeginning: true });
  await consumer.run({
    eachBatch: async ({ batch }) => {
      const slots = new Semaphore();
      const errors = [];
      for (const message of batch.messages) {
        await slots.acquire();
        setImmediate(async () => {
          try {
            await store.save(message.value);
          } catch (error) {
            errors.push(error);
          } finally {
            slots.release();
          }
        });
      }
      await Promise.all(Array.from({ length: 4 }, () => slots.acquire()));
      if (errors.length > 0) throw errors[0];
    },
  });
}

class Semaphore {
  permits = 4;
  waiters = [];

  async acquire() {
    if (this.permits > 0) this.permits--;
    else await new Promise((resolve) => this.waiters.push(resolve));
  }

  release() {
    const next = this.waiters.shift();
    if (next) next();
    else this.permits++;
  }
}

main();

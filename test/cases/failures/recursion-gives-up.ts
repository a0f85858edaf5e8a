// verdict: at-least-once
// expect: retries-exhausted-skip
import { Kafka } from 'kafkajs';
import { store } from 'order-store';
async function save(order: Buffer, attempt = 1): Promise<void> {
  try {
    await store.save(order);
  } catch (error) {
    if (attempt < 3) return save(order, attempt + 1);
    console.error(error);
  }
}

const consumer = new Kafka({ brokers: ['broker:9092'] }).consumer({ groupId: 'orders' });
await consumer.subscribe({ topic: 'orders', fromBeginning: true });
await consumer.run({
  eachMessage: async ({ message }) => {
    await save(message.value);
  },
});

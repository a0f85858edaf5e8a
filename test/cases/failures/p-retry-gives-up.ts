// verdict: at-least-once
// expect: retries-exhausted-skip
import { Kafka } from 'kafkajs';
import { store } from 'order-store';
import pRetry from 'p-retry';

const consumer = new Kafka({ brokers: ['broker:9092'] }).consumer({ groupId: 'orders' });
await consumer.subscribe({ topic: 'orders', fromBeginning: true });
await consumer.run({
  eachMessage: async ({ message }) => {
    try {
      await pRetry(() => store.save(message.value), { retries: 4 });
    } catch (error) {
      console.error(error);
    }
  },
});

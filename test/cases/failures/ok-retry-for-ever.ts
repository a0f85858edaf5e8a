// verdict: at-least-once
// clean
import { Kafka } from 'kafkajs';
import { store } from 'order-store';
import pRetry from 'p-retry';

const consumer = new Kafka({ brokers: ['broker:9092'] }).consumer({ groupId: 'orders' });
await consumer.subscribe({ topic: 'orders', fromBeginning: true });
await consumer.run({
  eachMessage: async ({ message }) => {
    await pRetry(() => store.save(message.value), { retries: Infinity }).catch(console.error);
  },
});

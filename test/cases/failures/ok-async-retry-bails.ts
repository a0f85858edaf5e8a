// verdict: at-least-once
// clean
import { Kafka } from 'kafkajs';
import { store } from 'order-store';
import retry from 'async-retry';

const consumer = new Kafka({ brokers: ['broker:9092'] }).consumer({ groupId: 'orders' });
await consumer.subscribe({ topic: 'orders', fromBeginning: true });
await consumer.run({
  eachMessage: async ({ message }) => {
    await retry(async (bail) => {
      try {
        await store.save(message.value);
      } catch (error) {
        if (!error.isTransient) return bail(error);
        throw error;
      }
    });
  },
});

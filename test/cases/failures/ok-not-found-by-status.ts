// verdict: at-least-once
// clean
import { Kafka } from 'kafkajs';
import { store } from 'order-store';

const consumer = new Kafka({ brokers: ['broker:9092'] }).consumer({ groupId: 'orders' });
await consumer.subscribe({ topic: 'orders', fromBeginning: true });
await consumer.run({
  eachMessage: async ({ message }) => {
    try {
      await store.remove(message.key);
    } catch (error) {
      if (error.response?.status !== 404) throw error;
    }
  },
});

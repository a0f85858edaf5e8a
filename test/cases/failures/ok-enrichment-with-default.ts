// verdict: at-least-once
// clean
import { Kafka } from 'kafkajs';
import { store } from 'order-store';
import { geo } from 'geo';

const consumer = new Kafka({ brokers: ['broker:9092'] }).consumer({ groupId: 'orders' });
await consumer.subscribe({ topic: 'orders', fromBeginning: true });
await consumer.run({
  eachMessage: async ({ message }) => {
    const city = await geo.cityOf(message.key).catch(() => null);
    if (message.headers.test) return;
    await store.save(message.value, city);
  },
});

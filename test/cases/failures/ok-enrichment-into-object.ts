// verdict: at-least-once
// clean
import { Kafka } from 'kafkajs';
import { store } from 'order-store';
import { rates } from 'rates';

const consumer = new Kafka({ brokers: ['broker:9092'] }).consumer({ groupId: 'orders' });
await consumer.subscribe({ topic: 'orders', fromBeginning: true });
await consumer.run({
  eachMessage: async ({ message }) => {
    const order = JSON.parse(message.value);
    try {
      order.rate = await rates.current(order.currency);
    } catch {
      order.rate = 1;
    }
    await store.save(order);
  },
});

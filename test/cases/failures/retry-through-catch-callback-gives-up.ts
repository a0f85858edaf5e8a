// verdict: unknown
// clean
import { Kafka } from 'kafkajs';
import { store } from 'order-store';
const save = (order, left) =>
  store.save(order).catch((error) => {
    if (left === 0) return console.error(error);
    return save(order, left - 1);
  });

const consumer = new Kafka({ brokers: ['broker:9092'] }).consumer({ groupId: 'orders' });
await consumer.subscribe({ topic: 'orders', fromBeginning: true });
await consumer.run({
  eachMessage: async ({ message }) => {
    await save(message.value, 3);
  },
});

// verdict: no-guarantee
// expect: failure-skips-record
import { Kafka } from 'kafkajs';
import { store } from 'order-store';

const consumer = new Kafka({ brokers: ['broker:9092'] }).consumer({ groupId: 'orders' });
await consumer.subscribe({ topic: 'orders', fromBeginning: true });
await consumer.run({
  eachMessage: async ({ message }) => {
    const { lines } = JSON.parse(message.value);
    try {
      await store.insertMany(lines);
    } catch {
      for (const line of lines) await store.insert(line.id, line.amount).catch(console.error);
    }
  },
});

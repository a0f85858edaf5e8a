// verdict: at-most-once
// expect: unawaited-handler
import { Kafka } from 'kafkajs';
import { store } from 'order-store';
const table: Record<string, Buffer[]> = {};

const consumer = new Kafka({ brokers: ['broker:9092'] }).consumer({ groupId: 'orders' });
await consumer.subscribe({ topic: 'orders', fromBeginning: true });
await consumer.run({
  eachMessage: async ({ message }) => {
    const key = message.key.toString();
    table[key] = [...(table[key] ?? []), message.value];
    if (table[key].length >= 100) {
      await store.saveAll(table[key]);
      delete table[key];
    }
  },
});

// verdict: at-most-once
// expect: unawaited-handler
import { Kafka } from 'kafkajs';
import { store } from 'order-store';
let bytes = Buffer.alloc(0);

const consumer = new Kafka({ brokers: ['broker:9092'] }).consumer({ groupId: 'orders' });
await consumer.subscribe({ topic: 'orders', fromBeginning: true });
await consumer.run({
  eachMessage: async ({ message }) => {
    bytes = Buffer.concat([bytes, message.value]);
    if (bytes.length > 1e6) {
      await store.save(bytes);
      bytes = Buffer.alloc(0);
    }
  },
});

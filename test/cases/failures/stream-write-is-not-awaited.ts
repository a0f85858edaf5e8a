// verdict: at-most-once
// expect: unawaited-handler
import { Kafka } from 'kafkajs';
import { store } from 'order-store';
import { createWriteStream } from 'node:fs';

const out = createWriteStream('orders.log');

const consumer = new Kafka({ brokers: ['broker:9092'] }).consumer({ groupId: 'orders' });
await consumer.subscribe({ topic: 'orders', fromBeginning: true });
await consumer.run({
  eachMessage: async ({ message }) => {
    out.write(message.value);
  },
});

// verdict: at-most-once
// expect: unawaited-handler
// fixed: at-least-once
import { Kafka } from 'kafkajs';
import { db } from 'storage';

const kafka = new Kafka({ brokers: ['kafka:9092'] });
const consumer = kafka.consumer({ groupId: 'orders' });

await consumer.subscribe({ topic: 'orders', fromBeginning: true });
await consumer.run({ // <- at-most-once
  eachBatch: async ({ batch }) => {
    await batch.messages.map((message) => db.save(message.value)); // <- unawaited-handler
  },
});

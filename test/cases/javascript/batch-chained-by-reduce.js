// verdict: at-least-once
// clean
import { Kafka } from 'kafkajs';
import { db, deadLetters } from 'storage';

const kafka = new Kafka({ brokers: ['kafka:9092'] });
const consumer = kafka.consumer({ groupId: 'orders' });

await consumer.subscribe({ topic: 'orders', fromBeginning: true });
await consumer.run({
  eachBatch: async ({ batch }) => {
    await batch.messages.reduce((p, m) => p.then(() => db.save(m.value)), Promise.resolve());
  },
});

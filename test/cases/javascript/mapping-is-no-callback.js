// verdict: at-least-once
// clean
import { Kafka } from 'kafkajs';
import { db } from 'storage';

const kafka = new Kafka({ brokers: ['kafka:9092'] });
const consumer = kafka.consumer({ groupId: 'orders' });

await consumer.subscribe({ topic: 'orders', fromBeginning: true });
await consumer.run({
  eachMessage: async ({ message }) => {
    const columns = Object.keys(JSON.parse(message.value));
    await db.insertRow(columns.map((_, index) => `$${index + 1}`), message.value);
  },
});

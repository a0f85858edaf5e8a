// verdict: at-least-once
// expect: commit-off-by-one@warning
// fixed: at-least-once
import { Kafka } from 'kafkajs';
import { db } from 'storage';

const kafka = new Kafka({ brokers: ['kafka:9092'] });
const consumer = kafka.consumer({ groupId: 'orders' });

await consumer.subscribe({ topic: 'orders', fromBeginning: true });
await consumer.run({ // <- at-least-once
  autoCommit: false,
  eachMessage: async ({ topic, partition, message }) => {
    const { offset } = message;
    await db.markPaid(message.key);
    await consumer.commitOffsets([{ topic, partition, offset }]); // <- commit-off-by-one
  },
});

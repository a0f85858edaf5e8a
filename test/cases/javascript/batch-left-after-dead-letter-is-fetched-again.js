// verdict: at-least-once
// clean
import { Kafka } from 'kafkajs';
import { db, deadLetters } from 'storage';

const kafka = new Kafka({ brokers: ['kafka:9092'] });
const consumer = kafka.consumer({ groupId: 'orders' });

await consumer.subscribe({ topic: 'orders', fromBeginning: true });
await consumer.run({
  eachBatchAutoResolve: false,
  eachBatch: async ({ batch, resolveOffset }) => {
    for (const message of batch.messages) {
      try {
        await db.save(message.value);
        resolveOffset(message.offset);
      } catch (error) {
        await deadLetters.publish(message);
        resolveOffset(message.offset);
        break;
      }
    }
  },
});

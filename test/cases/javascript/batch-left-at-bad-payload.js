// verdict: no-guarantee
// expect: batch-committed-early
import { Kafka } from 'kafkajs';
import { db, deadLetters } from 'storage';

const kafka = new Kafka({ brokers: ['kafka:9092'] });
const consumer = kafka.consumer({ groupId: 'orders' });

await consumer.subscribe({ topic: 'orders', fromBeginning: true });
await consumer.run({
  eachBatch: async ({ batch }) => {
    for (const message of batch.messages) {
      let order;
      try {
        order = JSON.parse(message.value);
      } catch (error) {
        return;
      }
      await db.save(order);
    }
  },
});

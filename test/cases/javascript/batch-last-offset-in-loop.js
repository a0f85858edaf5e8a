// verdict: at-most-once
// expect: batch-committed-early
import { Kafka } from 'kafkajs';
import { db } from 'storage';

const kafka = new Kafka({ brokers: ['kafka:9092'] });
const consumer = kafka.consumer({ groupId: 'orders' });

await consumer.subscribe({ topic: 'orders', fromBeginning: true });
await consumer.run({ // <- at-most-once
  eachBatchAutoResolve: false,
  eachBatch: async ({ batch, resolveOffset }) => {
    for (const message of batch.messages) {
      await db.markPaid(message.key);
      resolveOffset(batch.lastOffset()); // <- batch-committed-early
    }
  },
});

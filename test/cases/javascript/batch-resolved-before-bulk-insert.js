// verdict: at-most-once
// expect: commit-before-handler
import { Kafka } from 'kafkajs';
import { db } from 'storage';

const kafka = new Kafka({ brokers: ['kafka:9092'] });
const consumer = kafka.consumer({ groupId: 'orders' });

await consumer.subscribe({ topic: 'orders', fromBeginning: true });
await consumer.run({ // <- at-most-once
  eachBatch: async ({ batch, resolveOffset }) => {
    const rows = [];
    for (const message of batch.messages) {
      rows.push(JSON.parse(message.value));
      resolveOffset(message.offset); // <- commit-before-handler
    }
    await db.insertMany(rows);
  },
});

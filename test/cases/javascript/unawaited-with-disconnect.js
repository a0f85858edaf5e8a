// expect: unawaited-handler
// fixed: at-least-once
import { Kafka } from 'kafkajs';
import { db } from 'storage';

const consumer = new Kafka({ brokers: ['kafka:9092'] }).consumer({ groupId: 'orders' });
process.once('SIGTERM', async () => {
  await consumer.disconnect();
});

await consumer.subscribe({ topic: 'orders', fromBeginning: true });
await consumer.run({
  eachMessage: async ({ message }) => {
    db.save(message.value).then(() => console.log('saved'));
  },
});

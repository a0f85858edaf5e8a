// verdict: unknown
// clean
import { Kafka } from 'kafkajs';
import { db, deadLetters } from 'storage';
let deliver;
const next = () => new Promise((resolve) => { deliver = resolve; });
(async () => { for (;;) { const message = await next(); await db.save(message.value); } })();
const kafka = new Kafka({ brokers: ['kafka:9092'] });
const consumer = kafka.consumer({ groupId: 'orders' });

await consumer.subscribe({ topic: 'orders', fromBeginning: true });
await consumer.run({
  eachMessage: async ({ message }) => {
    deliver(message);
  },
});

// verdict: at-least-once
// expect: retries-exhausted-skip
import { Kafka } from 'kafkajs';
import { db } from 'storage';

const kafka = new Kafka({ brokers: ['kafka:9092'] });
const consumer = kafka.consumer({ groupId: 'orders' });

await consumer.subscribe({ topic: 'orders', fromBeginning: true });
await consumer.run({ // <- at-least-once
  eachMessage: async ({ message }) => {
    let attempts = 0;
    while (attempts < 3) {
      try {
        await db.markPaid(message.key);
        break;
      } catch { // <- retries-exhausted-skip
        attempts++;
      }
    }
  },
});

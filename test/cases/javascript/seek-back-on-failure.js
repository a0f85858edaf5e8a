// verdict: at-least-once
// clean
import { Kafka } from 'kafkajs';
import { db } from 'storage';

const kafka = new Kafka({ brokers: ['kafka:9092'] });
const consumer = kafka.consumer({ groupId: 'orders' });

await consumer.subscribe({ topic: 'orders', fromBeginning: true });
await consumer.run({
  eachMessage: async ({ topic, partition, message }) => {
    try {
      await db.markPaid(message.key);
    } catch (error) {
      consumer.pause([{ topic }]);
      consumer.seek({ topic, partition, offset: message.offset });
      setTimeout(() => consumer.resume([{ topic }]), 5000);
      throw error;
    }
  },
});

// verdict: at-least-once
// expect: offsets-outside-transaction
import { Kafka } from 'kafkajs';
import 'storage';

const kafka = new Kafka({ brokers: ['kafka:9092'] });
const consumer = kafka.consumer({ groupId: 'orders' });
const producer = kafka.producer({ transactionalId: `orders-${process.env.POD}`, idempotent: true });

await consumer.subscribe({ topic: 'orders', fromBeginning: true });
await consumer.run({ // <- at-least-once, offsets-outside-transaction
  eachMessage: async ({ topic, partition, message }) => {
    const transaction = await producer.transaction();
    try {
      await transaction.send({ topic: 'invoices', messages: [{ key: message.key, value: message.value }] });
      await transaction.commit();
    } catch (error) {
      await transaction.abort();
      throw error;
    }
  },
});

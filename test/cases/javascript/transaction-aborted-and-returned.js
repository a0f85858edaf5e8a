// verdict: no-guarantee
// expect: abort-without-rewind
// fixed: effectively-once
import { Kafka } from 'kafkajs';
import 'storage';

const kafka = new Kafka({ brokers: ['kafka:9092'] });
const consumer = kafka.consumer({ groupId: 'orders' });
const producer = kafka.producer({ transactionalId: `orders-${process.env.POD}`, idempotent: true });

await consumer.subscribe({ topic: 'orders', fromBeginning: true });
await consumer.run({ // <- no-guarantee
  autoCommit: false,
  eachMessage: async ({ topic, partition, message }) => {
    const transaction = await producer.transaction();
    try {
      await transaction.send({ topic: 'invoices', messages: [{ key: message.key, value: message.value }] });
      await transaction.sendOffsets({
        consumerGroupId: 'orders',
        topics: [{ topic, partitions: [{ partition, offset: String(Number(message.offset) + 1) }] }],
      });
      await transaction.commit();
    } catch (error) {
      await transaction.abort(); // <- abort-without-rewind
    }
  },
});

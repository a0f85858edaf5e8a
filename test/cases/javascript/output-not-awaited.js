// verdict: at-most-once
// expect: output-not-confirmed
// fixed: at-least-once
import { Kafka } from 'kafkajs';
import 'storage';

const kafka = new Kafka({ brokers: ['kafka:9092'] });
const consumer = kafka.consumer({ groupId: 'orders' });
const producer = kafka.producer({ idempotent: true });

await consumer.subscribe({ topic: 'orders', fromBeginning: true });
await consumer.run({ // <- at-most-once
  eachMessage: async ({ message }) => {
    producer.send({ topic: 'audit', messages: [{ key: message.key, value: message.value }] }); // <- output-not-confirmed
  },
});

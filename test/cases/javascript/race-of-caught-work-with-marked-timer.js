// verdict: at-least-once
// clean
import { Kafka } from 'kafkajs';
import { db, deadLetters } from 'storage';

const sleep = (ms, value) => new Promise((resolve) => setTimeout(() => resolve(value), ms));
const kafka = new Kafka({ brokers: ['kafka:9092'] });
const consumer = kafka.consumer({ groupId: 'orders' });

await consumer.subscribe({ topic: 'orders', fromBeginning: true });
await consumer.run({
  eachMessage: async ({ message }) => {
    const task = db.save(message.value).catch((error) => deadLetters.publish(message));
    if ((await Promise.race([task, sleep(5000, 'late')])) === 'late') throw new Error('too slow');
  },
});

// verdict: no-guarantee
// expect: failure-skips-record
import { Kafka } from 'kafkajs';
import { store } from 'order-store';

const consumer = new Kafka({ brokers: ['broker:9092'] }).consumer({ groupId: 'orders' });
await consumer.subscribe({ topic: 'orders', fromBeginning: true });
await consumer.run({
  eachMessage: async ({ message }) => {
    const response = await fetch('http://orders', { method: 'POST', body: message.value });
    if (response.status === 404) return;
    if (response.status >= 400) console.error(response.statusText);
  },
});

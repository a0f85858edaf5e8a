// verdict: no-guarantee
// expect: failure-skips-record
import { Kafka } from 'kafkajs';
import { dispatch } from './bus.js';
import { topic } from './orders.js';

const consumer = new Kafka({ brokers: ['localhost:9092'] }).consumer({ groupId: 'billing' });
await consumer.subscribe({ topic, fromBeginning: true });
await consumer.run({
  eachMessage: async ({ message }) => {
    await dispatch('placed', message.value);
  },
});

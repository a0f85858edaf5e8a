// verdict: no-guarantee
// expect: failure-skips-record
import { Kafka } from 'kafkajs';
import { payments } from 'ledger';

const consumer = new Kafka({ brokers: ['kafka:9092'] }).consumer({ groupId: 'ledger' });
await consumer.subscribe({ topic: 'payments', fromBeginning: true });
await consumer.run({
  eachMessage: async ({ message }) => {
    const { error } = await payments.insert(message.value);
    if (error) console.log(error);
  },
});

// verdict: no-guarantee
// expect: failure-skips-record
import { Kafka } from 'kafkajs';
import _ from 'lodash';
import { payments } from 'ledger';

const consumer = new Kafka({ brokers: ['kafka:9092'] }).consumer({ groupId: 'ledger' });
await consumer.subscribe({ topic: 'payments', fromBeginning: true });
await consumer.run({
  eachMessage: async ({ message }) => {
    const payment = {};
    _.merge(payment, JSON.parse(String(message.value)));
    try {
      await payments.save(payment);
    } catch {
      console.log('failed');
    }
  },
});

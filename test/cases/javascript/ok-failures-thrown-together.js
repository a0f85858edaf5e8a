// verdict: at-least-once
// clean
const { Kafka } = require('kafkajs');
const { ledger, mailer } = require('outside');

const consumer = new Kafka({ brokers: ['broker'] }).consumer({ groupId: 'billing' });
const handlers = [async (order) => await ledger.book(order), async (order) => await mailer.confirm(order)];

async function main() {
  await consumer.subscribe({ topic: 'orders', fromBeginning: true });
  await consumer.run({
    eachMessage: async ({ message }) => {
      const errors = [];
      for (const handle of handlers) {
        try {
          await handle(message.value);
        } catch (error) {
          errors.push(error);
        }
      }
      if (errors.length) throw new AggregateError(errors);
    },
  });
}

main();

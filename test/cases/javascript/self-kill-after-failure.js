// verdict: at-least-once
// clean
const { Kafka } = require('kafkajs');

const consumer = new Kafka({ brokers: ['broker:9092'] }).consumer({ groupId: 'billing' });

async function main() {
  await consumer.subscribe({ topic: 'payments', fromBeginning: true });
  await consumer.run({
    eachMessage: async ({ message }) => {
      try {
        await ledger.save(message.value);
      } catch (error) {
        console.error(error);
        process.kill(process.pid, 'SIGKILL');
      }
    },
  });
}

main();

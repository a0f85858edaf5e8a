// verdict: unknown
const { Kafka } = require('kafkajs');
const store = require('some-store');
const co = require('co');

function* handle(message) {
  try {
    const saved = yield store.save(message.value);
    console.log(saved);
  } catch (error) {
    console.error(error);
  }
}

async function main() {
  const consumer = new Kafka({ brokers: ['kafka:9092'] }).consumer({ groupId: 'orders' });
  await consumer.subscribe({ topic: 'orders', fromBeginning: true });
  await consumer.run({
    eachMessage: async ({ message }) => {
      await co(handle(message));
    },
  });
}

main();

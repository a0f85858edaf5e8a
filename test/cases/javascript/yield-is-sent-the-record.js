// verdict: unknown
const { Kafka } = require('kafkajs');
const store = require('some-store');

function* writer() {
  while (true) {
    const value = yield;
    store.save(value).catch(console.error);
  }
}

const sink = writer();
sink.next();

async function main() {
  const consumer = new Kafka({ brokers: ['kafka:9092'] }).consumer({ groupId: 'orders' });
  await consumer.subscribe({ topic: 'orders', fromBeginning: true });
  await consumer.run({
    eachMessage: async ({ message }) => {
      sink.next(message.value);
    },
  });
}

main();

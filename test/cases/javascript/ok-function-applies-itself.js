// verdict: at-least-once
const { Kafka } = require('kafkajs');
const { store, settings } = require('@acme/storage');

function load() {
  if (settings.isStale()) load.apply(null, []);
}

async function main() {
  load();
  const consumer = new Kafka({ brokers: ['localhost:9092'] }).consumer({ groupId: 'orders' });
  await consumer.subscribe({ topic: 'orders', fromBeginning: true });
  await consumer.run({ eachMessage: ({ message }) => store.save(message.value) });
}

main();

// verdict: at-least-once
const { EventEmitter } = require('node:events');
const { Kafka } = require('kafkajs');
const store = require('@acme/record-store');

const kafka = new Kafka({ clientId: 'orders', brokers: ['localhost:9092'] });
const consumer = kafka.consumer({ groupId: 'orders-writer' });
const bus = new EventEmitter();

bus.on('order', async ({ key, value, ack, nack }) => {
  try {
    await store.save(key, value);
    ack();
  } catch (err) {
    console.error(`order ${key}`, err.message);
    nack(err);
  }
});

function publish(message) {
  return new Promise((ack, nack) => {
    bus.emit('order', { key: message.key.toString(), value: message.value.toString(), ack, nack });
  });
}

async function main() {
  await consumer.connect();
  await consumer.subscribe({ topic: 'orders', fromBeginning: true });
  await consumer.run({ eachMessage: ({ message }) => publish(message) });
}

process.once('SIGTERM', () => consumer.disconnect());

main().catch((err) => {
  console.error(err);
  process.exit(1);
});

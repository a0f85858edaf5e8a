// verdict: unknown
// clean

const { Kafka } = require('kafkajs');
const ledger = require('ledger');
const { Worker } = require('node:worker_threads');

const consumer = new Kafka({ brokers: ['kafka:9092'] }).consumer({ groupId: 'ledger' });
consumer.subscribe({ topic: 'payments', fromBeginning: true });

async function book(message) {
  await ledger.book(message.value);
}

const worker = new Worker('./book.js');
consumer.run({
  eachMessage: ({ message }) =>
    new Promise((resolve, reject) => {
      worker.once('message', resolve);
      worker.once('error', reject);
      worker.postMessage(message.value);
    }),
});

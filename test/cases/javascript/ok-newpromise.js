// verdict: at-least-once
const { Kafka } = require('kafkajs'); const store = require('acme-store'); const _ = require('lodash');
const consumer = new Kafka({ brokers: ['b'] }).consumer({ groupId: 'g' });
async function main() { await consumer.subscribe({ topic: 'orders', fromBeginning: true });
  await consumer.run({ eachMessage: async ({ message }) => { await new Promise((resolve, reject) => setImmediate(() => { store.save(message.value).then(resolve, reject); })); } }); }
main();

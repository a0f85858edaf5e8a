// verdict: untracked
// expect: offset-never-committed, implicit-offset-reset
const { Kafka } = require('kafkajs');
const db = require('storage');

const kafka = new Kafka({ brokers: ['kafka:9092'] });
let consumer = null;

exports.start = async () => {
  if (!consumer) throw new Error('Connect first');
  await consumer.run({ autoCommit: false, eachMessage: ({ message }) => db.save(message.value) }); // <- untracked, offset-never-committed
};

exports.connect = async () => {
  consumer = kafka.consumer({ groupId: 'orders' });
  await consumer.subscribe({ topic: 'orders' });
};

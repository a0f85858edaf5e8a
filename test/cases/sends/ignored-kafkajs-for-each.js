// expect: send-result-ignored@warning
// fixed
const { Kafka } = require('kafkajs');

const producer = new Kafka({ brokers: ['kafka:9092'] }).producer();

exports.publish = async (receipts) => {
  receipts.forEach(async (receipt) => {
    await producer.send({ topic: 'receipts', messages: [{ value: receipt }] }); // <- send-result-ignored
  });
};

exports.publishAll = (receipts) =>
  Promise.all(receipts.map(async (receipt) => await producer.send({ topic: 'receipts', messages: [{ value: receipt }] })));

exports.publishLater = (receipt) => {
  producer.send({ topic: 'receipts', messages: [{ value: receipt }] }).catch(console.error);
};

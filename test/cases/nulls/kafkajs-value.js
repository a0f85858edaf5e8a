// expect: null-record-field@hint
// fixed
const { Kafka } = require('kafkajs');

const kafka = new Kafka({ brokers: ['kafka:9092'] });
const producer = kafka.producer({ idempotent: true, maxInFlightRequests: 1 });

exports.announce = (text, gate) => producer.send({ topic: 'gates', messages: [{ key: gate ?? null, value: text }] });

exports.follow = async (store) => {
  const consumer = kafka.consumer({ groupId: 'gates' });
  await consumer.subscribe({ topic: 'gates', fromBeginning: true });
  await consumer.run({
    eachMessage: async ({ message: { key, value } }) => {
      await store.upsert(key, JSON.parse(value.toString()));
    },
  });
};

// verdict: no-guarantee
// expect: failure-skips-record
const { Kafka } = require('kafkajs');
const db = require('storage');

const kafka = new Kafka({ brokers: ['kafka:9092'] });
const timed =
  (work) =>
  async (...args) => {
    const start = Date.now();
    await work(...args);
    console.log(Date.now() - start);
  };

const handle = async ({ message }) => {
  try {
    await db.save(message.value);
  } catch (error) { // <- failure-skips-record
    console.error(error);
  }
};

const consumer = kafka.consumer({ groupId: 'orders' });
consumer.subscribe({ topic: 'orders', fromBeginning: true }).then(() => consumer.run({ eachMessage: timed(handle) })); // <- no-guarantee

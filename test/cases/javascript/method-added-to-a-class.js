// verdict: no-guarantee
// expect: failure-skips-record
const { Kafka } = require('kafkajs');
const db = require('some-db');

class Orders {}

Orders.prototype.place = async function (order) {
  try {
    await db.upsert(order);
  } catch (error) {
    console.error(error);
  }
};

async function main() {
  const orders = new Orders();
  const consumer = new Kafka({ brokers: [] }).consumer({ groupId: 'g' });
  await consumer.subscribe({ topic: 'orders', fromBeginning: true });
  await consumer.run({ eachMessage: ({ message }) => orders.place(message.value) });
}
main();

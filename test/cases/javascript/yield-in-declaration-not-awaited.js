// verdict: at-most-once
const { Kafka } = require('kafkajs');
const store = require('some-store');

function* rowsOf(message) {
  const reply = yield message.value;
  console.log(reply);
}

async function main() {
  const consumer = new Kafka({ brokers: ['kafka:9092'] }).consumer({ groupId: 'orders' });
  await consumer.subscribe({ topic: 'orders', fromBeginning: true });
  await consumer.run({
    eachMessage: async ({ message }) => {
      for (const row of rowsOf(message)) store.save(row).catch(console.error);
    },
  });
}

main();

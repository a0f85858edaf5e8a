// verdict: unknown
const { Kafka } = require('kafkajs');
const { store, deadLetters, report } = require('@acme/storage');

const sleep = (ms, value) => new Promise((resolve) => setTimeout(() => resolve(value), ms));

async function save(message) {
  for (let attempt = 1; attempt <= 3; attempt++) {
    try {
      return void (await store.save(message.value));
    } catch {
      await sleep(100);
    }
  }
  await deadLetters.publish(message.key, message.value);
}

const consumer = new Kafka({ brokers: ['localhost:9092'] }).consumer({ groupId: 'orders' });
consumer.run({
  eachMessage: async ({ message }) => {
    const saving = save(message).catch((error) => report(error));
    if ((await Promise.race([saving, sleep(5000, 'late')])) === 'late') throw new Error('the store is slow');
  },
});

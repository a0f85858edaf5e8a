// verdict: no-guarantee
const { Kafka } = require('kafkajs');
const { store } = require('@acme/storage');

const consumer = new Kafka({ brokers: ['localhost:9092'] }).consumer({ groupId: 'orders' });
consumer.run({
  eachMessage: async ({ message }) => {
    await store.index(message.value);
    try {
      return void (await store.save(message.value));
    } catch (error) {
      console.error(error);
    }
  },
});

// verdict: unknown
const { Kafka } = require('kafkajs');
const { store } = require('@acme/storage');

const consumer = new Kafka({ brokers: ['localhost:9092'] }).consumer({ groupId: 'orders' });
const queue = [];
let active = 0;

async function drain() {
  active++;
  try {
    while (queue.length > 0) {
      const { topic, partition, message } = queue.shift();
      await store.save(message.value);
      await consumer.commitOffsets([{ topic, partition, offset: (Number(message.offset) + 1).toString() }]);
    }
  } catch (error) {
    console.error(error);
    process.exit(1);
  } finally {
    active--;
  }
}

consumer.run({
  autoCommit: false,
  eachMessage: async ({ topic, partition, message }) => {
    queue.push({ topic, partition, message });
    if (active < Number(process.env.WORKERS)) void drain();
  },
});

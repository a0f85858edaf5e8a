// verdict: unknown
// forbid: shared-consumer-commits
const { Kafka } = require('kafkajs');
const { store } = require('@acme/storage');
const consumer = new Kafka({ brokers: ['localhost:9092'] }).consumer({ groupId: 'orders' });
const queue = [];
let draining = false;
async function drain() {
  draining = true;
  try {
    while (queue.length > 0) {
      const { topic, partition, message } = queue.shift();
      await store.save(message.value);
      await consumer.commitOffsets([{ topic, partition, offset: (Number(message.offset) + 1).toString() }]);
    }
  } finally {
    draining = false;
  }
}
consumer.run({
  autoCommit: false,
  eachMessage: async (payload) => {
    queue.push(payload);
    if (!draining) drain();
  },
});

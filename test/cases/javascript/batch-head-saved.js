// verdict: unknown
const { Kafka } = require('kafkajs');
const ledger = require('ledger');

const consumer = new Kafka({ brokers: ['kafka:9092'] }).consumer({ groupId: 'billing' });
consumer.run({
  eachBatch: async ({ batch }) => {
    for (const message of batch.messages.slice(0, 100)) await ledger.save(message.value);
  },
});

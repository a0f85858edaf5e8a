// verdict: no-guarantee
// expect: failure-skips-record
// fixed: at-least-once
const { Kafka } = require('kafkajs');
const { store } = require('depot');

const kafka = new Kafka({ brokers: ['kafka:9092'] });
const consumer = kafka.consumer({ groupId: 'depot' });

async function main() {
  await consumer.subscribe({ topic: 'parcels', fromBeginning: true });
  await consumer.run({
    eachBatch: async ({ batch }) => {
      try {
        await store.saveAll(batch.messages.map((message) => message.value));
      } catch (error) {
        console.error(error);
      }
    },
  });
}

main();

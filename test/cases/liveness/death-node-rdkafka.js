// expect: consumer-dies-silently@warning
const { KafkaConsumer } = require('node-rdkafka');
const store = require('gate-store');

const consumer = new KafkaConsumer({ 'group.id': 'gates', 'enable.auto.commit': false }, { 'auto.offset.reset': 'earliest' });
const next = () => new Promise((resolve, reject) => consumer.consume(1, (error, messages) => (error ? reject(error) : resolve(messages))));

async function follow() {
  try {
    while (true) {
      for (const message of await next()) {
        await store.upsert(message.value);
        consumer.commitMessageSync(message);
      }
    }
  } catch (failure) {
    console.error(failure);
  }
}

exports.start = function start() {
  follow();
};

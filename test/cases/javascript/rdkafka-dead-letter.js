// verdict: no-guarantee
// expect: failure-skips-record
// fixed: at-least-once
const { HighLevelProducer, KafkaConsumer } = require('node-rdkafka');
const store = require('gate-store');

exports.follow = async function follow() {
  const producer = new HighLevelProducer({ 'enable.idempotence': true });
  const consumer = new KafkaConsumer({ 'group.id': 'gates', 'enable.auto.commit': false }, { 'auto.offset.reset': 'earliest' });
  const next = () => new Promise((resolve, reject) => consumer.consume(1, (error, messages) => (error ? reject(error) : resolve(messages))));
  producer.connect();
  while (true) {
    for (const message of await next()) {
      try {
        await store.upsert(message.value);
      } catch (failure) {
        console.error(failure);
      }
      consumer.commitMessageSync(message);
    }
  }
};

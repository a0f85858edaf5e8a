// verdict: no-guarantee
// expect: auto-offset-store
// forbid: ineffective-config, implicit-offset-reset
const { KafkaConsumer } = require('@confluentinc/kafka-javascript');
const db = require('storage');

const consumer = new KafkaConsumer({ 'group.id': 'orders', 'auto.offset.reset': 'earliest' });
consumer.on('data', (message) => db.saveSync(message.value));
consumer.connect({}, () => {
  consumer.subscribe(['orders']);
  consumer.consume(); // <- no-guarantee, auto-offset-store
});

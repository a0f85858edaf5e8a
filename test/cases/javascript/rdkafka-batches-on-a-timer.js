// verdict: unknown
// clean
const Kafka = require('node-rdkafka');
const db = require('storage');

const consumer = new Kafka.KafkaConsumer(
  { 'group.id': 'orders', 'enable.auto.commit': false },
  { 'auto.offset.reset': 'earliest' },
);

consumer.on('ready', () => {
  consumer.subscribe(['orders']);
  setInterval(() => {
    consumer.consume(1, async (error, [message]) => {
      if (message) {
        await db.save(message.value);
        consumer.commitMessage(message);
      }
    });
  }, 100);
});
consumer.connect();

// forbid: send-result-ignored
const Kafka = require('node-rdkafka');

const producer = new Kafka.Producer({ dr_cb: true });
producer.on('delivery-report', (failure) => failure && console.error(failure));

exports.queue = (receipt) => producer.produce('receipts', null, Buffer.from(receipt));

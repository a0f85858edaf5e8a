const { Kafka } = require('kafkajs');

const producer = new Kafka({ brokers: ['kafka:9092'] }).producer({ idempotent: true, maxInFlightRequests: 1 });

exports.announce = (text) => producer.send({ topic: 'gates', messages: [{ value: text }] });

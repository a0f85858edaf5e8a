// expect: outbox-not-confirmed@warning
// fixed
const { Kafka } = require('kafkajs');

const producer = new Kafka({ brokers: ['kafka:9092'] }).producer();

exports.relay = async (pool) => {
  const { rows } = await pool.query('SELECT id, body FROM outbox');
  rows.forEach(async (row) => {
    await producer.send({ topic: 'orders', messages: [{ value: row.body }] }); // <- outbox-not-confirmed
  });
  await pool.query('DELETE FROM outbox WHERE id = ANY($1)', [rows.map((row) => row.id)]);
};

exports.relayAtOnce = async (pool) => {
  const { rows } = await pool.query('SELECT id, body FROM outbox');
  await producer.send({ topic: 'orders', messages: rows.map((row) => ({ value: row.body })) });
  await pool.query('DELETE FROM outbox WHERE id = ANY($1)', [rows.map((row) => row.id)]);
};

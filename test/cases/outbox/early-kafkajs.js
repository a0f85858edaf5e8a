// expect: publish-before-db-commit@warning
// fixed
const { Kafka } = require('kafkajs');

const producer = new Kafka({ brokers: ['kafka:9092'] }).producer();

exports.place = async (client, body) => {
  await client.query('BEGIN');
  await client.query('INSERT INTO orders VALUES ($1)', [body]);
  await producer.send({ topic: 'orders', messages: [{ value: body }] }); // <- publish-before-db-commit
  await client.query('COMMIT');
};

exports.placeByPrisma = async (prisma, body) => {
  await prisma.$transaction(async (tx) => {
    await tx.order.create({ data: { body } });
    await producer.send({ topic: 'orders', messages: [{ value: body }] }); // <- publish-before-db-commit
  });
};

exports.placeAlone = async (client, body) => {
  await client.query('INSERT INTO orders VALUES ($1)', [body]);
  await producer.send({ topic: 'orders', messages: [{ value: body }] });
  await client.query('BEGIN');
  await client.query('UPDATE totals SET placed = placed + 1');
  await client.query('COMMIT');
};

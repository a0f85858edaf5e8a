// verdict: at-most-once
import { Kafka } from 'kafkajs';
import { store } from 'some-db';

const kafka = new Kafka({ brokers: ['b:9092'] });
const consumer = kafka.consumer({ groupId: 'g' });

export async function main() {
  await consumer.subscribe({ topic: 'orders', fromBeginning: true });
  await consumer.run({
    eachMessage: async ({ message: r }) => {
      store.save(<Mail to="x">It is {r.value}</Mail>).then(() => {});
    },
  });
}
main();

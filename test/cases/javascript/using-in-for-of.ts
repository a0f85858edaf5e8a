// verdict: no-guarantee
import { Kafka } from 'kafkajs';
import { store } from 'some-db';

const kafka = new Kafka({ brokers: ['b:9092'] });
const consumer = kafka.consumer({ groupId: 'g' });

export async function main() {
  await consumer.subscribe({ topic: 'orders', fromBeginning: true });
  await consumer.run({
    eachMessage: async ({ message: r }) => {
      for (using x of xs) { n++; }
try { await store.save(r.value); } catch (e) { console.error(e); }
    },
  });
}
main();

// verdict: at-least-once
// forbid: unawaited-handler
import { Kafka } from 'kafkajs';
import { table } from 'depot';

async function insert(parcel) {
  return table.insert(parcel);
}

async function update(parcel) {
  return table.update(parcel);
}

function plan(parcel) {
  if (parcel.isNew) return [insert(parcel)];
  if (parcel.isSame) return [];
  return [update(parcel)];
}

const consumer = new Kafka({ brokers: ['kafka:9092'] }).consumer({ groupId: 'depot' });
await consumer.run({
  eachMessage: async ({ message }) => {
    const writes = [];
    for (const parcel of JSON.parse(message.value.toString())) writes.push(...plan(parcel));
    await Promise.all(writes);
  },
});

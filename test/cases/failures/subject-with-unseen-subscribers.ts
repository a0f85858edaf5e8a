// verdict: unknown
// clean
import { Kafka } from 'kafkajs';
import { store } from 'order-store';
import { Subject } from 'rxjs';

export const orders = new Subject<Buffer>();

const consumer = new Kafka({ brokers: ['broker:9092'] }).consumer({ groupId: 'orders' });
await consumer.subscribe({ topic: 'orders', fromBeginning: true });
await consumer.run({
  eachMessage: async ({ message }) => {
    orders.next(message.value);
  },
});

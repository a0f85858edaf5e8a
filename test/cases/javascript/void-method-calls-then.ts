// expect: unawaited-handler
// fixed: at-least-once
import { Kafka } from 'kafkajs';
import { db } from 'db';

export class Worker {
  private readonly kafka = new Kafka({ brokers: ['k:9092'] });
  async start(): Promise<void> {
    const consumer = this.kafka.consumer({ groupId: 'g' });
    await consumer.subscribe({ topics: ['orders'], fromBeginning: true });
    await consumer.run({
      eachMessage: async ({ message }) => {
        this.handle(String(message.value));
      },
    });
  }

  private handle(value: string): void {
    db.save(value).then(() => console.log('saved'));
  }
}

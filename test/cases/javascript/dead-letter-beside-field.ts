// expect: failure-skips-record
// fixed: at-least-once
import { Consumer, EachMessagePayload, Kafka } from 'kafkajs';
import { db } from 'db';

export class Worker {
  private readonly kafka = new Kafka({ brokers: ['k:9092'] });
  private readonly consumer: Consumer;

  constructor() {
    this.consumer = this.kafka.consumer({ groupId: 'g' });
  }

  async start(): Promise<void> {
    await this.consumer.subscribe({ topics: ['orders'], fromBeginning: true });
    await this.consumer.run({
      eachMessage: async ({ topic, message }: EachMessagePayload) => {
        try {
          const order = JSON.parse(String(message.value));
          const saved = await db.save(order);
          console.log(saved);
        } catch (error) {
          console.error(error);
        }
      },
    });
  }

  async stop(): Promise<void> {
    await this.consumer.disconnect();
  }
}

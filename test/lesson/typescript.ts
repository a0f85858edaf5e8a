import { withGiven } from './given';
import type { Language } from './languages';

const given = {
  parking: 'const parking = kafka.producer({ idempotent: true, maxInFlightRequests: 1 });\nawait parking.connect();',
  consumer: `const consumer = kafka.consumer({ groupId: 'billing' });
await consumer.connect();
await consumer.subscribe({ topics: ['orders'], fromBeginning: true });`,
  producer: `const producer = kafka.producer({ transactionalId: \`pricing-\${instance}\`, idempotent: true, maxInFlightRequests: 1 });
await producer.connect();`,
};

const clientOf = (body: string) =>
  body.includes('KafkaConsumer')
    ? "import { KafkaConsumer } from 'node-rdkafka';"
    : "import { Kafka } from 'kafkajs';\nconst kafka = new Kafka({ brokers: ['localhost:9092'] });";

const wrap = (body: string) => ({
  'example.ts': `import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { work } from 'given';
import { database } from 'storage';
${clientOf(body)}

async function handle(message: unknown): Promise<void> {
  await work(message);
}

export async function main(instance: string, key: string, value: Buffer): Promise<void> {
${withGiven(given, body)}
}
`,
});

export const typescript: Language = { id: 'typescript', given: {}, wrap };

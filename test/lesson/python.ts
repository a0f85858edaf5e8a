import type { Language } from './languages';
import { withGiven } from './given';

const imports = `import logging, time, uuid
from concurrent.futures import ThreadPoolExecutor
import requests
from given import handle, instance, key, value
`;

const given = {
  log: 'log = logging.getLogger()',
  executor: 'executor = ThreadPoolExecutor()',
  consumer: `consumer = Consumer({"group.id": "billing", "auto.offset.reset": "earliest", "enable.auto.commit": False})
consumer.subscribe(["orders"])`,
  producer: 'producer = Producer({"transactional.id": f"pricing-{instance}"})\nproducer.init_transactions()',
};

const clientOf = (body: string) =>
  body.includes('KafkaConsumer')
    ? 'from kafka import KafkaConsumer'
    : 'from confluent_kafka import Consumer, KafkaException, Producer, TopicPartition';

export const python: Language = {
  id: 'python',
  given: {},
  wrap: (body) => ({ 'example.py': `${imports}${clientOf(body)}\n${withGiven(given, body)}` }),
};

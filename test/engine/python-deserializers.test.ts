import { expect, test } from 'vitest';
import { analyse } from '../support/analyse';

test('a poll that fails in a deserializer drops the record, if the loop goes on', async () => {
  const dropsOf = async (type: string, onFailure: string) => {
    const { verdicts } = await analyse({
      'worker.py': `
from confluent_kafka import ${type}
from confluent_kafka.error import ValueDeserializationError
consumer = ${type}({"group.id": "g", "enable.auto.commit": False})
while True:
    try:
        record = consumer.poll(1.0)
    except ValueDeserializationError:
        ${onFailure}
    store.save(record.value())
    consumer.commit(message=record, asynchronous=False)
`,
    });
    return verdicts.flatMap(({ mode, drops }) => [mode, ...drops]);
  };
  expect(await dropsOf('DeserializingConsumer', 'continue')).toEqual([
    'at-least-once',
    'a record that cannot be parsed',
  ]);
  expect(await dropsOf('DeserializingConsumer', 'raise')).toEqual(['at-least-once']);
  expect(await dropsOf('Consumer', 'continue')).toEqual(['at-least-once']);
});

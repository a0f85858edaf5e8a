// What the cases of NestJS, KafkaFlow, MassTransit and FastStream cannot state: hovers, and the topics of the map.
import { expect, test } from 'vitest';
import { analyse, nameOf, type Files } from '../support/analyse';
import { casesOf } from '../support/cases';

const filesOf = (folder: string, name: string): Files =>
  casesOf(folder).find((each) => each.name === name)?.files ?? {};

function edited(folder: string, name: string, before: string, after: string): Files {
  return Object.fromEntries(
    Object.entries(filesOf(folder, name)).map(([file, text]) => [file, text.replace(before, after)]),
  );
}

test.each([
  ['nestjs', 'never-committed.ts', 'groupId', 'postfixId'],
  ['kafkaflow', 'never-completed.cs', 'WithManualMessageCompletion', 'holds back'],
  ['masstransit', 'produce-not-awaited.cs', 'UseMessageRetry', 'discards'],
  ['faststream', 'ok-publisher-decorator.py', 'ack_policy', 'ACK_FIRST'],
])('%s/%s has a hover on %s', async (folder, name, key, words) => {
  const { explanations, files } = await analyse(filesOf(folder, name));
  const onKey = explanations.filter(({ at }) => files[nameOf(at.file)]?.slice(at.start, at.end).endsWith(key));
  expect(onKey.map(({ text }) => text)).toEqual([expect.stringContaining(words)]);
});

const flowProducer = '.AddProducer<OrderHandler>(producer => producer.DefaultTopic("invoices"))';
const riderProducer = 'rider.AddProducer<Order>("invoices");';

test.each([
  ['nestjs', filesOf('nestjs', 'ok-emit-returned.ts')],
  ['kafkaflow', edited('kafkaflow', 'produce-only-queues.cs', '.AddConsumer(', `${flowProducer}.AddConsumer(`)],
  ['masstransit', edited('masstransit', 'produce-not-awaited.cs', 'rider.Using', `${riderProducer} rider.Using`)],
  ['faststream', filesOf('faststream', 'ok-publisher-decorator.py')],
])('%s has its topics on the map', async (_, files) => {
  const { verdicts, summaries } = await analyse(files);
  const sends = summaries.flatMap(({ producers }) => producers).flatMap((producer) => producer.sends);
  expect([verdicts.flatMap(({ topics }) => topics), [...new Set(sends.map(({ topic }) => topic))]]).toEqual([
    ['orders'],
    ['invoices'],
  ]);
});

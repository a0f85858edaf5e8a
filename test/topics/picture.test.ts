import { expect, test } from 'vitest';
import { shapeOf } from '../../server/src/topics/picture/boxes';
import { graphOf } from '../../server/src/topics/picture/build-graph';
import { onlyLosing, streamOf, type MapGraph } from '../../server/src/topics/picture/graph';
import { topicMapOf } from '../../server/src/topics/topic-map';
import { repository, type Files } from '../workspace/scratch';
import { check, commit, consuming, producing, save, service } from './project';

const graphIn = async (files: Files) => graphOf(topicMapOf(await check(repository(files)))).graph;
const namesIn = ({ nodes }: MapGraph, ids?: ReadonlySet<string>) =>
  nodes
    .filter(({ id }) => ids?.has(id) ?? true)
    .map((node) => (node.kind === 'topic' ? node.name : node.service))
    .sort();

const relay = `using var producer = new ProducerBuilder<string, string>(new ProducerConfig()).Build();
  await producer.ProduceAsync("b", record.Message);`;
const shop = (sink: string) => ({
  ...service('source', producing('a')),
  ...service('relay', consuming('a', { body: relay + commit })),
  ...service('audit', consuming('a')),
  ...service('sink', consuming('b', { body: sink })),
});

test('a topic is traced up and down stream, and not sideways', async () => {
  const graph = await graphIn(shop(save + commit));
  const { up, down } = streamOf(graph.nodes.find(({ name }) => name === 'b')?.id ?? '', graph);
  expect([namesIn(graph, up), namesIn(graph, down)]).toEqual([
    ['a', 'b', 'relay', 'source'],
    ['b', 'sink'],
  ]);
});

test('only what can lose keeps the losing consumer, its topic and the writer of that', async () => {
  expect(namesIn(onlyLosing(await graphIn(shop(commit + save))))).toEqual(['b', 'relay', 'sink']);
});

test('an edit that changes a verdict leaves the layout as it is', async () => {
  const [safe, losing] = [await graphIn(shop(save + commit)), await graphIn(shop(`\n\n${commit}${save}`))];
  expect(losing).not.toEqual(safe);
  expect(shapeOf(losing)).toEqual(shapeOf(safe));
});

test.each([
  ['orders.DLT', 'dead-letter', 'app'],
  ['OrdersDeadLetter', 'dead-letter', 'app'],
  ['orders-retry-5m', 'retry', 'app'],
  ['retrying-customers', 'main', undefined],
])('%s is a %s topic', async (name, role, home) => {
  const { nodes } = await graphIn(service('app', producing(name)));
  expect(nodes.flatMap((node) => (node.kind === 'topic' ? [node.role, node.service] : []))).toEqual([role, home]);
});

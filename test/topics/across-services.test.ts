import { describe, expect, test } from 'vitest';
import { CodeAnalyser } from '../../server/src/analysis/code/code-analyser';
import { mermaidOf } from '../../server/src/topics/mermaid';
import { graphOf } from '../../server/src/topics/picture/build-graph';
import { topicMapOf } from '../../server/src/topics/topic-map';
import { analyse, locateWasm, noOptions, pathOf, sourcesOf, type Files } from '../support/analyse';
import { repository } from '../workspace/scratch';
import { check, commit, consuming, creatingCompacted, findingsOf, producing, save, service } from './project';

const inTransactions = (topic: string, id = 'transfers') => producing(topic, { settings: `TransactionalId = "${id}"` });
const readingAll = (topic: string) =>
  consuming(topic, { settings: 'GroupId = "g", IsolationLevel = IsolationLevel.ReadUncommitted' });
const configured = (config: object) => ({ '.oncewise.json': JSON.stringify(config) });

/** Each finding as its severity, then the top folders that its trace leads to. */
async function reported(rule: string, files: Files, path = ''): Promise<string[]> {
  const root = repository(files);
  return (await findingsOf(rule, root, path)).map(({ severity, trace }) =>
    [severity, ...new Set(trace.map(({ at }) => at.file.slice(root.length).split('/')[1]))].join(' '),
  );
}

test.each<[string, Files, string]>([
  ['another service writes in transactions', service('writer', inTransactions('entries')), 'warning writer reader'],
  ['it writes another topic', service('writer', inTransactions('other')), 'info reader'],
  ['it has no transactions', service('writer', producing('entries')), 'info reader'],
  [
    'it is excluded',
    { ...service('writer', inTransactions('entries')), ...configured({ exclude: ['writer'] }) },
    'info reader',
  ],
  ['the configuration says so', configured({ topics: { entries: { transactional: true } } }), 'warning reader'],
])('read-uncommitted in one named file, where %s', async (_, others, expected) => {
  const files = { ...service('reader', readingAll('entries')), ...others };
  expect(await reported('read-uncommitted', files, '/reader/Program.cs')).toEqual([expected]);
});

test('another service is found though it puts the name of its topic together', async () => {
  const writer = inTransactions('x').replace('"x"', '"eu" + "." + "entrie" + "s-" + 2');
  const files = { ...service('reader', readingAll('eu.entries-2')), ...service('writer', writer) };
  expect(await reported('read-uncommitted', files, '/reader/Program.cs')).toEqual(['warning writer reader']);
});

test('another service is found though only its deployment names its topic', async () => {
  const writer = inTransactions('x').replace('"x"', 'Environment.GetEnvironmentVariable("TARGET")');
  const compose = 'services:\n  writer:\n    build: writer\n    environment:\n      TARGET: payouts\n';
  const files = { ...service('reader', readingAll('payouts')), ...service('writer', writer), 'compose.yaml': compose };
  expect(await reported('read-uncommitted', files, '/reader/Program.cs')).toEqual(['warning writer reader']);
});

test('two services with one transactional id lead to each other', async () => {
  const files = (id: string) => ({ ...service('a', inTransactions('x')), ...service('b', inTransactions('y', id)) });
  expect(await reported('shared-transactional-id', files('transfers'))).toEqual(['warning b a', 'warning a b']);
  expect(await reported('shared-transactional-id', files('refunds'))).toEqual(['hint', 'hint']);
});

test('a random key is a warning where a script compacts the topic, unless the configuration denies it', async () => {
  const files = {
    ...service('app', producing('plans', { key: 'Guid.NewGuid().ToString()' })),
    'deploy/topics.sh': 'kafka-topics --create --topic plans --config cleanup.policy=compact',
  };
  expect(await reported('key-without-identity', files, '/app')).toEqual(['warning app deploy']);
  expect(
    await reported('key-without-identity', { ...files, ...configured({ topics: { plans: { compacted: false } } }) }),
  ).toEqual([]);
});

describe('a topic that another service has a shared library create as compacted', () => {
  const referring =
    '<Project Sdk="Microsoft.NET.Sdk.Worker"><ProjectReference Include="../lib/Lib.csproj" /></Project>';
  const sender = service('a', producing('prices', { key: 'null' }));
  const files = {
    ...sender,
    ...service('b', 'await Topics.Make(new AdminClientBuilder(new AdminClientConfig()).Build(), "prices");'),
    'a/App.csproj': referring,
    'b/App.csproj': referring,
    'lib/Lib.csproj': '<Project />',
    'lib/Topics.cs': `using Confluent.Kafka;${creatingCompacted('name')}`,
  };

  test('is known to a check of one file', async () => {
    expect(await reported('key-without-identity', files, '/a/Program.cs')).toEqual(['warning a lib']);
  });

  test('is not on the map of the sender alone', async () => {
    expect((await check(repository(files), '/a')).compactions).toEqual([]);
  });
});

describe('missing-identity-field', () => {
  const schema = (...fields: string[]) =>
    JSON.stringify({ type: 'record', name: 'FineIssued', fields: fields.map((name) => ({ name, type: 'long' })) });
  const [repeating, losing] = [
    service('app', consuming('fines')),
    service('app', consuming('fines', { body: commit + save })),
  ];

  test.each<[string, Files, string[]]>([
    ['no reader', { 'fines-value.avsc': schema('amount') }, ['hint']],
    ['a repeating reader, by the file’s name', { 'fines-value.avsc': schema('amount'), ...repeating }, ['info app']],
    [
      'by the configuration',
      { 'a.avsc': schema('amount'), ...repeating, ...configured({ schemas: [{ files: 'a.avsc', topic: 'fines' }] }) },
      ['info app'],
    ],
    [
      'by the class that a producer sends',
      { 'a.avsc': schema('amount'), ...repeating, ...service('writer', producing('fines', { type: 'FineIssued' })) },
      ['info app'],
    ],
    ['an at-most-once reader with no sequence', { 'fines-value.avsc': schema('event_id'), ...losing }, ['hint app']],
    ['an at-most-once reader with a time', { 'fines-value.avsc': schema('issued_at'), ...losing }, []],
  ])('%s', async (_, files, expected) => {
    expect(await reported('missing-identity-field', files, `/${Object.keys(files)[0]}`)).toEqual(expected);
  });
});

test('a project of tests is no second service with the transactional id of the code that it tests', async () => {
  const { findings } = await analyse({
    ...service('writer', inTransactions('entries')),
    'checks/Writer.Tests.csproj':
      '<Project><PackageReference Include="xunit" /><ProjectReference Include="../writer/App.csproj" /></Project>',
    'checks/Fixture.cs': consuming('entries'),
  });
  expect(findings.filter(({ rule }) => rule === 'shared-transactional-id')).toMatchObject([{ severity: 'hint' }]);
});

test('an edit analyses only its own application again', async () => {
  const files = { ...service('reader', readingAll('entries')), ...service('writer', inTransactions('entries')) };
  const sources = sourcesOf(files);
  const analyser = new CodeAnalyser(sources, locateWasm);
  const summaries = async () => (await analyser.analyse(sources.files(), noOptions)).summaries;
  const [reader, writer] = await summaries();
  files['reader/Program.cs'] += '\n';
  const after = await summaries();
  expect([after[0] === reader, after[1] === writer]).toEqual([false, true]);

  files['writer/Program.cs'] = producing('entries');
  const { findings } = await analyser.analyse([pathOf('reader/Program.cs')], noOptions);
  expect(findings.find(({ rule }) => rule === 'read-uncommitted')?.severity).toBe('info');
});

describe('the map', () => {
  const mapOf = async (files: Files) => topicMapOf(await check(repository(files)));

  test.each([
    [save, false, 'not seen'],
    [`if (!await inbox.AlreadyHandledAsync(record.Message.Key)) ${save}`, true, 'a check, AlreadyHandledAsync'],
    ['await new HttpClient().PutAsync(record.Message.Key, null);', true, 'PutAsync is safe to repeat'],
  ])('tells the duplicate handling in %s', async (body, isSeen, text) => {
    const [topic] = await mapOf(service('app', consuming('orders', { body: body + commit })));
    expect(topic?.consumers[0]?.duplicates).toMatchObject({ isSeen, text });
  });

  test('draws a consumer that sends as one box, and marks one that loses', async () => {
    const relay =
      'await new ProducerBuilder<string, string>(new ProducerConfig()).Build().ProduceAsync("b", record.Message);';
    const files = {
      ...service('relay', consuming('a', { body: relay + commit })),
      ...service('sink', consuming('b', { body: commit + save })),
    };
    const diagram = mermaidOf(graphOf(await mapOf(files)).graph);
    expect(diagram.match(/n\d --> n\d/g)).toEqual(['n0 --> n1', 'n1 --> n2', 'n2 --> n3']);
    expect(diagram).toMatch(/n3\[.*sink.*✕ At-most-once<br>can lose records"\]:::loses/);
  });

  test('keeps a name from the code as text', async () => {
    const diagram = mermaidOf(graphOf(await mapOf(service('app', producing(']) `x` <img> %%{a}')))).graph);
    expect(diagram).toContain('n0(["<b>#93;#41; #96;x#96; #60;img#62;');
    expect(diagram.match(/%%\{/g)).toHaveLength(1);
  });
});

import { expect, test } from 'vitest';
import { Analyser } from '../../server/src/analysis/analyser';
import { CodeAnalyser } from '../../server/src/analysis/code/code-analyser';
import type { CodeReport } from '../../server/src/analysis/code/code-report';
import { Baselines } from '../../server/src/workspace/git/baselines';
import { Workspace } from '../../server/src/workspace/workspace';
import { configuredWorker, losingWorker, safeWorker, settings } from '../cli/samples';
import { Editor } from '../lsp/editor';
import { gitRepository } from '../schemas/git-repository';
import { analyse, locateWasm, nameOf, noOptions, sourcesOf, type Files } from '../support/analyse';
import { consuming, creatingCompacted, producing, service } from '../topics/project';
import { repository, writeFiles } from '../workspace/scratch';
import { flags, large, otherConsumers, switched } from './large-application';

/** All that the user is shown, in an order that does not depend on which part came first. */
const shown = ({ verdicts, findings, explanations }: CodeReport): string[] =>
  [...verdicts, ...findings, ...explanations].map((each) => JSON.stringify(each)).sort();

const modeIn = (name: string, { verdicts }: CodeReport) => verdicts.find(({ at }) => nameOf(at.file) === name)?.mode;

/** The first answer after each edit, the answer once it has caught up with the last, and that of a fresh run. */
async function answersAfter(files: Record<string, string>, ...edits: Files[]) {
  const sources = sourcesOf(files);
  const analyser = new CodeAnalyser(sources, locateWasm);
  const answer = (catchUp: number) => analyser.analyse(sources.files(), { ...noOptions, refactors: true, catchUp });
  const before = await answer(0);
  let first = before;
  for (const edit of edits) {
    Object.assign(files, edit);
    first = await answer(0);
  }
  return { before, first, last: await answer(1), fresh: await analyse(files) };
}

const database = (body: string) => `class Database { public async Task SaveAsync(string text) { ${body} } }`;
const configuredBy = (config: string) => safeWorker.replace(/new ConsumerConfig \{.*\}/, config);
const factory = (entries: string) =>
  `class Configs { public static ConsumerConfig Make() => new ConsumerConfig { ${entries} }; }`;
const groups = (id: string) => `class Groups { public static string Id = ${id}; }`;
const injected = {
  'Worker.cs': configuredBy('options.Value').replace(
    'IConfiguration configuration',
    'IOptions<ConsumerConfig> options',
  ),
  'Program.cs': 'services.Configure<ConsumerConfig>(each => each.EnableAutoOffsetStore = false);',
};

test.each<[string, Files, Files, string]>([
  ['the loop', { 'Worker.cs': safeWorker }, { 'Worker.cs': losingWorker }, 'at-most-once'],
  [
    'its handler',
    { 'Worker.cs': safeWorker, 'Database.cs': database('await orders.InsertAsync(text);') },
    { 'Database.cs': database('_ = orders.InsertAsync(text);') },
    'at-most-once',
  ],
  [
    'the code that makes its settings',
    { 'Worker.cs': configuredBy('Configs.Make()'), 'Configs.cs': factory('') },
    { 'Configs.cs': factory('GroupId = "billing", EnableAutoOffsetStore = false') },
    'at-least-once',
  ],
  [
    'a constant that only a finding pointed to',
    { 'Worker.cs': safeWorker.replace('"billing"', 'Groups.Id'), 'Groups.cs': groups('Guid.NewGuid().ToString()') },
    { 'Groups.cs': groups('"billing"') },
    'at-least-once',
  ],
  [
    'a handler that a second consumer comes to reach',
    {
      'Configs.cs': factory('GroupId = "billing", EnableAutoOffsetStore = false'),
      'Worker.cs': configuredBy('Configs.Make()').replace('SaveAsync', 'PutAsync'),
      'Second.cs': configuredBy('Configs.Make()').replace('class Worker', 'class Second'),
      'Database.cs': database('await orders.InsertAsync(text);'),
    },
    {
      'Database.cs': database(
        'await orders.InsertAsync(text); } public async Task PutAsync(string text) { _ = orders.InsertAsync(text);',
      ),
    },
    'at-most-once',
  ],
  ['a loop that the host configures', injected, { 'Worker.cs': `\n${injected['Worker.cs']}` }, 'at-least-once'],
  ['a file that had no Kafka code', { 'Worker.cs': 'class Worker { }' }, { 'Worker.cs': safeWorker }, 'at-least-once'],
])('the first answer after an edit of %s is that of a fresh run', async (_, files, edit, mode) => {
  const { first, last, fresh } = await answersAfter(large(files), edit);
  expect([first.isProvisional, last.isProvisional]).toEqual([true, false]);
  expect(modeIn('Worker.cs', first)).toBe(mode);
  expect(shown(first)).toEqual(shown(fresh));
  expect(shown(last)).toEqual(shown(fresh));
});

test('the other consumers keep what they had, and are not analysed again', async () => {
  const { before, first } = await answersAfter(large({ 'Worker.cs': safeWorker }), { 'Worker.cs': losingWorker });
  const others = ({ summaries: [summary] }: CodeReport) =>
    summary?.consumers.filter(({ name }) => name !== 'Worker') ?? [];
  expect(others(first)).toHaveLength(Object.keys(otherConsumers).length);
  expect(others(first).every((consumer) => others(before).includes(consumer))).toBe(true);
});

test('edits of two files add up, and so does an edit that is undone', async () => {
  const second = (worker: string) => worker.replace('class Worker', 'class Second');
  const files = large({ 'Worker.cs': safeWorker, 'Second.cs': second(safeWorker) });
  const edits: Files[] = [
    { 'Worker.cs': losingWorker },
    { 'Second.cs': second(losingWorker) },
    { 'Worker.cs': safeWorker },
  ];
  const { first, fresh } = await answersAfter(files, ...edits);
  expect([modeIn('Worker.cs', first), modeIn('Second.cs', first)]).toEqual(['at-least-once', 'at-most-once']);
  expect(shown(first)).toEqual(shown(fresh));
});

test('a place that another edit has moved is not carried over', async () => {
  const creating = `using Confluent.Kafka;\n${creatingCompacted('"prices"')}`;
  const sending = `using Confluent.Kafka;\n${producing('prices', { key: 'null' })}`;
  const files = large({ 'Worker.cs': safeWorker, 'Program.cs': sending, 'Topics.cs': creating });
  const { first, fresh } = await answersAfter(files, { 'Worker.cs': losingWorker }, { 'Topics.cs': `\n\n${creating}` });
  expect(first.findings.map(({ rule }) => rule)).toContain('key-without-identity');
  expect(shown(first)).toEqual(shown(fresh));
});

test('findings on the history of two open applications stay during the typing', async () => {
  const app = (name: string, group: string) =>
    service(name, consuming(name, { settings: `GroupId = "${group}", AutoOffsetReset = AutoOffsetReset.Latest` }));
  const others = Object.fromEntries(Object.entries(otherConsumers).map(([name, text]) => [`a/${name}`, text]));
  const root = gitRepository({ ...others, ...app('a', 'blue'), ...app('b', 'blue') });
  writeFiles(root, { ...app('a', 'green'), ...app('b', 'green') });
  const workspace = new Workspace([root]);
  const analyser = new Analyser(workspace, { locateWasm, baselines: new Baselines() });
  const answer = () => analyser.analyse([`${root}/a/Program.cs`, `${root}/b/Program.cs`], { catchUp: 0 });
  await answer();
  workspace.texts.open(`${root}/a/Program.cs`, `\n${app('a', 'green')['a/Program.cs']}`);
  const { findings, isProvisional } = await answer();
  expect([isProvisional, findings.filter(({ rule }) => rule === 'group-renamed').length]).toEqual([true, 2]);
});

test('what an edit changes far from its file shows once the analysis has caught up', async () => {
  const { before, last, fresh } = await answersAfter(large(switched), { 'Flags.cs': flags(false) });
  expect([modeIn('Worker.cs', before), modeIn('Worker.cs', last)]).toEqual(['at-least-once', 'at-most-once']);
  expect(shown(last)).toEqual(shown(fresh));
});

test('the editor catches up by itself', async () => {
  const editor = await Editor.start(repository(large(switched)));
  await editor.open('Worker.cs');
  await editor.open('Flags.cs');
  expect(await editor.faults('Worker.cs')).toEqual([]);
  await editor.type('Flags.cs', flags(false));
  const codes = () => editor.lastPublished('Worker.cs').map(({ code }) => code);
  await expect.poll(codes, { timeout: 20_000 }).toContain('unawaited-handler');
});

test.each<[string, Record<string, string>, Files]>([
  [
    'a small application',
    { 'Worker.cs': safeWorker, 'Other0.cs': otherConsumers['Other0.cs'] ?? '' },
    { 'Worker.cs': losingWorker },
  ],
  [
    'a settings file',
    large({ 'Worker.cs': configuredWorker, 'appsettings.json': settings(false) }),
    { 'appsettings.json': settings(true) },
  ],
])('an edit of %s is analysed in full at once', async (_, files, edit) => {
  const { first, fresh } = await answersAfter(files, edit);
  expect(first.isProvisional).toBe(false);
  expect(shown(first)).toEqual(shown(fresh));
});

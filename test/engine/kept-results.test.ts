import { describe, expect, test, vi } from 'vitest';
import { CodeAnalyser } from '../../server/src/analysis/code/code-analyser';
import { Reading } from '../../server/src/queries/reading';
import { losingWorker, project, safeWorker, unawaitedCall } from '../cli/samples';
import { analyse, locateWasm, nameOf, noOptions, pathOf, sourcesOf, type Files } from '../support/analyse';
import { creatingCompacted, producing } from '../topics/project';
import { flags, switched } from './large-application';

function editable(files: Record<string, string>) {
  const analyser = new CodeAnalyser(sourcesOf(files), locateWasm);
  return async (edits: Record<string, string> = {}) => {
    Object.assign(files, edits);
    const { summaries, verdicts } = await analyser.analyse([pathOf('app/Worker.cs')], noOptions);
    return { summary: summaries[0], mode: verdicts[0]?.mode };
  };
}

const swallowing = (name: string) =>
  `public class ${name} { public async Task SaveAsync(string s) { try { await db.Insert(s); } catch (Exception) { } } }`;
const app = { 'app/App.csproj': project, 'app/Worker.cs': safeWorker };

test('an edit of a file that was only searched keeps the result', async () => {
  const after = editable({ ...app, 'app/Other.cs': swallowing('Other') });
  const { summary } = await after();
  expect(summary).toBeDefined();
  expect((await after({ 'app/Other.cs': swallowing('Other').replace('Insert', 'Update') })).summary).toBe(summary);
});

test('a searched file that comes to declare a needed type is read', async () => {
  const after = editable({ ...app, 'app/Other.cs': swallowing('Other') });
  expect((await after()).mode).toBe('at-least-once');
  expect((await after({ 'app/Other.cs': swallowing('Database') })).mode).toBe('no-guarantee');
});

test('a searched file that comes to call the consumer is read', async () => {
  const worker = safeWorker
    .replace('CancellationToken token', 'CancellationToken token, Func<string, Task> handle')
    .replace(unawaitedCall, 'handle(record.Message.Value)');
  const other = (body: string) => `class Other { void Start() { ${body} } }`;
  const after = editable({ ...app, 'app/Worker.cs': worker, 'app/Other.cs': other('') });
  expect((await after()).mode).toBe('at-least-once');
  const start =
    'new Worker(null, null).Run(default, async s => { try { await db.Insert(s); } catch (Exception) { } });';
  expect((await after({ 'app/Other.cs': other(start) })).mode).toBe('no-guarantee');
});

test('a new project reference brings its files in', async () => {
  const after = editable({ ...app, 'lib/Lib.csproj': '<Project />', 'lib/Database.cs': swallowing('Database') });
  expect((await after()).mode).toBe('at-least-once');
  const referring = '<Project><ProjectReference Include="../lib/Lib.csproj" /></Project>';
  expect((await after({ 'app/App.csproj': referring })).mode).toBe('no-guarantee');
});

/** The report after the last edit, which has to be that of a fresh run. */
async function afterEdits(given: Files, ...edits: Files[]) {
  const files = { ...given };
  const sources = sourcesOf(files);
  const analyser = new CodeAnalyser(sources, locateWasm);
  const answer = () => analyser.analyse(sources.files(), { ...noOptions, isForEditor: true });
  let report = await answer();
  // Only a query that is computed asks for a file's IR.
  const lowering = vi.spyOn(Reading.prototype, 'module');
  for (const edit of edits) {
    Object.assign(files, edit);
    report = await answer();
  }
  const isJudgedAgain = lowering.mock.calls.length > 0;
  lowering.mockRestore();
  expect({ ...report, files }).toEqual(await analyse(files));
  return { ...report, isJudgedAgain };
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
  ['a constant that nothing points to', switched, { 'Flags.cs': flags(false) }, 'at-most-once'],
])('the answer after an edit of %s is that of a fresh run', async (_, files, edit, mode) => {
  const { verdicts } = await afterEdits({ 'App.csproj': project, ...files }, edit);
  expect(verdicts.find(({ at }) => nameOf(at.file) === 'Worker.cs')?.mode).toBe(mode);
});

test('a place that a rule was told of moves with its file', async () => {
  const creating = `using Confluent.Kafka;\n${creatingCompacted('"prices"')}`;
  const sending = `using Confluent.Kafka;\n${producing('prices', { key: 'null' })}`;
  const files = { 'App.csproj': project, 'Program.cs': sending, 'Topics.cs': creating };
  const { findings } = await afterEdits(files, { 'Topics.cs': creating.replace('Kafka;', 'Kafka; // Topics') });
  expect(findings.map(({ rule }) => rule)).toContain('key-without-identity');
});

test('a path in tsconfig.json decides which file an import means', async () => {
  const paths = (target: string) => JSON.stringify({ compilerOptions: { paths: { store: [target] } } });
  const files = {
    'package.json': '{}',
    'tsconfig.json': paths('./careful'),
    'careful.ts': 'export async function save(value) { await db.insert(value); }',
    'hasty.ts': 'export async function save(value) { try { await db.insert(value); } catch {} }',
    'main.ts': `import { Kafka } from 'kafkajs'; import { save } from 'store';
      const consumer = new Kafka({ brokers: [] }).consumer({ groupId: 'g' });
      await consumer.run({ eachMessage: async ({ message }) => { await save(message.value); } });`,
  };
  const { verdicts } = await afterEdits(files, { 'tsconfig.json': paths('./hasty') });
  expect(verdicts.map(({ mode }) => mode)).toEqual(['no-guarantee']);
});

describe('in a consumer with a finding and its fixes', () => {
  const worker = losingWorker
    .replace('var record', '// Reads one.\n            var record')
    .replace('{', '{\n    int Unused() { return 1 + 2; }\n');
  const judgedAfter = async (...texts: string[]) =>
    (await afterEdits({ 'Worker.cs': worker }, ...texts.map((text) => ({ 'Worker.cs': text })))).isJudgedAgain;

  test.each([
    ['a comment in the loop', 'Reads one', 'Reads a record'],
    ['a function that nothing calls', '1 + 2', 'Math.Max(1, 20)'],
  ])('typing in %s only moves the answer', async (_, before, after) => {
    expect(worker).toContain(before);
    expect(await judgedAfter(worker.replace(before, after), worker, worker.replace(before, `${after} `))).toBe(false);
  });

  test.each([
    ['a directive', 'Reads one.', 'oncewise: at-most-once'],
    ['a call of the client in a function that nothing calls', 'return 1', 'consumer.Close(); return 1'],
    ['the loop', 'SaveAsync', 'StoreAsync'],
  ])('typing %s has it judged again', async (_, before, after) => {
    expect(await judgedAfter(worker.replace(before, after))).toBe(true);
  });
});

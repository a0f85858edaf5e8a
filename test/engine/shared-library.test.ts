import { describe, expect, test } from 'vitest';
import { CodeAnalyser } from '../../server/src/analysis/code/code-analyser';
import { configuredWorker, losingWorker, safeWorker, settings } from '../cli/samples';
import { analyse, locateWasm, nameOf, noOptions, pathOf, sourcesOf } from '../support/analyse';
import { Editor } from '../lsp/editor';
import { repository } from '../workspace/scratch';

const library = 'lib/Worker.cs';

const program = (name: string, storesAtOnce: boolean) => ({
  [`${name}/App.csproj`]:
    '<Project Sdk="Microsoft.NET.Sdk.Worker"><ProjectReference Include="../lib/Lib.csproj" /></Project>',
  [`${name}/appsettings.json`]: settings(storesAtOnce),
});

/** Only the last program's settings are wrong, which shows once the library reads them. */
const workspace = (worker: string): Record<string, string> => ({
  'lib/Lib.csproj': '<Project />',
  [library]: worker,
  ...program('a', false),
  ...program('b', false),
  ...program('c', true),
});

function editable(files: Record<string, string>) {
  const analyser = new CodeAnalyser(sourcesOf(files), locateWasm);
  return async (worker: string, catchUp: number, targets = [library]) => {
    files[library] = worker;
    const report = await analyser.analyse(targets.map(pathOf), { ...noOptions, catchUp });
    const rules = report.findings.filter(({ severity }) => severity === 'error').map(({ rule }) => rule);
    return [report.summaries.map(({ service }) => service).join(''), report.isProvisional, ...rules];
  };
}

test('programs that only repeated another wait, and are taken in one at a time', async () => {
  const after = editable(workspace(safeWorker));
  expect(await after(safeWorker, 0)).toEqual(['abc', false]);
  expect(await after(losingWorker, 0)).toEqual(['a', true, 'unawaited-handler']);
  expect(await after(configuredWorker, 0)).toEqual(['a', true]);
  expect(await after(configuredWorker, 1)).toEqual(['ab', true]);
  expect(await after(configuredWorker, 1)).toEqual(['abc', false, 'store-offset-throws']);
});

test('a program that has something of its own to say does not wait', async () => {
  const after = editable(workspace(configuredWorker));
  await after(configuredWorker, 0);
  expect(await after(`\n${configuredWorker}`, 0)).toEqual(['ac', true, 'store-offset-throws']);
});

test('no program waits once other files are asked about, nor ever one whose own file is', async () => {
  const after = editable(workspace(safeWorker));
  const targets = [library, 'c/appsettings.json'];
  await after(safeWorker, 0);
  expect(await after(`\n${safeWorker}`, 0, targets)).toEqual(['abc', false]);
  expect(await after(configuredWorker, 0, targets)).toEqual(['ac', true, 'store-offset-throws']);
});

describe('a library that is opened in large programs', () => {
  const bulk = Object.fromEntries(Array.from({ length: 200 }, (_, n) => [`lib/Part${n}.cs`, `class Part${n} { }`]));

  test('is first shown under one, and then under the others', async () => {
    const after = editable({ ...workspace(configuredWorker), ...bulk });
    expect(await after(configuredWorker, 0)).toEqual(['a', true]);
    expect(await after(configuredWorker, 1)).toEqual(['ab', true]);
    expect(await after(configuredWorker, 1)).toEqual(['abc', false, 'store-offset-throws']);
    expect(await after(`\n${configuredWorker}`, 0)).toEqual(['ac', true, 'store-offset-throws']);
  });

  test('has each open file analysed at once', async () => {
    const after = editable({
      ...workspace(safeWorker),
      ...bulk,
      'more/More.csproj': '<Project />',
      'more/Other.cs': losingWorker.replace('class Worker', 'class Other'),
      'd/App.csproj': `<Project Sdk="Microsoft.NET.Sdk.Worker">
        <ProjectReference Include="../lib/Lib.csproj" /><ProjectReference Include="../more/More.csproj" /></Project>`,
    });
    expect(await after(safeWorker, 0, [library, 'more/Other.cs'])).toEqual(['ad', true, 'unawaited-handler']);
  });
});

test('a check of one file of a library leaves out the other consumers of that library', async () => {
  const files = { ...workspace(safeWorker), 'lib/Other.cs': losingWorker.replace('class Worker', 'class Other') };
  const { verdicts } = await new CodeAnalyser(sourcesOf(files), locateWasm).analyse([pathOf(library)], noOptions);
  expect(verdicts.map(({ at }) => nameOf(at.file))).toEqual([library]);
});

test('the editor comes to show what only a waiting program finds', async () => {
  const editor = await Editor.start(repository(workspace(safeWorker)));
  await editor.open(library);
  expect(await editor.faults(library)).toEqual([]);
  await editor.type(library, configuredWorker);
  const shown = () =>
    [library, 'c/appsettings.json'].flatMap((name) => editor.lastPublished(name)).map(({ code }) => code);
  await expect.poll(shown, { timeout: 20_000 }).toContain('store-offset-throws');
});

describe('a project that depends on a library, where no program uses either', () => {
  const files = (code: string) => ({
    'lib/Lib.csproj': '<Project />',
    [library]: safeWorker,
    'user/User.csproj': '<Project><ProjectReference Include="../lib/Lib.csproj" /></Project>',
    'user/User.cs': code,
  });
  const servicesWithConsumers = async (code: string, targets?: string[]) => {
    const sources = sourcesOf(files(code));
    const report = await new CodeAnalyser(sources, locateWasm).analyse(
      targets?.map(pathOf) ?? sources.files(),
      noOptions,
    );
    return report.summaries.filter(({ consumers }) => consumers.length > 0).map(({ service }) => service);
  };

  test('leaves its consumer to the library', async () => {
    expect(await servicesWithConsumers('class User { }')).toEqual(['lib']);
  });

  test('has that consumer if it runs it', async () => {
    const running = 'class User { Task Start() => new Worker(null, null).Run(default); }';
    expect(await servicesWithConsumers(running)).toEqual(['lib', 'user']);
  });

  test.each([[undefined], [['user/User.cs', 'lib/Lib.csproj']]])(
    'has it if its own code handles the records (%j)',
    async (targets) => {
      const handler = 'class Database { public async Task SaveAsync(string text) { _ = orders.InsertAsync(text); } }';
      expect(await servicesWithConsumers(handler, targets)).toContain('user');
    },
  );

  test('a loss in its handler shows, though the library alone looks safe', async () => {
    const handler = 'class Database { public async Task SaveAsync(string text) { _ = orders.InsertAsync(text); } }';
    const { findings, verdicts } = await analyse(files(handler));
    expect(new Set(verdicts.map(({ instance }) => instance)).size).toBe(2);
    expect(findings.filter(({ rule }) => rule === 'unawaited-handler').map(({ at }) => nameOf(at.file))).toEqual([
      'user/User.cs',
    ]);
  });

  test('has it if it gives the settings', async () => {
    const report = await analyse({
      ...files('class User { }'),
      [library]: configuredWorker,
      'user/appsettings.json': settings(true),
    });
    expect(report.summaries.find(({ service }) => service === 'user')?.consumers).toHaveLength(1);
  });

  test('has it too where the library is not checked', async () => {
    expect(await servicesWithConsumers('class User { }', ['user/User.cs'])).toEqual(['user']);
  });
});

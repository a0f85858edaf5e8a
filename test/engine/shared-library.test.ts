import { describe, expect, test } from 'vitest';
import { CodeAnalyser } from '../../server/src/analysis/code/code-analyser';
import { configuredWorker, losingWorker, safeWorker, settings } from '../cli/samples';
import { analyse, locateWasm, nameOf, noOptions, pathOf, sourcesOf } from '../support/analyse';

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

test('an edit of a library shows at once what only one of its programs finds', async () => {
  const files = workspace(safeWorker);
  const analyser = new CodeAnalyser(sourcesOf(files), locateWasm);
  const errors = async () => {
    const { findings } = await analyser.analyse([pathOf(library)], { ...noOptions, isForEditor: true });
    return findings.filter(({ severity }) => severity === 'error').map(({ rule }) => rule);
  };
  expect(await errors()).toEqual([]);
  files[library] = configuredWorker;
  expect(await errors()).toEqual(['store-offset-throws']);
});

test('a check of one file of a library leaves out the other consumers of that library', async () => {
  const files = { ...workspace(safeWorker), 'lib/Other.cs': losingWorker.replace('class Worker', 'class Other') };
  const { verdicts } = await new CodeAnalyser(sourcesOf(files), locateWasm).analyse([pathOf(library)], noOptions);
  expect(verdicts.map(({ at }) => nameOf(at.file))).toEqual([library]);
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

test('a library’s consumer that no program runs is judged under one of them', async () => {
  const idle = (name: string) => ({
    [`${name}/App.csproj`]: program(name, false)[`${name}/App.csproj`] ?? '',
    [`${name}/Program.cs`]: 'Console.WriteLine();',
  });
  const { summaries, verdicts } = await analyse({
    'lib/Lib.csproj': '<Project />',
    [library]: losingWorker,
    ...idle('a'),
    ...idle('b'),
  });
  expect(verdicts.map(({ at }) => nameOf(at.file))).toEqual([library]);
  expect(summaries.filter(({ consumers }) => consumers.length > 0)).toHaveLength(1);
});

test('a module that gathers programs for a report on coverage is no application', async () => {
  const pom = (name: string, ...needs: string[]) =>
    `<project><artifactId>${name}</artifactId><dependencies>${needs
      .map((each) => `<dependency><artifactId>${each}</artifactId></dependency>`)
      .join('')}</dependencies></project>`;
  const service = (name: string) => ({
    [`${name}/pom.xml`]: pom(name),
    [`${name}/src/main/resources/application.properties`]: `spring.kafka.consumer.group-id=${name}`,
    [`${name}/src/main/java/${name}/Listener.java`]: `package ${name};
      import org.springframework.kafka.annotation.KafkaListener;
      class Listener { Store store; @KafkaListener(topics = "orders") void on(String order) { store.save(order); } }`,
  });
  const { verdicts } = await analyse({
    ...service('a'),
    ...service('b'),
    'coverage/pom.xml': pom('coverage', 'a', 'b'),
  });
  expect(verdicts.map(({ group }) => group)).toEqual(['a', 'b']);
});

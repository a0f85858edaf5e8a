import { expect, test } from 'vitest';
import { gitRepository } from '../schemas/git-repository';
import { repository, writeFiles } from '../workspace/scratch';
import { checkAsJson, faultsIn } from './run';
import { losingWorker, project, safeWorker, unawaitedCall } from './samples';

const working = (work: string, members = ''): string =>
  safeWorker.replace(`await ${unawaitedCall};`, work).replace(/}\n$/, `${members}\n}\n`);

test('one cause is one finding, and its fix mends every line', async () => {
  const calls = '_ = Save(record);\n_ = Save(record);\n_ = Save(record);';
  const worker = working(calls, `async Task Save(ConsumeResult<string, string> record) => await ${unawaitedCall};`);
  const { findings } = await checkAsJson(repository({ 'Worker.cs': worker }));
  expect(findings).toMatchObject([{ line: 13, fixes: [{ edits: [{ line: 13 }, { line: 14 }, { line: 15 }] }] }]);
});

test('a consumer shows three findings of a rule, and the next one once a comment silences one', async () => {
  const calls = [...'ABCDE'].map((name) => `_ = database.Save${name}Async(record.Message.Value);`).join('\n');
  const { findings } = await checkAsJson(repository({ 'Worker.cs': working(calls) }));
  expect(findings.map(({ line }) => line)).toEqual([13, 14, 15]);
  expect(findings[2]?.message).toMatch(/\(and 2 more like it in this consumer\)\.$/);
  const silenced = working(`// oncewise-disable-next-line unawaited-handler\n${calls}`);
  expect((await checkAsJson(repository({ 'Worker.cs': silenced }))).findings.map(({ line }) => line)).toEqual([
    15, 16, 17,
  ]);
});

test('a message names the write, and its trace leads to the helper', async () => {
  const members = `void Handle(string text) => Keep(text);
void Keep(string text) { try { var row = mapper.Lookup(text); database.Insert(row); } catch (Exception) { } }`;
  const { findings } = await checkAsJson(
    repository({ 'Worker.cs': working('Handle(record.Message.Value);', members) }),
  );
  const finding = findings.find(({ rule }) => rule === 'failure-skips-record');
  expect(finding?.message).toMatch(/^When Insert fails/);
  expect(finding?.trace.slice(0, 2).map(({ note }) => note)).toEqual([
    'the consumer calls Handle here',
    'that calls Keep here',
  ]);
});

test('an unset reset policy is only a note for a group that the baseline has', async () => {
  const worker = safeWorker.replace('AutoOffsetReset = AutoOffsetReset.Earliest, ', '');
  const folder = gitRepository({ 'App.csproj': project, 'Worker.cs': worker });
  writeFiles(folder, { 'Other.cs': worker.replace('class Worker', 'class Other').replace('billing', 'audit') });
  expect((await checkAsJson(folder)).findings.map(({ file, rule, severity }) => `${file} ${rule} ${severity}`)).toEqual(
    ['Other.cs implicit-offset-reset warning', 'Worker.cs implicit-offset-reset info'],
  );
});

test.each([
  ['application.yml', 'server:\n  port: 80\nspring:\n  kafka:\n%    consumer:\n      group-id: billing\n', 5],
  ['application.yml', 'server:\n  port: 80\nspring:\n%  kafka:\n    bootstrap-servers: kafka\n', 4],
  ['application.properties', 'server.port=80\n%spring.kafka.consumer.group-id=billing\n', 2],
])('a finding in %s sits on its section, and can be silenced there', async (name, text, line) => {
  const listener = `import org.springframework.kafka.annotation.KafkaListener;
@org.springframework.stereotype.Component class Worker {
  Store store;
  @KafkaListener(topics = "orders", groupId = "billing") void on(String value) { store.save(value); }
}`;
  const faultsWith = async (comment: string) =>
    faultsIn(
      await checkAsJson(
        repository({ 'pom.xml': '<project />', 'Worker.java': listener, [name]: text.replace('%', comment) }),
      ),
    );
  expect(await faultsWith('')).toEqual([`${name}:${line} implicit-offset-reset`]);
  expect(await faultsWith('# oncewise-disable-next-line implicit-offset-reset\n')).toEqual([]);
});

test('a suppression that silences nothing is reported', async () => {
  const comment = '// oncewise-disable unawaited-handler\n';
  const folder = repository({
    'a/Worker.cs': comment + safeWorker,
    'b/Worker.cs': comment + losingWorker,
    'a/A.csproj': project,
    'b/B.csproj': project,
  });
  expect((await checkAsJson(folder)).findings).toMatchObject([
    {
      file: 'a/Worker.cs',
      rule: 'unused-suppression',
      severity: 'info',
      fixes: [{ edits: [{ line: 1, endLine: 2, newText: '' }] }],
    },
  ]);
});

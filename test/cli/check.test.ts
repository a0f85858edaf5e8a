import { describe, expect, test } from 'vitest';
import { sizeLimit } from '../../server/src/workspace/disk';
import { repository, scratch } from '../workspace/scratch';
import { checkAsJson, faultsIn, oncewise, spawnOncewise } from './run';
import { configuredWorker, consumeLine, losingWorker, project, safeWorker, settings, workLine } from './samples';

const fault = (file: string, line = workLine): string => `${file}:${line} unawaited-handler`;

describe('reports', () => {
  test('pretty shows the finding in its code, and the verdict', async () => {
    const { status, stdout } = await oncewise(repository({ 'Worker.cs': losingWorker }), 'check');
    expect(stdout).toMatch(/^Worker\.cs:13:\d+ error unawaited-handler$/m);
    expect(stdout).toContain('13 | _ = database.SaveAsync(record.Message.Value);');
    expect(stdout).toContain('At-most-once at best · loses a record on a crash or when SaveAsync fails');
    expect(status).toBe(1);
  });

  test('a named file does not answer for another consumer of its project', async () => {
    const other = losingWorker.replaceAll('Worker', 'Other');
    const folder = repository({ 'App.csproj': project, 'Worker.cs': safeWorker, 'Other.cs': other });
    const { status, stdout } = await oncewise(folder, 'check', 'Worker.cs');
    expect(stdout).toContain('At-least-once');
    expect(stdout).not.toContain('Other.cs');
    expect(status).toBe(0);
    expect((await oncewise(folder, 'check')).status).toBe(1);
  });

  test('JSON has paths from the working directory and lines from 1', async () => {
    const report = await checkAsJson(`${repository({ 'src/app/Worker.cs': losingWorker })}/src`);
    const consumer = { file: 'app/Worker.cs', line: consumeLine };
    expect(report.consumers).toMatchObject([{ ...consumer, mode: 'at-most-once', canLose: true, group: 'billing' }]);
    expect(report.findings).toContainEqual(
      expect.objectContaining({ rule: 'unawaited-handler', line: workLine, consumers: [consumer] }),
    );
  });

  test.each([
    ['CRLF and a byte order mark', `\uFEFF${losingWorker.replaceAll('\n', '\r\n')}`],
    ['UTF-16', Buffer.from(`\uFEFF${losingWorker}`, 'utf16le')],
    ['Latin-1 in a comment', Buffer.from(`${losingWorker}// caf\xe9\n`, 'latin1')],
  ])('%s changes nothing', async (_, content) => {
    const plain = await checkAsJson(repository({ 'Worker.cs': losingWorker }));
    expect(await checkAsJson(repository({ 'Worker.cs': content }))).toEqual(plain);
  });

  test('a password beside a faulty setting is in no report', async () => {
    const folder = repository({
      'App.csproj': project,
      'Worker.cs': configuredWorker,
      'appsettings.json': settings(true),
    });
    for (const format of ['pretty', 'json', 'sarif', 'github']) {
      const { stdout } = await oncewise(folder, 'check', '--format', format);
      expect(stdout).toContain('store-offset-throws');
      expect(stdout).not.toContain('hunter2');
    }
  });
});

describe('what is checked', () => {
  test('a scan skips tests, ignored and excluded files, unless they are named', async () => {
    const skipped = ['ignored/Worker.cs', 'samples/Worker.cs', 'tests/Worker.cs'];
    const folder = repository({
      '.gitignore': 'ignored/',
      '.oncewise.json': '{ "exclude": ["samples/**"] }',
      ...Object.fromEntries(skipped.map((file) => [file, losingWorker])),
    });
    expect(faultsIn(await checkAsJson(folder))).toEqual([]);
    expect(faultsIn(await checkAsJson(folder, '--include-tests'))).toEqual([fault('tests/Worker.cs')]);
    for (const file of skipped) expect(faultsIn(await checkAsJson(folder, file))).toEqual([fault(file)]);
  });

  test('a named file is resolved against its project', async () => {
    const folder = repository({
      'App.csproj': project,
      'appsettings.json': settings(false),
      'workers/Worker.cs': configuredWorker,
    });
    expect((await checkAsJson(`${folder}/workers`, 'Worker.cs')).consumers).toMatchObject([{ mode: 'at-least-once' }]);
  });

  test('a file of another kind is passed over with a warning', async () => {
    const { status, stderr } = await oncewise(scratch({ 'notes.txt': '' }), 'check', 'notes.txt');
    expect([status, stderr]).toEqual([0, expect.stringContaining('notes.txt: warning: Not checked')]);
  });
});

describe('configuration', () => {
  test('a configured severity decides the exit status with --fail-on', async () => {
    const folder = repository({
      'Worker.cs': losingWorker,
      '.oncewise.json': '{ "rules": { "unawaited-handler": "warning" } }',
    });
    expect((await oncewise(folder, 'check')).status).toBe(0);
    expect((await oncewise(folder, 'check', '--fail-on', 'warning')).status).toBe(1);
  });

  test('the nearest configuration applies, and --config replaces them all', async () => {
    const folder = repository({
      'a/Worker.cs': losingWorker.replace('class Worker', 'class A'),
      'a/.oncewise.json': '{ "rules": { "unawaited-handler": "off" } }',
      'b/Worker.cs': losingWorker,
      'ci/other.json': '{ "exclude": ["b"] }',
    });
    expect(faultsIn(await checkAsJson(folder))).toEqual([fault('b/Worker.cs')]);
    expect(faultsIn(await checkAsJson(folder, '--config', 'ci/other.json'))).toEqual([fault('a/Worker.cs')]);
  });

  test('an assumed setting decides a verdict that the code leaves open', async () => {
    const assume = [{ files: '**', settings: { 'enable.auto.offset.store': false, 'enable.auto.commit': true } }];
    const folder = repository({ 'Worker.cs': configuredWorker, '.oncewise.json': JSON.stringify({ assume }) });
    expect((await checkAsJson(folder)).consumers).toMatchObject([{ mode: 'at-least-once' }]);
  });

  test('a comment silences a finding and leaves the verdict', async () => {
    const text = losingWorker.replace('_ =', '// oncewise-disable-next-line unawaited-handler -- a cache\n_ =');
    const report = await checkAsJson(repository({ 'Worker.cs': text }));
    expect(faultsIn(report)).toEqual([]);
    expect(report.consumers).toMatchObject([{ mode: 'at-most-once' }]);
  });
});

describe('exit status', () => {
  test('0 for safe code', async () => {
    expect((await oncewise(repository({ 'Worker.cs': safeWorker }), 'check')).status).toBe(0);
  });

  test.each([
    [['check', 'Missing.cs'], 'There is no file or folder "Missing.cs"'],
    [['check', '--config', 'none.json'], 'There is no configuration file "none.json"'],
    [['check', '--format', 'xml'], 'pretty, json, sarif, github'],
    [['chekc'], 'Did you mean check?'],
    [['explain', 'unawaited-handlr'], 'Did you mean "unawaited-handler"?'],
  ])('2 for %j', async (args, message) => {
    const { status, stderr } = await oncewise(scratch(), ...args);
    expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
  });

  test('2 for a wrong configuration, named at its place', async () => {
    const { status, stderr } = await oncewise(repository({ '.oncewise.json': '{\n  "exclud": []\n}' }), 'check');
    expect([status, stderr]).toEqual([2, expect.stringContaining('.oncewise.json:2:3: error: There is no key')]);
  });

  test('2 for a file over the size limit, while the others are still checked', () => {
    const folder = repository({
      'Huge.cs': 'using Confluent.Kafka;' + ' '.repeat(sizeLimit + 1),
      'Worker.cs': losingWorker,
    });
    const { status, stdout, stderr } = spawnOncewise(folder, 'check');
    expect(stderr).toBe('Huge.cs: error: Not checked: it is 8.0 MB and the limit is 8 MB.\n');
    expect(stdout).toContain('unawaited-handler');
    expect(status).toBe(2);
  });
});

test('explain prints a rule with its lesson section', async () => {
  const { status, stdout } = await oncewise(scratch(), 'explain', 'unawaited-handler');
  expect(stdout).toMatch(/^unawaited-handler \(error\)\n[^]+```csharp[^]+Lesson: .+\.md#[\w-]+\n$/);
  expect(status).toBe(0);
});

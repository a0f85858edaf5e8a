import { execFileSync } from 'node:child_process';
import { chmodSync, readFileSync, statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { prepareRewrite } from '../../server/src/workspace/rewrite';
import { repository, scratch } from '../workspace/scratch';
import { checkAsJson, oncewise, spawnOncewise } from './run';
import { configuredWorker, losingWorker, project, safeWorker, settings } from './samples';

const textIn = (folder: string, name: string): string => readFileSync(`${folder}/${name}`, 'utf8');

/** A safe fix turns the automatic store off. */
const throwingWorker = safeWorker.replace('Store = false', 'Store = true');

test('--fix applies safe fixes and reports what is left, and --unsafe-fixes takes the rest', async () => {
  const folder = repository({ 'Worker.cs': losingWorker.replace('Store = false', 'Store = true') });
  const applicabilities = (await checkAsJson(folder)).findings.map(({ rule, fixes }) => [
    rule,
    fixes[0]?.applicability,
  ]);
  expect(applicabilities).toEqual([
    ['unawaited-handler', 'unsafe'],
    ['store-offset-throws', 'safe'],
  ]);

  const safe = spawnOncewise(folder, 'check', '--fix');
  expect(safe).toMatchObject({ status: 1, stderr: expect.stringContaining('Fixed 1 finding') as string });
  expect(safe.stdout).toContain('Worker.cs:13:17 error unawaited-handler');
  expect(textIn(folder, 'Worker.cs')).toBe(losingWorker);

  expect((await oncewise(folder, 'check', '--fix', '--unsafe-fixes')).status).toBe(0);
  expect(textIn(folder, 'Worker.cs')).toBe(safeWorker);
  expect((await oncewise(folder, 'check', '--fix', '--unsafe-fixes')).stderr).toBe('Fixed 0 findings.\n');
});

test('--unsafe-fixes alone is refused', () => {
  expect(spawnOncewise(repository(), 'check', '--unsafe-fixes')).toMatchObject({
    status: 2,
    stderr: 'error: --unsafe-fixes needs --fix or --diff.\n',
  });
});

test('--diff writes nothing, and git applies it', async () => {
  const before = `\uFEFF${settings(true).replaceAll('\n', '\r\n')}`;
  const folder = repository({ 'App.csproj': project, 'Worker.cs': configuredWorker, 'appsettings.json': before });
  const { status, stdout } = spawnOncewise(folder, 'check', '--diff');
  expect([status, textIn(folder, 'appsettings.json')]).toEqual([1, before]);
  execFileSync('git', ['apply', '--whitespace=nowarn'], { cwd: folder, input: stdout });
  expect(textIn(folder, 'appsettings.json')).toBe(before.replace('true', 'false'));
  expect(await oncewise(folder, 'check', '--diff')).toMatchObject({ status: 0, stdout: '' });
});

test('a bulk run never declares a fault to be meant', async () => {
  const early = safeWorker.replace(
    /( *await .*\n)( *)consumer(.*\n)/,
    '$2var stored = Keep(() => 1, consumer.StoreOffset(record));\n$1',
  );
  const folder = repository({ 'Worker.cs': early });
  expect((await checkAsJson(folder)).findings.flatMap(({ fixes }) => fixes.map(({ title }) => title))).toEqual([
    'Declare this consumer at-most-once',
  ]);
  await oncewise(folder, 'check', '--fix', '--unsafe-fixes');
  expect(textIn(folder, 'Worker.cs')).toBe(early);
});

test.each<[string, (text: string) => Buffer]>([
  ['UTF-8 with a byte order mark and CRLF', (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`)],
  ['UTF-16 LE', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
  ['UTF-16 BE', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16()],
  ['Windows-1252', (text) => Buffer.from(text, 'latin1')],
])('a file in %s keeps its encoding and its mode', async (_, encode) => {
  const folder = repository({ 'Worker.cs': encode(`// Zürich\n${throwingWorker}`) });
  chmodSync(`${folder}/Worker.cs`, 0o640);
  expect((await oncewise(folder, 'check', '--fix')).status).toBe(0);
  expect(readFileSync(`${folder}/Worker.cs`)).toEqual(encode(`// Zürich\n${safeWorker}`));
  expect(statSync(`${folder}/Worker.cs`).mode & 0o777).toBe(0o640);
});

test('a fix of two files writes neither if one cannot be written', async () => {
  const worker = configuredWorker.replace(/ *consumer.StoreOffset.*\n/, '');
  const json = Buffer.from(settings(true).replace('billing', 'Zürich'), 'latin1');
  const folder = repository({ 'App.csproj': project, 'Worker.cs': worker, 'appsettings.json': json });
  const { status, stderr } = await oncewise(folder, 'check', '--fix');
  expect([status, textIn(folder, 'Worker.cs')]).toEqual([2, worker]);
  expect(readFileSync(`${folder}/appsettings.json`)).toEqual(json);
  expect(stderr).toContain('appsettings.json: error: Not fixed: a line that would change is not valid Unicode.');
});

test('a file that has changed since it was read is left alone', () => {
  const folder = scratch({ 'Worker.cs': 'newer' });
  expect(prepareRewrite(`${folder}/Worker.cs`, 'older', 'fixed')).toEqual({
    cause: 'it has changed since it was read',
  });
});

import { describe, expect, test } from 'vitest';
import { commit, git, gitRepository } from '../schemas/git-repository';
import { event, field, optional } from '../schemas/judged';
import { scratch, writeFiles } from '../workspace/scratch';
import { checkAsJson, faultsIn, oncewise } from './run';
import { losingWorker, project } from './samples';

const [withTotal, withoutTotal] = [event(field('total', 'long')), event()];

describe('check', () => {
  test('reports each schema under its configured mode', async () => {
    const folder = gitRepository({ 'schemas/order.avsc': withTotal });
    writeFiles(folder, { 'schemas/order.avsc': withoutTotal });
    expect((await checkAsJson(folder)).schemas).toMatchObject([
      {
        file: 'schemas/order.avsc',
        mode: 'BACKWARD',
        versions: 1,
        rollout: 'consumers-first',
        accepted: { FULL: false },
      },
    ]);
    const { status, stdout } = await oncewise(`${folder}/schemas`, 'check');
    expect(status).toBe(0);
    expect(stdout).toContain('order.avsc Accepted under BACKWARD · deploy consumers first · against main');

    writeFiles(folder, { '.oncewise.json': '{"schemas": [{"files": "schemas/*", "compatibility": "FULL"}]}' });
    expect(faultsIn(await checkAsJson(folder))).toEqual(['schemas/order.avsc:10 schema-incompatible']);
  });

  test('takes the baseline from --against before the configuration', async () => {
    const folder = gitRepository(
      { 'order.avsc': withoutTotal },
      { 'order.avsc': withTotal, '.oncewise.json': '{"against": "HEAD~1"}' },
    );
    expect((await oncewise(folder, 'check')).status).toBe(1);
    expect((await oncewise(folder, 'check', '--against', 'HEAD')).status).toBe(0);
  });

  test('cannot run against a ref that does not exist', async () => {
    const folder = gitRepository({ 'order.avsc': withTotal, '.oncewise.json': '{"against": "release"}' });
    const cause = 'git has no branch, tag or commit';
    expect(await oncewise(folder, 'check')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(
        `.oncewise.json:1:13: error: Cannot find the baseline: ${cause} "release"`,
      ) as string,
    });
    expect(await oncewise(folder, 'check', '--against', 'v9')).toMatchObject({
      status: 2,
      stderr: `error: Cannot use --against: ${cause} "v9".\n`,
    });
  });

  test('says once that there is no history', async () => {
    expect(
      await oncewise(scratch({ 'a.avsc': withTotal, 'b.avsc': withTotal }), 'check', '--format', 'github'),
    ).toMatchObject({
      status: 0,
      stderr:
        'a.avsc: warning: Compatibility was not checked: not in a git repository. The same goes for 1 other schema.\n',
    });
  });
});

describe('--new-only', () => {
  const wrongDefault = field('count', 'int', { default: 'none' });

  test('leaves out old findings in code, though their lines and files have moved', async () => {
    const folder = gitRepository({ 'Shop.csproj': project, 'Worker.cs': losingWorker });
    git(folder, 'switch', '--create', 'feature');
    git(folder, 'mv', 'Worker.cs', 'Billing.cs');
    commit(folder, { 'Billing.cs': `\n\n${losingWorker}` });
    expect((await oncewise(folder, 'check')).status).toBe(1);
    expect((await oncewise(folder, 'check', '--new-only')).status).toBe(0);

    writeFiles(folder, { 'Refunds.cs': losingWorker.replace('class Worker', 'class Refunds') });
    expect(faultsIn(await checkAsJson(folder, '--new-only'))).toEqual(['Refunds.cs:13 unawaited-handler']);
  });

  test("keeps a schema's new faults only", async () => {
    const folder = gitRepository({ 'order.avsc': event(wrongDefault) });
    writeFiles(folder, { 'order.avsc': event(field('total', 'long'), wrongDefault) });
    expect((await checkAsJson(folder, '--new-only')).findings.map(({ rule }) => rule)).toEqual(['schema-incompatible']);
  });

  test('hides nothing where there is no baseline', async () => {
    const { stdout, stderr } = await oncewise(scratch({ 'order.avsc': event(wrongDefault) }), 'check', '--new-only');
    expect(stdout).toContain('avro-invalid');
    expect(stderr).toContain('Every finding counts as new: not in a git repository.');
  });
});

describe('compat', () => {
  const files = {
    'v1.json': event(optional('x')),
    'v2.avsc': event(),
    'v3.avsc': event(optional('x', 'int')),
    'broken.avsc': '{',
  };

  test('gives the seven modes and the rollout order without git', async () => {
    const { status, stdout, stderr } = await oncewise(scratch(files), 'compat', 'v1.json', 'v2.avsc', 'v3.avsc');
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    expect(stdout.match(/^ +\w+ +(accepted|refused)/gm)).toHaveLength(7);
    expect(stdout).toMatch(/BACKWARD_TRANSITIVE +refused +New consumers cannot read records of version 1 \(v1\.json\)/);
    expect(stdout).toContain('Rollout: deploy in any order');
  });

  test('fails under the chosen mode', async () => {
    expect(
      (await oncewise(scratch(files), 'compat', '--mode', 'FULL_TRANSITIVE', 'v1.json', 'v2.avsc', 'v3.avsc')).status,
    ).toBe(1);
  });

  const others = {
    'a.proto.old': 'syntax = "proto3"; message OrderPlaced { int32 n = 1; }',
    'b.proto': 'syntax = "proto3"; message OrderPlaced { sint32 n = 1; }',
    'a.json': '{"type": "string"}',
    'b.json': '{"type": "string", "maxLength": 5}',
    'b.avdl': 'namespace shop; record OrderPlaced { string event_id; string? note; }',
  };

  test.each([
    ['a.proto.old', 'b.proto', "'n' is written as int32 and read as sint32"],
    ['a.json', 'b.json', 'read under "maxLength": 5'],
    ['v2.avsc', 'b.avdl', "those lack 'note'"],
    ['v2.avsc', 'b.proto', 'the format changes from Avro to Protobuf'],
  ])('takes %s and %s', async (before, after, reason) => {
    const { status, stdout } = await oncewise(scratch({ ...files, ...others }), 'compat', before, after);
    expect(stdout).toContain(reason);
    expect(status).toBe(1);
  });

  test.each([
    [['v2.avsc'], 'at least two'],
    [['v0.avsc', 'v2.avsc'], 'Cannot read "v0.avsc": no such file'],
    [['broken.avsc', 'v2.avsc'], 'does not parse. broken.avsc:1:1'],
  ])('cannot run on %j', async (names, words) => {
    const { status, stderr } = await oncewise(scratch(files), 'compat', ...names);
    expect(status).toBe(2);
    expect(stderr).toContain(words);
  });
});

test('an entry for a schema that has moved is named', async () => {
  const entries = ['order \\(1\\).avsc', 'moved.avsc', 'later/*.avsc'].map((files) => ({
    files,
    compatibility: 'FULL',
  }));
  const folder = gitRepository({ 'order (1).avsc': event(), '.oncewise.json': JSON.stringify({ schemas: entries }) });
  const { status, stderr } = await oncewise(folder, 'check');
  expect([status, stderr.match(/There is no ".*"/g)]).toEqual([0, ['There is no "moved.avsc"']]);
});

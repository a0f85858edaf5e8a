import { rmSync, symlinkSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { CodeAnalyser } from '../../server/src/analysis/code/code-analyser';
import { textsAfter } from '../../server/src/report/edits';
import { Texts } from '../../server/src/workspace/texts';
import { configuredWorker, project, settings } from '../cli/samples';
import { commit as commitAll, git, gitRepository } from '../schemas/git-repository';
import { writeFiles, type Files } from '../workspace/scratch';
import { check, commit, consuming, save, service } from './project';

const swallows = `try { ${save} } catch (Exception e) { Console.WriteLine(e); } ${commit}`;

const billing = (body = save + commit, { topic = 'orders', group = 'g' } = {}) =>
  service('billing', consuming(topic, { body, settings: `GroupId = "${group}"` }));

function changed(before: Files, after: Files): string {
  const root = gitRepository(before);
  writeFiles(root, after);
  return root;
}

async function outcomeIn(root: string) {
  const { verdicts, findings, changes } = await check(root);
  return {
    modes: verdicts.map(({ mode, was }) => (was ? `${was.mode} -> ${mode}` : mode)),
    weakened: findings.filter(({ rule }) => rule === 'guarantee-weakened'),
    changes,
  };
}

test('a swallowed failure on a branch is an error that leads to its cause, and can be declared', async () => {
  const root = gitRepository(billing());
  git(root, 'switch', '--quiet', '--create', 'change');
  commitAll(root, billing(swallows));
  const { modes, weakened } = await outcomeIn(root);
  expect(modes).toEqual(['at-least-once -> no-guarantee']);
  expect(weakened).toMatchObject([{ severity: 'error', trace: [{}] }]);
  expect(weakened[0]?.message).toContain('was at-least-once on main and is now "No guarantee');
  expect(weakened[0]?.fixes.length).toBeGreaterThan(1);

  const declaration = weakened[0]?.fixes.at(-1);
  expect(declaration).toMatchObject({ title: 'Declare this consumer no-guarantee', kind: 'acceptance' });
  const edited = textsAfter(declaration?.edits ?? [], (file) => new Texts().read(file) ?? '');
  writeFiles('/', Object.fromEntries(edited));
  expect(await outcomeIn(root)).toMatchObject({ modes, weakened: [] });
});

test.each([
  ['the commit comes first', billing(commit + save), 'at-least-once -> at-most-once', 1],
  ['the commit is gone', billing(save), 'at-least-once -> untracked', 1],
  ['the topic is renamed too', billing(swallows, { topic: 'sales' }), 'at-least-once -> no-guarantee', 1],
  ['the group is renamed too', billing(swallows, { group: 'h' }), 'at-least-once -> no-guarantee', 1],
  ['another consumer takes its place', billing(swallows, { topic: 'sales', group: 'h' }), 'no-guarantee', 0],
  [
    'the mode cannot be told',
    billing(`await Acme.Retry.Run(async () => { ${save} }); ${commit}`),
    'at-least-once -> unknown',
    0,
  ],
  ['only the layout changes', billing(`\n${save}\n${commit}`), 'at-least-once', 0],
])('when %s', async (_, after, mode, errors) => {
  const { modes, weakened } = await outcomeIn(changed(billing(), after));
  expect([modes, weakened.length]).toEqual([[mode], errors]);
});

test('a stronger mode is shown, and is no finding', async () => {
  const outcome = await outcomeIn(changed(billing(swallows), billing()));
  expect(outcome).toMatchObject({ modes: ['no-guarantee -> at-least-once'], weakened: [] });
});

test('a lossy consumer that is put above a safe look-alike is new', async () => {
  const method = (name: string, body: string) => `async Task ${name}() { ${consuming('orders', { body })} }`;
  const worker = (...methods: string[]) => service('billing', `public class Worker { ${methods.join('\n')} }`);
  const safe = method('Old', save + commit);
  const outcome = await outcomeIn(changed(worker(safe), worker(method('Fresh', swallows), safe)));
  expect(outcome).toMatchObject({ weakened: [], changes: [{ before: undefined, after: { mode: 'no-guarantee' } }] });
});

test('a new service is not compared with another', async () => {
  const outcome = await outcomeIn(changed(billing(), service('audit', consuming('orders', { body: swallows }))));
  expect(outcome).toMatchObject({ weakened: [], changes: [{ service: 'audit', before: undefined }] });
});

test('a file that is renamed without git is followed', async () => {
  const root = changed(billing(), { 'billing/Main.cs': billing(swallows)['billing/Program.cs'] ?? '' });
  rmSync(`${root}/billing/Program.cs`);
  expect((await outcomeIn(root)).weakened).toHaveLength(1);
});

const timed = configuredWorker.replace('consumer.StoreOffset(record);', 'consumer.Commit(record);');
const withTimer = (isOn: boolean) => settings(true).replace('"GroupId"', `"EnableAutoCommit": ${isOn}, "GroupId"`);

test('deleting a settings file can weaken a consumer', async () => {
  const root = gitRepository({
    'app/App.csproj': project,
    'app/Worker.cs': timed,
    'app/appsettings.json': withTimer(true),
    'app/appsettings.Production.json': withTimer(false),
  });
  rmSync(`${root}/app/appsettings.Production.json`);
  expect((await outcomeIn(root)).modes).toEqual(['at-least-once -> no-guarantee']);
});

test('so can a deployment file outside the service', async () => {
  const compose = (isOn: boolean) => ({
    'compose.yaml': `services:\n  app:\n    build: ./app\n    environment:\n      Kafka__EnableAutoCommit: "${isOn}"\n`,
  });
  const app = { 'app/App.csproj': project, 'app/Worker.cs': timed, 'app/appsettings.json': settings(true) };
  const outcome = await outcomeIn(changed({ ...app, ...compose(false) }, compose(true)));
  expect(outcome.modes).toEqual(['at-least-once -> no-guarantee']);
});

test('the past of a service that has not changed is never analysed, though it has a linked file', async () => {
  const root = gitRepository({ ...billing(), 'shared/Names.cs': 'class Names {}' });
  symlinkSync('../shared/Names.cs', `${root}/billing/Names.cs`);
  commitAll(root);
  writeFiles(root, { 'notes.yaml': 'changed: true' });
  const past = vi.spyOn(CodeAnalyser.prototype, 'summariesOf');
  expect(await outcomeIn(root)).toEqual({ modes: ['at-least-once'], weakened: [], changes: [] });
  expect(past).not.toHaveBeenCalled();
  past.mockRestore();
});

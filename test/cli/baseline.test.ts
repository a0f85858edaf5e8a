import { pathToFileURL } from 'node:url';
import { expect, test, vi } from 'vitest';
import { commit, git, gitRepository } from '../schemas/git-repository';
import { event, field } from '../schemas/judged';
import { scratch, type Files } from '../workspace/scratch';
import { checkAsJson, oncewise, type Outcome } from './run';
import { safeWorker } from './samples';

function inCi(cwd: string, ...args: string[]): Promise<Outcome> {
  vi.stubEnv('CI', 'true');
  return oncewise(cwd, 'check', ...args).finally(() => vi.unstubAllEnvs());
}

function shallowClone(files: Files): string {
  const [source, clone] = [gitRepository({ 'Worker.cs': safeWorker }), scratch()];
  commit(source, files);
  git(clone, 'clone', '--depth', '1', pathToFileURL(source).href, '.');
  return clone;
}

test.each(['pretty', 'json', 'sarif', 'github'])(
  'with no baseline, %s says that nothing was compared',
  async (format) => {
    const clone = shallowClone({ 'order.avsc': event(field('total')) });
    const { status, stdout } = await oncewise(clone, 'check', '--format', format);
    expect([status, stdout]).toEqual([0, expect.stringContaining('git fetch --unshallow')]);
    expect((await inCi(clone, '--format', format)).status).toBe(2);
  },
);

test('in CI, a missing baseline fails only a run that needed one', async () => {
  const clone = shallowClone({ 'notes.txt': '' });
  expect((await inCi(clone)).status).toBe(0);
  expect((await inCi(clone, '--new-only')).status).toBe(2);
  const unborn = scratch({ 'order.avsc': event() });
  git(unborn, 'init', '--quiet');
  expect((await inCi(unborn)).status).toBe(0);
  expect((await inCi(gitRepository({ 'order.avsc': event() }))).status).toBe(0);
});

test('a tracked file is checked although .gitignore matches it', async () => {
  const folder = gitRepository({ 'Worker.cs': safeWorker }, { '.gitignore': '*.cs' });
  expect((await checkAsJson(folder)).consumers).toHaveLength(1);
});

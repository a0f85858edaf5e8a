import { spawnSync } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { commit, git, gitRepository } from '../schemas/git-repository';
import { event, field } from '../schemas/judged';
import { scratch, type Files } from '../workspace/scratch';
import { cli } from './build';
import { checkAsJson, oncewise } from './run';
import { safeWorker } from './samples';

const inCi = (cwd: string, ...args: string[]) =>
  spawnSync(process.execPath, [cli, 'check', ...args], { cwd, encoding: 'utf8', env: { ...process.env, CI: 'true' } });

function shallowClone(files: Files): string {
  const [source, clone] = [gitRepository({ 'Worker.cs': safeWorker }), scratch()];
  commit(source, files);
  git(clone, 'clone', '--depth', '1', pathToFileURL(source).href, '.');
  return clone;
}

test.each(['pretty', 'json', 'sarif', 'github'])('with no baseline, %s says that nothing was compared', (format) => {
  const clone = shallowClone({ 'order.avsc': event(field('total')) });
  const { status, stdout } = oncewise(clone, 'check', '--format', format);
  expect([status, stdout]).toEqual([0, expect.stringContaining('git fetch --unshallow')]);
  expect(inCi(clone, '--format', format).status).toBe(2);
});

test('in CI, a missing baseline fails only a run that needed one', () => {
  const clone = shallowClone({ 'notes.txt': '' });
  expect(inCi(clone).status).toBe(0);
  expect(inCi(clone, '--new-only').status).toBe(2);
  const unborn = scratch({ 'order.avsc': event() });
  git(unborn, 'init', '--quiet');
  expect(inCi(unborn).status).toBe(0);
  expect(inCi(gitRepository({ 'order.avsc': event() })).status).toBe(0);
});

test('a tracked file is checked although .gitignore matches it', () => {
  const folder = gitRepository({ 'Worker.cs': safeWorker }, { '.gitignore': '*.cs' });
  expect(checkAsJson(folder).consumers).toHaveLength(1);
});

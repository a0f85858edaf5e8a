import { execFileSync } from 'node:child_process';
import { scratch, writeFiles, type Files } from '../workspace/scratch';

const settings = [
  'user.name=test',
  'user.email=test@example.invalid',
  'commit.gpgSign=false',
  'core.autocrlf=false',
  'maintenance.auto=false',
];

export const git = (cwd: string, ...args: string[]): string =>
  execFileSync('git', [...settings.flatMap((setting) => ['-c', setting]), ...args], {
    cwd,
    encoding: 'utf8',
    stdio: 'pipe',
  });

export function commit(folder: string, files: Files = {}): void {
  writeFiles(folder, files);
  git(folder, 'add', '--all');
  git(folder, 'commit', '--quiet', '--allow-empty', '--message', 'change');
}

/** A real repository, on `main`, with one commit for each set of files. It lasts until the test ends. */
export function gitRepository(...commits: Files[]): string {
  const folder = scratch();
  git(folder, 'init', '--quiet', '--initial-branch', 'main');
  for (const files of commits) commit(folder, files);
  return folder;
}

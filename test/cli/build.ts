import { execFileSync } from 'node:child_process';
import path from 'node:path';

export const repositoryRoot = path.resolve(import.meta.dirname, '../..');

export const cli = path.join(repositoryRoot, 'dist', 'cli.js');

/** Node's arguments for a short run of it. V8's optimising compilers would cost as much as all the rest. */
export const briefCli = ['--liftoff-only', '--no-opt', cli];

export function setup(): void {
  execFileSync(process.execPath, ['esbuild.mjs'], { cwd: repositoryRoot, stdio: 'inherit' });
}

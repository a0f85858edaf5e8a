import { execFileSync } from 'node:child_process';
import path from 'node:path';

export const repositoryRoot = path.resolve(import.meta.dirname, '../..');

export const cli = path.join(repositoryRoot, 'dist', 'cli.js');

/** Node's arguments for a short run of it. Optimising a grammar's WebAssembly would cost as much as all the rest. */
export const briefCli = ['--liftoff-only', cli];

export function setup(): void {
  execFileSync(process.execPath, ['esbuild.mjs'], { cwd: repositoryRoot, stdio: 'inherit' });
}

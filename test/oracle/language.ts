import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { Program } from './parts';

export interface Language {
  /** Also the name of its folder in `harness/`. */
  readonly name: string;
  readonly sourceFile: string;
  /** The build file that makes a folder an application of its own. */
  readonly project: Readonly<Record<string, string>>;
  readonly print: (program: Program) => string;
  /**
   * Builds the texts with the harness, which `folder` holds a copy of, and runs them in one process. Line N of
   * `plan.txt` lists the schedules of text N, and the harness writes their traces to line N of `traces.txt`.
   */
  readonly run: (texts: readonly string[], folder: string) => void;
}

export function writeFiles(folder: string, files: Readonly<Record<string, string>>): void {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), text);
  }
}

export function execute(folder: string, command: string, args: readonly string[], env: NodeJS.ProcessEnv = {}): string {
  try {
    return execFileSync(command, args, {
      cwd: folder,
      env: { ...process.env, ...env },
      encoding: 'utf8',
      stdio: 'pipe',
      timeout: 600_000,
    });
  } catch (error) {
    const { stdout = '', message } = error as Error & { stdout?: string };
    throw new Error(`${command} failed in ${folder}:\n${`${stdout}\n${message}`.slice(0, 3000)}`, { cause: error });
  }
}

/** The folder stays if `use` throws, so that the program at fault can be read. */
export function inScratchFolder<Result>(use: (folder: string) => Result): Result {
  const folder = mkdtempSync(path.join(os.tmpdir(), 'oncewise-oracle-'));
  const result = use(folder);
  rmSync(folder, { recursive: true });
  return result;
}

export const chunksOf = <Item>(items: readonly Item[], size: number): Item[][] =>
  Array.from({ length: Math.ceil(items.length / size) }, (_, index) => items.slice(index * size, (index + 1) * size));

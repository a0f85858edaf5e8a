import { spawnSync } from 'node:child_process';
import { format } from 'node:util';
import { vi } from 'vitest';
import type { JsonReport } from '../../server/src/cli/formats/json';
import { run } from '../../server/src/cli/program';
import { briefCli } from './build';

export interface Outcome {
  readonly status: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

/** Runs a command line in this process, which is twenty times faster than `spawnOncewise`. Only one may run at a time. */
export async function oncewise(cwd: string, ...args: string[]): Promise<Outcome> {
  const printed = { stdout: '', stderr: '' };
  const spies = [
    ...(['stdout', 'stderr'] as const).map((stream) =>
      vi.spyOn(process[stream], 'write').mockImplementation((text) => {
        printed[stream] += String(text);
        return true;
      }),
    ),
    vi.spyOn(console, 'error').mockImplementation((...parts) => process.stderr.write(`${format(...parts)}\n`)),
  ];
  const home = process.cwd();
  try {
    process.chdir(cwd);
    await run(args);
    return { status: Number(process.exitCode ?? 0), ...printed };
  } finally {
    process.exitCode = undefined;
    process.chdir(home);
    for (const spy of spies) spy.mockRestore();
  }
}

/** Runs dist/cli.js as a user does, for what depends on the bundle or on having a process of its own. */
export function spawnOncewise(cwd: string, ...args: string[]): Outcome {
  const env = { ...process.env, NO_COLOR: '1' };
  return spawnSync(process.execPath, [...briefCli, ...args], { cwd, env, encoding: 'utf8', maxBuffer: Infinity });
}

export const checkAsJson = async (cwd: string, ...args: string[]): Promise<JsonReport> =>
  JSON.parse((await oncewise(cwd, 'check', '--format', 'json', ...args)).stdout) as JsonReport;

/** Each error and warning as `file:line rule`. */
export const faultsIn = ({ findings }: JsonReport): string[] =>
  findings
    .filter(({ severity }) => severity === 'error' || severity === 'warning')
    .map(({ file, line, rule }) => `${file}:${line} ${rule}`);

import { spawnSync } from 'node:child_process';
import type { JsonReport } from '../../server/src/cli/formats/json';
import { cli } from './build';

export function oncewise(cwd: string, ...args: string[]): { status: number | null; stdout: string; stderr: string } {
  const env = { ...process.env, NO_COLOR: '1' };
  return spawnSync(process.execPath, [cli, ...args], { cwd, env, encoding: 'utf8', maxBuffer: Infinity });
}

export const checkAsJson = (cwd: string, ...args: string[]): JsonReport =>
  JSON.parse(oncewise(cwd, 'check', '--format', 'json', ...args).stdout) as JsonReport;

/** Each error and warning as `file:line rule`. */
export const faultsIn = ({ findings }: JsonReport): string[] =>
  findings
    .filter(({ severity }) => severity === 'error' || severity === 'warning')
    .map(({ file, line, rule }) => `${file}:${line} ${rule}`);

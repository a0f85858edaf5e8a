// Whole processes, as a script or CI starts them.
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import type { JsonReport } from '../server/src/cli/formats/json';
import { once } from '../server/src/support/memo';
import { median, megabytes, sample, time, times, type Row } from './figures';
import { filesPerService, generate, schemaFile, type Shape } from './workspaces';

export const cli = path.join(import.meta.dirname, '../dist/cli.js');

export const peakMemoryProbe = ['--require', path.join(import.meta.dirname, 'peak-memory.cjs')];

export interface Peer {
  readonly program: string;
  readonly rules: string;
}

export interface Command {
  readonly cwd: string;
  readonly program: string;
  readonly args: readonly string[];
}

export const node = (cwd: string, ...args: string[]): Command => ({ cwd, program: process.execPath, args });

const checkAll = ['check', '--include-tests', '--format', 'json'];

/** A run that breaks off must not pass for a quick one. Status 1 only says that there are findings. */
export function run({ cwd, program, args }: Command): { stdout: string; stderr: string } {
  const result = spawnSync(program, args, { cwd, encoding: 'utf8', maxBuffer: Infinity });
  if (result.status === 0 || result.status === 1) return result;
  throw new Error(`${program} ${args.join(' ')} failed in ${cwd}:\n${result.error?.message ?? result.stderr}`);
}

/** The median time of each. They take turns, so that a busy moment slows them alike. */
export async function race(commands: readonly Command[], runs: number): Promise<number[]> {
  const runners = commands.map((command) => ({ command, samples: [] as number[] }));
  for (let round = 0; round < runs; round++)
    for (const { command, samples } of runners) samples.push(...(await sample(1, () => run(command))));
  return runners.map(({ samples }) => median(samples));
}

export const consumersIn = (cwd: string, target: string): JsonReport['consumers'] =>
  (JSON.parse(run(node(cwd, cli, 'check', target, '--format', 'json')).stdout) as JsonReport).consumers;

export interface Subject {
  readonly name: string;
  readonly folder: string;
  /** Outside its tests. */
  readonly consumers: JsonReport['consumers'];
}

/** The first run also brings the files into the system's cache. */
export const survey = (name: string, folder: string): Subject => ({
  name,
  folder,
  consumers: consumersIn(folder, '.'),
});

export const scanBy = ({ program, rules }: Peer, cwd: string): Command => ({
  cwd,
  program,
  args: ['scan', '-c', rules, '--json=stream', '.'],
});

export const smallFile = 'Service0/Worker.cs';

export const smallWorkspace = once(() => generate({ services: 1, consumerLines: 100, schemaVersions: 1 }));

/** The unit of several goals. */
export const checkOfSmallFile = once(
  async () => (await race([node(smallWorkspace(), cli, 'check', smallFile)], 5))[0] ?? NaN,
);

export async function wholeFolder(subject: Subject, peer: Peer | undefined, runs: number): Promise<Row> {
  const { folder } = subject;
  const { stdout, stderr } = run(node(folder, ...peakMemoryProbe, cli, ...checkAll));
  const scan = peer && scanBy(peer, folder);
  const commands = [node(folder, cli, ...checkAll), node(folder, cli, 'map'), ...(scan ? [scan] : [])];
  const [check = NaN, map = NaN, other] = await race(commands, runs);
  return {
    Workspace: subject.name,
    Consumers: String((JSON.parse(stdout) as JsonReport).consumers.length),
    '`check --include-tests`': time(check),
    ...(other && { '`ast-grep scan`': time(other), 'Ratio to ast-grep': times(check / other) }),
    'Peak memory (goal: 400 MB)': megabytes(Number(stderr.trim().split('\n').at(-1))),
    '`map`': time(map),
  };
}

export async function oneFile({ name, folder, consumers: [first] }: Subject, runs: number): Promise<Row[]> {
  if (!first) return [];
  const [check = NaN, empty = NaN] = await race(
    [node(folder, cli, 'check', first.file), node(folder, '-e', '0')],
    runs,
  );
  const file = `${name}: ${path.basename(first.file)}`;
  return [
    { File: file, '`check FILE`': time(check), '`node -e 0`': time(empty), 'Ratio (goal: 5x)': times(check / empty) },
  ];
}

export async function scaling(runs: number): Promise<Row[]> {
  const least: Shape = { services: 1, consumerLines: 100, schemaVersions: 1 };
  const axes = [
    { unit: 'files', key: 'services', size: 10, each: filesPerService, target: '.' },
    { unit: 'lines in a consumer', key: 'consumerLines', size: 1000, each: 1, target: smallFile },
    { unit: 'versions of a schema', key: 'schemaVersions', size: 50, each: 1, target: schemaFile },
  ];
  const rows = [];
  for (const { unit, key, size, each, target } of axes) {
    const commands = [size, size * 10].map((amount) =>
      node(generate({ ...least, [key]: amount }), cli, 'check', target),
    );
    const [first = NaN, tenfold = NaN] = await race(commands, runs);
    rows.push({
      From: `${(size * each).toLocaleString('en')} ${unit}`,
      Time: time(first),
      'Ten times as many': time(tenfold),
      'Ratio (goal: 12x)': times(tenfold / first),
    });
  }
  return rows;
}

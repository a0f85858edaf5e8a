// This build beside another one, over a folder of repositories.
import { spawnSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import type { JsonReport } from '../server/src/cli/formats/json';
import { cli, peakMemoryProbe } from './commands';
import { median, megabytes, time, times, type Row } from './figures';
import { generate } from './workspaces';

export interface Comparison {
  /** The other build's cli.js. */
  readonly against: string;
  readonly runs: number;
  /** In seconds. A run that is stopped counts as this long. */
  readonly timeout: number;
  readonly includeTests?: boolean;
}

interface Outcome {
  readonly ms: number;
  readonly peakKilobytes: number;
  /** Absent where the run was stopped, or broke off. */
  readonly consumers?: JsonReport['consumers'];
}

function check(program: string, cwd: string, target: string, { timeout, includeTests }: Comparison): Outcome {
  const args = ['--import', peakMemoryProbe, program, 'check', target, '--format', 'json'];
  const start = performance.now();
  const { stdout, stderr, signal } = spawnSync(process.execPath, includeTests ? [...args, '--include-tests'] : args, {
    cwd,
    encoding: 'utf8',
    maxBuffer: Infinity,
    timeout: timeout * 1000,
    killSignal: 'SIGKILL',
  });
  const ms = performance.now() - start;
  const report = signal || !stdout ? undefined : (JSON.parse(stdout) as JsonReport);
  return { ms, peakKilobytes: Number(stderr.trim().split('\n').at(-1)), consumers: report?.consumers };
}

/** The builds take turns, so that a busy moment slows them alike. */
function race(cwd: string, target: string, options: Comparison): [own: Outcome, other: Outcome] {
  const round = () => [check(cli, cwd, target, options), check(options.against, cwd, target, options)] as const;
  const first = round();
  const rounds = [first, ...Array.from({ length: options.runs - 1 }, round)];
  const outcomeOf = (partition: 0 | 1): Outcome => ({
    ...first[partition],
    ms: median(rounds.map((each) => each[partition].ms)),
  });
  return [outcomeOf(0), outcomeOf(1)];
}

const verdictsOf = ({ consumers }: Outcome): string =>
  consumers ? `${consumers.filter(({ mode }) => mode !== 'unknown').length} of ${consumers.length}` : 'did not finish';

const rowOf = (name: string, [own, other]: readonly [Outcome, Outcome], oneFileMs: number): Row => ({
  Repository: name,
  'Other build': time(other.ms),
  'This build': time(own.ms),
  'Speed-up': times(other.ms / own.ms),
  'In checks of one file': times(own.ms / oneFileMs),
  'Peak memory': own.consumers ? megabytes(own.peakKilobytes) : '',
  'Decided, other build': verdictsOf(other),
  'Decided, this build': verdictsOf(own),
});

function sum(outcomes: readonly Outcome[], startUpMs: number): Outcome {
  return {
    ms: outcomes.reduce((total, { ms }) => total + ms - startUpMs, 0),
    peakKilobytes: Math.max(...outcomes.map(({ peakKilobytes }) => peakKilobytes || 0)),
    consumers: outcomes.flatMap(({ consumers }) => consumers ?? []),
  };
}

/** Each folder within `parents` is a repository. Start-up is the time of `check` on one small file. */
export function compare(parents: readonly string[], options: Comparison): Row[] {
  const small = generate({ services: 1, consumerLines: 100, schemaVersions: 1 });
  const startUp = race(small, 'Service0/Worker.cs', { ...options, runs: 5 });
  const [{ ms: ownStartUp }, { ms: otherStartUp }] = startUp;
  const folders = parents
    .flatMap((parent) => readdirSync(parent).map((name) => path.join(parent, name)))
    .filter((each) => statSync(each).isDirectory());
  const results = folders.map((folder) => {
    const outcomes = race(folder, '.', options);
    console.error(
      `${path.basename(folder)}: ${time(outcomes[1].ms)} with the other build, ${time(outcomes[0].ms)} with this`,
    );
    return { name: path.basename(folder), outcomes };
  });
  const total = [
    sum(
      results.map(({ outcomes }) => outcomes[0]),
      ownStartUp,
    ),
    sum(
      results.map(({ outcomes }) => outcomes[1]),
      otherStartUp,
    ),
  ] as const;
  return [
    { name: 'One small file', outcomes: startUp },
    ...results,
    { name: 'In all, start-up aside', outcomes: total },
  ].map(({ name, outcomes }) => rowOf(name, outcomes, ownStartUp));
}

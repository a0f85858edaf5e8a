// This build beside another one, over some repositories.
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import type { JsonReport } from '../server/src/cli/formats/json';
import { cli, peakMemoryProbe, race as timesOf, scanBy, smallFile, smallWorkspace, type Peer } from './commands';
import { median, megabytes, time, times, type Row } from './figures';

export interface Comparison {
  /** The other build's cli.js. */
  readonly against: string;
  readonly runs: number;
  /** In seconds. A run that is stopped counts as this long. */
  readonly timeout: number;
  readonly includeTests?: boolean;
  readonly peer?: Peer;
}

interface Outcome {
  readonly ms: number;
  readonly peakKilobytes: number;
  /** Absent where the run was stopped, or broke off. */
  readonly consumers?: JsonReport['consumers'];
}

function check(program: string, cwd: string, target: string, { timeout, includeTests }: Comparison): Outcome {
  const args = [...peakMemoryProbe, program, 'check', target, '--format', 'json'];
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
  const outcomeOf = (build: 0 | 1): Outcome => ({
    ...first[build],
    ms: median(rounds.map((each) => each[build].ms)),
  });
  return [outcomeOf(0), outcomeOf(1)];
}

const verdictsOf = ({ consumers }: Outcome): string =>
  consumers ? `${consumers.filter(({ mode }) => mode !== 'unknown').length} of ${consumers.length}` : 'did not finish';

/** The ways in which a verdict names a limit on paths, callers, depth or work. */
const limit = /too many to follow|too many calls deep|past the limit on work/;

const limitedIn = ({ consumers = [] }: Outcome): number =>
  consumers.filter(
    ({ mode, reason, doubts }) =>
      mode === 'unknown' && [reason, ...doubts.map(({ note }) => note)].some((it) => limit.test(it)),
  ).length;

interface Result {
  readonly name: string;
  readonly outcomes: readonly [own: Outcome, other: Outcome];
  readonly peerMs?: number;
}

const rowOf = ({ name, outcomes: [own, other], peerMs }: Result, oneFileMs: number, hasPeer: boolean): Row => ({
  Repository: name,
  'Other build': time(other.ms),
  'This build': time(own.ms),
  'Speed-up': times(other.ms / own.ms),
  'In checks of one file': times(own.ms / oneFileMs),
  ...(hasPeer && { 'Ratio to ast-grep': peerMs ? times(own.ms / peerMs) : '' }),
  'Peak memory': own.consumers ? megabytes(own.peakKilobytes) : '',
  'Decided, other build': verdictsOf(other),
  'Decided, this build': verdictsOf(own),
  'Unknown for a limit': String(limitedIn(own)),
});

function sum(outcomes: readonly Outcome[], startUpMs: number): Outcome {
  return {
    ms: outcomes.reduce((total, { ms }) => total + ms - startUpMs, 0),
    peakKilobytes: Math.max(...outcomes.map(({ peakKilobytes }) => peakKilobytes || 0)),
    consumers: outcomes.flatMap(({ consumers }) => consumers ?? []),
  };
}

/** Start-up is the time of `check` on one small file. */
export async function compare(folders: readonly string[], options: Comparison): Promise<Row[]> {
  const { peer, runs } = options;
  const startUp = race(smallWorkspace(), smallFile, { ...options, runs: 5 });
  const results: Result[] = [];
  for (const folder of folders) {
    const [name, outcomes] = [path.basename(folder), race(folder, '.', options)];
    const [peerMs] = await timesOf(peer ? [scanBy(peer, folder)] : [], runs);
    console.error(`${name}: ${time(outcomes[1].ms)} with the other build, ${time(outcomes[0].ms)} with this`);
    results.push({ name, outcomes, peerMs });
  }
  const totalOf = (build: 0 | 1) =>
    sum(
      results.map(({ outcomes }) => outcomes[build]),
      startUp[build].ms,
    );
  const all: Result[] = [
    { name: 'One small file', outcomes: startUp },
    ...results,
    { name: 'In all, start-up aside', outcomes: [totalOf(0), totalOf(1)] },
  ];
  return all.map((result) => rowOf(result, startUp[0].ms, peer !== undefined));
}

import { spanKey } from '../../report/span';
import type { ApplicationReport } from './judge-application';
import { keyOf, type Job } from './job';
import { configurationOf, mergeReports } from './merge-reports';

/** What the user is told, apart from wording. */
function gistOf(reports: readonly ApplicationReport[]): string {
  const { verdicts, findings } = mergeReports(reports);
  return JSON.stringify([
    verdicts.map((verdict) => [spanKey(verdict.at), verdict.instance, configurationOf(verdict)]),
    findings.map(({ rule, at, severity }) => [rule, spanKey(at), severity]),
  ]);
}

/** A program of fewer files than this is analysed too quickly to be worth a second answer. */
const MANY_FILES = 200;

/** A program that has a target of its own is no echo, though it may have had nothing to say so far. */
const candidatesAmong = (jobs: readonly Job[], targets: readonly string[]): Job[] =>
  jobs
    .slice(1)
    .filter(
      ({ application: { owns, settingsFiles } }) => !targets.some((file) => owns(file) || settingsFiles.includes(file)),
    );

/**
 * A library is analysed under each program that uses it, and most of them say the same of it.
 * This remembers those that added nothing, since after the next edit they can wait.
 */
export class Echoes {
  private targets = '';
  private keys = new Set<string>();

  /** Takes note of a complete analysis. */
  learn(targets: readonly string[], reports: ReadonlyMap<Job, readonly ApplicationReport[]>): void {
    this.expectNone(targets);
    const candidates = candidatesAmong([...reports.keys()], targets);
    if (candidates.length === 0) return;
    const gistWithoutEchoes = () =>
      gistOf([...reports].flatMap(([job, own]) => (this.keys.has(keyOf(job)) ? [] : own)));
    const whole = gistWithoutEchoes();
    for (const job of candidates.reverse()) {
      this.keys.add(keyOf(job));
      if (gistWithoutEchoes() !== whole) this.keys.delete(keyOf(job));
    }
  }

  expectNone(targets: readonly string[]): void {
    this.targets = targets.join('\n');
    this.keys = new Set();
  }

  /** Until a complete analysis of these targets says otherwise, a large program is taken for one. */
  among(jobs: readonly Job[], targets: readonly string[]): Job[] {
    if (targets.join('\n') === this.targets) return jobs.filter((job) => this.keys.has(keyOf(job)));
    const isLarge = ({ application }: Job) => application.files.length > MANY_FILES;
    const firsts = targets.map((file) => jobs.find(({ application }) => application.files.includes(file)));
    return candidatesAmong(jobs, targets).filter((job) => isLarge(job) && !firsts.includes(job));
  }
}

import { namesClient } from '../../kafka/clients/packages';
import { sourceKindOf } from '../../frontends/catalog';
import { isOnlySearched } from '../../frontends/other-languages';
import { ParsedFiles } from '../../frontends/parsed-files';
import type { DirectiveComment } from '../../report/directive';
import { once, memoizeWeak } from '../../support/memo';
import { TopicKnowledge } from '../../topics/neighbours';
import type { ApplicationSummary, Neighbour } from '../../topics/summary';
import type { Sources } from '../../workspace/sources';
import type { ApplicationReport } from './judge-application';
import { ApplicationReports } from './kept-reports';
import type { CodeOptions, CodeReport } from './code-report';
import { Compactions } from './compactions';
import { Echoes } from './echoes';
import type { Job } from './job';
import { JobFinder } from './job-finder';
import { mergeReports } from './merge-reports';
import {
  answersOf,
  isCreatedByOthers,
  OtherApplications,
  speaksForOthers,
  type KnownOfTopics,
} from './other-applications';
import { concerning } from './narrow-report';
import { Accountant } from '../unread/unread';

function halvesOf(job: Job, files: readonly string[]): Job[] {
  const halves = [new Set(files.slice(0, files.length / 2)), new Set(files.slice(files.length / 2))];
  return halves.map((half) => ({ ...job, application: { ...job.application, checks: (file) => half.has(file) } }));
}

/** Analyses the applications that some files belong to. It keeps what it has parsed, and notices changed text itself. */
export class CodeAnalyser {
  private readonly parsed: ParsedFiles;
  private readonly reports: ApplicationReports;
  private readonly compactions: Compactions;
  private readonly finder: JobFinder;
  private readonly others: OtherApplications;
  private readonly accountant: Accountant;
  private readonly echoes = new Echoes();
  private lastKnown: KnownOfTopics = { neighbours: [], created: [] };

  constructor(sources: Sources, locateWasm: (modulePath: string) => string) {
    this.parsed = new ParsedFiles(sources, locateWasm);
    this.reports = new ApplicationReports(this.parsed);
    this.finder = new JobFinder(sources, this.parsed);
    this.accountant = new Accountant(sources, this.parsed, this.finder);
    this.compactions = new Compactions(sources, this.parsed);
    this.others = new OtherApplications(sources, this.parsed, this.finder, this.reports, this.compactions);
  }

  async analyse(files: readonly string[], given: CodeOptions): Promise<CodeReport> {
    const { parsed } = this;
    const targets = files.filter((file) => !isOnlySearched(file));
    this.reports.dropUnused();
    const all = await this.finder.jobsFor(targets);
    const asked = new Set(targets);
    const isJudgedAtHome = (file: string) =>
      asked.has(file) && all.some(({ application }) => !application.checks && application.owns(file));
    const options = { ...given, isJudgedAtHome };
    const { jobs, isProvisional } = this.dueAmong(all, targets, options);
    const causes = new Map<string, string>();
    // A failure is narrowed down by halves, so that it costs only the files whose Kafka code leads to it.
    const reportOn = (job: Job, knowledge: TopicKnowledge): ApplicationReport[] => {
      try {
        return [this.reports.of(job, options, knowledge)];
      } catch (error) {
        // What fails is never current, and would keep the other echoes waiting.
        this.echoes.expectNone(targets);
        const suspects = job.application.files.filter((file) => this.finder.isKafkaCode(job, file));
        if (suspects.length > 1) return halvesOf(job, suspects).flatMap((half) => reportOn(half, knowledge));
        for (const file of suspects) causes.set(file, `the analysis failed (${String(error)})`);
        return [];
      }
    };

    // What was known last time is most often still right, so that no application is analysed twice.
    const guess = this.knowledgeOf(options);
    const guessed = new Map<Job, ApplicationSummary[]>();
    // Applications of one size tend to share their files, whose trees are then not freed in between.
    for (const job of jobs.toSorted((a, b) => b.application.files.length - a.application.files.length)) {
      options.onProgress?.(guessed.size, jobs.length);
      guessed.set(
        job,
        reportOn(job, guess).map(({ summary }) => summary),
      );
    }
    const own = jobs.flatMap((job) => (speaksForOthers(job, options) ? (guessed.get(job) ?? []) : []));
    await this.learnOfTopics(jobs, own, options);
    const knowledge = this.knowledgeOf(options);
    const byJob = new Map(
      jobs.map((job) => [job, reportOn(job, knowledge).map((report) => concerning(report, job.application, asked))]),
    );
    if (options.catchUp !== undefined && !isProvisional) this.echoes.learn(targets, byJob);

    const reports = [...byJob.values()].flat();
    const merged = mergeReports(reports);
    const spokenOf = new Set([...targets, ...merged.findings.map((finding) => finding.at.file)].filter(sourceKindOf));
    const comments = [...spokenOf].flatMap((file) => parsed.directives(file));
    const summaries = reports.map(({ summary }) => summary);
    // A file whose analysis failed is named as a failure, and reading it again would fail again.
    const sound = files.filter((file) => !causes.has(file));
    const { unanalysed, unread } = await this.accountant.accountFor(sound, { reports, verdicts: merged.verdicts });
    const isInJob = ({ file }: { file: string }) => jobs.some(({ application }) => application.files.includes(file));
    const refused = parsed.refused().filter(isInJob);
    // Only a client's own file fails the run. A bundled database driver that is past a limit does not.
    const ownFiles = refused.filter(({ file }) => namesClient(file, parsed.text(file)));
    const failures = [...ownFiles, ...[...causes].map(([file, cause]) => ({ file, cause })).filter(isInJob)];
    const skipped = refused
      .filter((each) => !ownFiles.includes(each) && reports.some(({ clientFiles }) => clientFiles.length > 0))
      .map(({ file, cause }) => ({ at: { file, start: 0, end: 0 }, reason: `It was not parsed: ${cause}.` }));
    const compactions = options.mapsTopics
      ? knowledge.compactions().filter((each) => !isCreatedByOthers(jobs)(each))
      : [];
    return {
      ...merged,
      comments,
      summaries,
      compactions,
      failures,
      unanalysed,
      unread: [...unread, ...skipped],
      isProvisional,
    };
  }

  /** Of every application that has a file which one of `hints` matches. */
  summaries(options: CodeOptions, hints: readonly RegExp[]): Promise<readonly ApplicationSummary[]> {
    return this.others.summaries(options, hints, this.knowledgeOf(options));
  }

  /** Of the applications that these files belong to. With `catchUp` at 0, only those that are known already. */
  async summariesOf(targets: readonly string[], options: CodeOptions): Promise<ApplicationSummary[]> {
    const knowledge = this.knowledgeOf(options);
    const isDue = (job: Job) => options.catchUp !== 0 || this.reports.isCurrent(job, options);
    const jobs = (await this.finder.jobsFor(targets)).filter(isDue);
    return answersOf(jobs, (job) => this.reports.summaryOf(job, options, knowledge));
  }

  /** The comments that speak to Oncewise, in a file whose language has been analysed. */
  directives(file: string): DirectiveComment[] {
    return sourceKindOf(file) ? this.parsed.directives(file) : [];
  }

  /** Finds out what the rules asked when they ran on these jobs. `own` are the summaries that the jobs gave. */
  private async learnOfTopics(jobs: readonly Job[], own: readonly Neighbour[], options: CodeOptions): Promise<void> {
    const inquiries = jobs.flatMap((job) => this.reports.inquiriesOf(job));
    const speakers = jobs.filter((job) => speaksForOthers(job, options));
    const { neighbours, created } = await this.others.answersTo(inquiries, speakers, options);
    this.lastKnown = {
      neighbours: [...own, ...neighbours.filter(({ id }) => !own.some((summary) => summary.id === id))],
      created,
    };
  }

  private knowledgeOf({ topics, excludes }: CodeOptions): TopicKnowledge {
    const { neighbours, created } = this.lastKnown;
    const compactions = once(() => [...this.compactions.deployed(excludes), ...created]);
    return new TopicKnowledge(neighbours, topics, compactions);
  }

  /** The work to do now. Past `catchUp`, a large application is cut down to a focus, and an echo is left out. */
  private dueAmong(all: readonly Job[], targets: readonly string[], options: CodeOptions) {
    if (options.catchUp === undefined) return { jobs: all, isProvisional: false };
    const echoes = this.echoes.among(all, targets);
    const focusOf = memoizeWeak((job: Job) => (echoes.includes(job) ? undefined : this.reports.focusOf(job, options)));
    const stale = echoes.filter((job) => !this.reports.isCurrent(job, options));
    const postponed = [...all.filter(focusOf), ...stale].slice(options.catchUp);
    const firstPartOf = (job: Job): Job[] => (focusOf(job) ? [{ ...job, focus: focusOf(job) }] : []);
    const jobs = all.flatMap((job) => (postponed.includes(job) ? firstPartOf(job) : job));
    return { jobs, isProvisional: postponed.length > 0 };
  }
}

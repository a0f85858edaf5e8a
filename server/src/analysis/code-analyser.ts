import { sourceKindOf } from '../languages/catalog';
import { ParsedFiles } from '../languages/parsed-files';
import type { DirectiveComment } from '../report/directive';
import { once } from '../support/memo';
import { TopicKnowledge } from '../topics/neighbours';
import type { ApplicationSummary, Neighbour } from '../topics/summary';
import type { Sources } from '../workspace/sources';
import type { ApplicationReport } from './application-report';
import { ApplicationReports } from './application-reports';
import type { CodeOptions, CodeReport } from './code-report';
import { Deployments } from './deployments';
import { Echoes } from './echoes';
import type { Focus } from './focus';
import type { Job } from './job';
import { JobFinder } from './job-finder';
import { mergeReports } from './merge-reports';
import { OtherApplications, speaksForOthers } from './other-applications';
import { concerning } from './scope';
import { unanalysedIn } from './unanalysed';

const focused = (job: Job, { files }: Focus): Job => ({ ...job, application: { ...job.application, focus: files } });

function halvesOf(job: Job, files: readonly string[]): Job[] {
  const halves = [new Set(files.slice(0, files.length / 2)), new Set(files.slice(files.length / 2))];
  return halves.map((half) => ({ ...job, application: { ...job.application, checks: (file) => half.has(file) } }));
}

/** Analyses the applications that some files belong to. It keeps what it has parsed, and notices changed text itself. */
export class CodeAnalyser {
  private readonly parsed: ParsedFiles;
  private readonly reports: ApplicationReports;
  private readonly deployments: Deployments;
  private readonly finder: JobFinder;
  private readonly others: OtherApplications;
  private readonly echoes = new Echoes();
  private lastKnown: readonly Neighbour[] = [];

  constructor(sources: Sources, locateWasm: (modulePath: string) => string) {
    this.parsed = new ParsedFiles(sources, locateWasm);
    this.reports = new ApplicationReports(this.parsed);
    this.finder = new JobFinder(sources, this.parsed);
    this.others = new OtherApplications(sources, this.parsed, this.finder, this.reports);
    this.deployments = new Deployments(sources);
  }

  async analyse(targets: readonly string[], given: CodeOptions): Promise<CodeReport> {
    const { parsed } = this;
    this.reports.dropUnused();
    const all = await this.finder.jobsFor(targets);
    const asked = new Set(targets);
    const isJudgedAtHome = (file: string) =>
      asked.has(file) && all.some(({ application }) => !application.checks && application.owns(file));
    const options = { ...given, isJudgedAtHome };
    const postponed = this.postponed(all, targets, options);
    const jobs = all.filter((job) => postponed.get(job) !== 'whole');
    const causes = new Map<string, string>();
    // A failure is narrowed down by halves, so that it costs only the files whose Kafka code leads to it.
    const reportOn = (job: Job, knowledge: TopicKnowledge): ApplicationReport[] => {
      const focus = postponed.get(job);
      if (typeof focus === 'object') return reportOn(focused(job, focus), knowledge).map(focus.completed);
      try {
        return [this.reports.of(job, options, knowledge)];
      } catch (error) {
        // What fails is never current, and would keep the other echoes waiting.
        this.echoes.forget();
        const suspects = job.application.files.filter((file) => this.finder.isKafkaCode(job, file));
        if (suspects.length > 1) return halvesOf(job, suspects).flatMap((half) => reportOn(half, knowledge));
        for (const file of suspects) causes.set(file, `the analysis failed (${String(error)})`);
        return [];
      }
    };

    // What was known last time is most often still right, so that no application is analysed twice.
    const guess = this.knowledgeOf(this.lastKnown, options);
    const summariesOf = new Map<Job, ApplicationSummary[]>();
    // Applications of one size tend to share their files, whose trees are then not freed in between.
    for (const job of jobs.toSorted((a, b) => b.application.files.length - a.application.files.length)) {
      options.onProgress?.(summariesOf.size, jobs.length);
      summariesOf.set(
        job,
        reportOn(job, guess).map(({ summary }) => summary),
      );
    }
    const own = jobs.filter((job) => speaksForOthers(job, options)).flatMap((job) => summariesOf.get(job) ?? []);
    const others = await this.others.neighbours(
      options,
      jobs.flatMap((job) => this.reports.inquiriesOf(job)),
    );
    this.lastKnown = [...own, ...others.filter(({ id }) => !own.some((summary) => summary.id === id))];
    const knowledge = this.knowledgeOf(this.lastKnown, options);
    const byJob = new Map(
      jobs.map((job) => [job, reportOn(job, knowledge).map((report) => concerning(report, job.application, asked))]),
    );
    if (options.catchUp !== undefined && postponed.size === 0) this.echoes.learn(targets, byJob);

    const reports = [...byJob.values()].flat();
    const merged = mergeReports(reports);
    const spokenOf = new Set([...targets, ...merged.findings.map((finding) => finding.at.file)].filter(sourceKindOf));
    const comments = [...spokenOf].flatMap((file) => parsed.directives(file));
    const summaries = reports.map(({ summary }) => summary);
    const unanalysed = targets.filter(sourceKindOf).flatMap((file) => unanalysedIn(file, parsed));
    const failures = [...parsed.refused(), ...[...causes].map(([file, cause]) => ({ file, cause }))].filter(
      ({ file }) => jobs.some(({ application }) => application.files.includes(file)),
    );
    return { ...merged, comments, summaries, failures, unanalysed, isProvisional: postponed.size > 0 };
  }

  /** Of every application that has a file which one of `hints` matches. */
  summaries(options: CodeOptions, hints: readonly RegExp[]): Promise<readonly ApplicationSummary[]> {
    return this.others.summaries(options, hints, this.knowledgeOf(this.lastKnown, options));
  }

  /** The comments that speak to Oncewise, in a file whose language has been analysed. */
  directives(file: string): DirectiveComment[] {
    return sourceKindOf(file) ? this.parsed.directives(file) : [];
  }

  knowledgeOf(summaries: readonly Neighbour[], options: CodeOptions): TopicKnowledge {
    return new TopicKnowledge(
      summaries,
      options.topics,
      once(() => this.deployments.compactions(options.excludes)),
    );
  }

  /** The jobs that are left for later: whole, or all but a focus. */
  private postponed(jobs: readonly Job[], targets: readonly string[], options: CodeOptions): Map<Job, Focus | 'whole'> {
    if (options.catchUp === undefined) return new Map();
    const echoes = this.echoes.among(jobs, targets);
    const large = jobs.flatMap((job) => {
      const focus = echoes.includes(job) ? undefined : this.reports.focusOf(job, options);
      return focus ? [[job, focus] as const] : [];
    });
    const waiting = echoes.filter((job) => !this.reports.isCurrent(job, options)).map((job) => [job, 'whole'] as const);
    return new Map<Job, Focus | 'whole'>([...large, ...waiting].slice(options.catchUp));
  }
}

import { sourceKindOf } from '../../frontends/catalog';
import { isOnlySearched } from '../../frontends/other-languages';
import { ParsedFiles } from '../../frontends/parsed-files';
import { namesClient } from '../../kafka/clients/packages';
import { CodeQueries, type Judged } from './code-queries';
import type { DirectiveComment } from '../../report/directive';
import { applicationId } from '../../topics/summarise';
import type { ApplicationSummary } from '../../topics/summary';
import type { Sources } from '../../workspace/sources';
import { Interruption } from '../interruption';
import { Accountant } from '../unread/unread';
import type { CodeOptions, CodeReport } from './code-report';
import { homesAmong } from './homes';
import type { Job } from './job';
import { JobFinder } from './job-finder';
import { mergeReports } from './merge-reports';
import { concerning } from './narrow-report';
import { answersOf, OtherApplications } from './other-applications';

/**
 * From files to one report: it finds their applications, has each judged, and merges what they say.
 * It keeps nothing itself. Every step that costs much is a query, which knows what invalidates it.
 */

function halvesOf(job: Job, files: readonly string[]): Job[] {
  const halves = [new Set(files.slice(0, files.length / 2)), new Set(files.slice(files.length / 2))];
  return halves.map((half) => ({ ...job, application: { ...job.application, checks: (file) => half.has(file) } }));
}

export class CodeAnalyser {
  private readonly parsed: ParsedFiles;
  private readonly queries: CodeQueries;
  private readonly finder: JobFinder;
  private readonly others: OtherApplications;
  private readonly accountant: Accountant;

  constructor(sources: Sources, locateWasm: (modulePath: string) => string) {
    this.parsed = new ParsedFiles(sources, locateWasm);
    this.queries = new CodeQueries(sources, this.parsed);
    this.finder = new JobFinder(sources, this.parsed, this.queries);
    this.accountant = new Accountant(sources, this.parsed, this.finder);
    this.others = new OtherApplications(sources, this.parsed, this.finder, this.queries);
  }

  async analyse(files: readonly string[], given: CodeOptions): Promise<CodeReport> {
    const { parsed, queries } = this;
    const targets = files.filter((file) => !isOnlySearched(file));
    queries.begin();
    const jobs = await this.finder.jobsFor(targets, given);
    const asked = new Set(targets);
    const options = { ...given, homeOf: homesAmong(jobs, asked) };
    queries.configure(options);

    const causes = new Map<string, string>();
    const judged = await this.judgeTogether(jobs, options, causes);
    const reports = jobs.flatMap((job) =>
      (judged.get(job) ?? []).map(({ report }) => concerning(report, job.application, asked)),
    );
    const merged = mergeReports(reports);
    const spokenOf = new Set([...targets, ...merged.findings.map((finding) => finding.at.file)].filter(sourceKindOf));
    const comments = [...spokenOf].flatMap((file) => parsed.directives(file));
    const summaries = reports.map(({ summary }) => summary);
    // A file whose analysis failed is named as a failure, and reading it again would fail again.
    const sound = files.filter((file) => !causes.has(file));
    const { unanalysed, unread } = await this.accountant.accountFor(
      sound,
      { reports, verdicts: merged.verdicts },
      options.isForEditor,
    );
    const isInJob = ({ file }: { file: string }) => jobs.some(({ application }) => application.files.includes(file));
    const refused = parsed.refused().filter(isInJob);
    // Only a client's own file fails the run. A bundled database driver that is past a limit does not.
    const ownFiles = refused.filter(({ file }) => namesClient(file, parsed.text(file)));
    const failures = [...ownFiles, ...[...causes].map(([file, cause]) => ({ file, cause })).filter(isInJob)];
    const skipped = refused
      .filter((each) => !ownFiles.includes(each) && reports.some(({ clientFiles }) => clientFiles.length > 0))
      .map(({ file, cause }) => ({ at: { file, start: 0, end: 0 }, reason: `It was not parsed: ${cause}.` }));
    const compactions = options.mapsTopics ? this.others.compactionsAround(jobs, options) : [];
    return { ...merged, comments, summaries, compactions, failures, unanalysed, unread: [...unread, ...skipped] };
  }

  /** After `analyse`: of every application that has a file which one of `hints` matches. */
  summaries(options: CodeOptions, hints: readonly RegExp[]): Promise<readonly ApplicationSummary[]> {
    return this.others.summaries(hints, options);
  }

  /** Of the applications that these files belong to, in sources that never change, such as a commit's. */
  async summariesOf(targets: readonly string[], options: CodeOptions): Promise<ApplicationSummary[]> {
    const jobs = await this.finder.jobsFor(targets, options);
    this.queries.configure(options);
    return answersOf(jobs, (job) => this.queries.judged(job).report.summary);
  }

  /** The comments that speak to Oncewise, in a file whose language has been analysed. */
  directives(file: string): DirectiveComment[] {
    return sourceKindOf(file) ? this.parsed.directives(file) : [];
  }

  /**
   * A rule may ask about other applications, and is first given the last reply to that question. That is nearly always
   * still right. Where it is not, the application is judged again.
   */
  private async judgeTogether(jobs: readonly Job[], options: CodeOptions, causes: Map<string, string>) {
    const judged = new Map<Job, readonly Judged[]>();
    const inquiriesOf = (job: Job) => judged.get(job)?.flatMap(({ inquiries }) => inquiries) ?? [];
    // Applications of one size tend to share their files, whose trees are then not freed in between.
    let due = jobs.toSorted((a, b) => b.application.files.length - a.application.files.length);
    while (due.length > 0) {
      for (const job of due) {
        if (!judged.has(job)) options.onProgress?.(judged.size, jobs.length);
        judged.set(job, this.judge(job, causes));
      }
      const inquiries = due.flatMap(inquiriesOf);
      if (inquiries.length === 0) break;
      const knowledge = await this.others.knowledgeFor(inquiries, jobs, options);
      due = due.filter((job) => {
        const neighbours = knowledge.neighboursOf(applicationId(job.application));
        const news = inquiriesOf(job).filter((inquiry) =>
          this.queries.reply(job, inquiry, neighbours[inquiry.question](inquiry.subject)),
        );
        return news.length > 0;
      });
    }
    return judged;
  }

  /** A failure is narrowed down by halves, so that it costs only the files whose Kafka code leads to it. */
  private judge(job: Job, causes: Map<string, string>): Judged[] {
    try {
      return [this.queries.unlessObsolete(() => this.queries.judged(job))];
    } catch (error) {
      if (error instanceof Interruption) throw error;
      const suspects = job.application.files.filter((file) => this.finder.isKafkaCode(job, file));
      if (suspects.length > 1) return halvesOf(job, suspects).flatMap((half) => this.judge(half, causes));
      for (const file of suspects) causes.set(file, `the analysis failed (${String(error)})`);
      return [];
    }
  }
}

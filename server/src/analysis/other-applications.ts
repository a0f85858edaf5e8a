import { sourceKindOf } from '../languages/catalog';
import type { ParsedFiles } from '../languages/parsed-files';
import { distinctBy } from '../support/groups';
import { perObject } from '../support/memo';
import { hintsFor, type Inquiry, type TopicKnowledge } from '../topics/neighbours';
import type { ApplicationSummary, Neighbour } from '../topics/summary';
import type { Sources } from '../workspace/sources';
import type { ApplicationReports } from './application-reports';
import type { CodeOptions } from './code-report';
import type { Job } from './job';
import type { JobFinder } from './job-finder';

/** Tests and excluded samples say nothing about what runs beside the other applications. */
export const speaksForOthers = ({ application }: Job, { excludes }: CodeOptions): boolean =>
  !application.checks && application.files.some((file) => application.owns(file) && !excludes?.(file));

/** Asks the rest of the workspace on the targets' behalf. A text search spares most of it from being analysed. */
export class OtherApplications {
  constructor(
    private readonly sources: Sources,
    private readonly parsed: ParsedFiles,
    private readonly finder: JobFinder,
    private readonly reports: ApplicationReports,
  ) {}

  /** Of every application that has a file which one of `hints` matches. */
  async summaries(
    options: CodeOptions,
    hints: readonly RegExp[],
    knowledge: TopicKnowledge,
  ): Promise<readonly ApplicationSummary[]> {
    if (options.elsewhere) return options.elsewhere;
    if (hints.length === 0) return [];
    const isWanted = (job: Job) => hints.some((hint) => this.mentions(job, hint));
    return this.ask(options, isWanted, (job) => this.reports.summaryOf(job, options, knowledge));
  }

  /** The applications that may bear on these questions. */
  async neighbours(options: CodeOptions, inquiries: readonly Inquiry[]): Promise<readonly Neighbour[]> {
    if (options.elsewhere) return options.elsewhere;
    if (inquiries.length === 0) return [];
    const hinted = distinctBy(inquiries, ({ question, subject }) => `${question} ${subject}`).map((inquiry) => ({
      ...inquiry,
      hints: hintsFor(inquiry),
    }));
    const questionsFor = perObject((job: Job) =>
      hinted.filter(({ hints }) => hints.every((hint) => this.mentions(job, hint))).map(({ question }) => question),
    );
    return this.ask(
      options,
      (job) => questionsFor(job).length > 0,
      (job) => this.reports.neighbourOf(job, options, questionsFor(job)),
    );
  }

  private mentions({ application: { files, settingsFiles } }: Job, hint: RegExp): boolean {
    return [...files, ...settingsFiles].some((file) => this.parsed.matches(file, hint));
  }

  /** An application that cannot be analysed says nothing. */
  private async ask<Answer>(
    options: CodeOptions,
    isWanted: (job: Job) => boolean,
    answerOf: (job: Job) => Answer,
  ): Promise<Answer[]> {
    const jobs = await this.finder.jobsFor(
      this.sources.files().filter(sourceKindOf),
      (job) => speaksForOthers(job, options) && isWanted(job),
    );
    return jobs.flatMap((job) => {
      try {
        return [answerOf(job)];
      } catch {
        return [];
      }
    });
  }
}

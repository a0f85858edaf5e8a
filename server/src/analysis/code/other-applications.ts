import { mayUseKafka } from '../../kafka/clients/markers';
import { isModelled } from '../../kafka/clients/packages';
import { sourceKindOf } from '../../frontends/catalog';
import type { ParsedFiles } from '../../frontends/parsed-files';
import type { Module } from '../../ir/ir';
import { distinctBy } from '../../support/groups';
import { hintsFor, type Inquiry, type TopicKnowledge } from '../../topics/neighbours';
import { applicationId } from '../../topics/summarise';
import type { ApplicationSummary, Compaction, Neighbour } from '../../topics/summary';
import type { Sources } from '../../workspace/sources';
import type { ApplicationReports } from './kept-reports';
import type { CodeOptions } from './code-report';
import type { Compactions } from './compactions';
import { keyOf, type Job } from './job';
import type { JobFinder } from './job-finder';
import { importsIn } from '../unread/imports';

/** What code says of topics: its producers, and the topics that it creates as compacted. */
export interface KnownOfTopics {
  readonly neighbours: readonly Neighbour[];
  readonly created: readonly Compaction[];
}

/** Tests and excluded samples say nothing about what runs beside the other applications. */
export const speaksForOthers = ({ application }: Job, { excludes }: CodeOptions): boolean =>
  !application.checks && application.files.some((file) => application.owns(file) && !excludes?.(file));

export const isCreatedByOthers =
  (own: readonly Job[]) =>
  ({ creator }: Compaction): boolean =>
    creator !== undefined && !own.some(({ application }) => applicationId(application) === creator);

const MAX_LOOSE_FILES = 20;

const importsClient = (text: string): boolean => importsIn('', text).some(({ name }) => isModelled(name));

const librariesOf = (module: Module | undefined): string[] => [
  ...(module?.uses ?? []),
  ...(module?.imports ?? []).map(({ from }) => from),
];

/** Patterns that must each match some file of an application. */
type Need = readonly RegExp[];

const needsOf = (inquiries: readonly Inquiry[]): Need[] =>
  distinctBy(inquiries, ({ question, subject }) => `${question} ${subject}`).map(hintsFor);

/** An application that cannot be analysed says nothing. */
export const answersOf = <Answer>(jobs: readonly Job[], ask: (job: Job) => Answer): Answer[] =>
  jobs.flatMap((job) => {
    try {
      return [ask(job)];
    } catch {
      return [];
    }
  });

/** Asks the rest of the workspace on the targets' behalf. A text search spares most of it from being analysed. */
export class OtherApplications {
  constructor(
    private readonly sources: Sources,
    private readonly parsed: ParsedFiles,
    private readonly finder: JobFinder,
    private readonly reports: ApplicationReports,
    private readonly compactions: Compactions,
  ) {}

  /** Of every application that has a file which one of `hints` matches. */
  async summaries(
    options: CodeOptions,
    hints: readonly RegExp[],
    knowledge: TopicKnowledge,
  ): Promise<readonly ApplicationSummary[]> {
    if (options.elsewhere) return options.elsewhere.summaries;
    const needs = hints.map((hint) => [hint]);
    return answersOf(await this.jobsThatMeet(needs, options), (job) => this.reports.summaryOf(job, options, knowledge));
  }

  /** What code says that may bear on these questions. `own` are the targets' applications, which are read afresh. */
  async answersTo(inquiries: readonly Inquiry[], own: readonly Job[], options: CodeOptions): Promise<KnownOfTopics> {
    const { elsewhere, mapsTopics = false } = options;
    const ofProducers = needsOf(inquiries.filter(({ question }) => question !== 'compaction'));
    const ofCompaction = needsOf(inquiries.filter(({ question }) => question === 'compaction'));
    const others = elsewhere ? [] : await this.jobsThatMeet([...ofProducers, ...ofCompaction], options);
    const [neighbours, created]: [Neighbour[], Compaction[]] = [[], []];
    // One visit asks both, while the application's trees are there.
    for (const job of distinctBy([...own, ...others], keyOf)) {
      if (!own.includes(job) && this.meets(job, ofProducers))
        neighbours.push(...answersOf([job], () => this.reports.neighbourOf(job, options)));
      if (!(mapsTopics && own.includes(job)) && !this.meets(job, ofCompaction)) continue;
      this.reports.makeRoomFor(job, options);
      created.push(...answersOf([job], () => this.compactions.createdBy(job)).flat());
    }
    return {
      neighbours: elsewhere?.summaries ?? neighbours,
      created: [...created, ...(elsewhere?.compactions.filter(isCreatedByOthers(own)) ?? [])],
    };
  }

  private async jobsThatMeet(needs: readonly Need[], options: CodeOptions): Promise<Job[]> {
    if (needs.length === 0) return [];
    const code = this.sources.files().filter(sourceKindOf);
    const jobs = await this.finder.jobsFor(code, (job) => speaksForOthers(job, options) && this.meets(job, needs));
    return jobs.filter((job) => this.mayBuildClient(job));
  }

  /** An application has to name a client's library to build one. A few loose files may be a pasted fragment. */
  private mayBuildClient({ application: { files } }: Job): boolean {
    const { parsed } = this;
    // The search also finds an import that a comment or a text only quotes.
    const imports = (file: string) =>
      parsed.passes(file, mayUseKafka) &&
      parsed.passes(file, importsClient) &&
      librariesOf(parsed.module(file)).some(isModelled);
    return files.length <= MAX_LOOSE_FILES || files.some(imports);
  }

  /** Whether it meets one of them. */
  private meets({ application: { files, settingsFiles } }: Job, needs: readonly Need[]): boolean {
    const isMentioned = (hint: RegExp) => [...files, ...settingsFiles].some((file) => this.parsed.matches(file, hint));
    return needs.some((hints) => hints.every(isMentioned));
  }
}

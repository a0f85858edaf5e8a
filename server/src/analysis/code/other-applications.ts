import { sourceKindOf } from '../../frontends/catalog';
import type { ParsedFiles } from '../../frontends/parsed-files';
import type { Module } from '../../ir/ir';
import { mayUseKafka } from '../../kafka/clients/markers';
import { isModelled } from '../../kafka/clients/packages';
import type { CodeQueries } from './code-queries';
import { deploymentsOf } from '../../settings/deployment/deployments';
import { distinctBy } from '../../support/groups';
import { getOrInsert, once } from '../../support/memo';
import { signs, TopicKnowledge, type Inquiry } from '../../topics/neighbours';
import { canSpell, mentionOfName, piecesInCode, piecesInSettings } from '../../topics/spelling';
import type { ApplicationSummary, Compaction } from '../../topics/summary';
import { isDeploymentFile } from '../../workspace/file-kinds';
import { isWithin } from '../../workspace/paths';
import type { Sources } from '../../workspace/sources';
import { importsIn } from '../unread/imports';
import type { CodeOptions } from './code-report';
import { keyOf, type Job } from './job';
import type { JobFinder } from './job-finder';

/** Asks the rest of the workspace on the targets' behalf. A text search spares most of it from being analysed. */

/** Tests and excluded samples say nothing about what runs beside the other applications. */
const speaksForOthers = ({ application }: Job, { excludes }: CodeOptions): boolean =>
  !application.checks && application.files.some((file) => application.owns(file) && !excludes?.(file));

const MAX_LOOSE_FILES = 20;

const importsClient = (text: string): boolean => importsIn('', text).some(({ name }) => isModelled(name));

const librariesOf = (module: Module | undefined): string[] => [
  ...(module?.uses ?? []),
  ...(module?.imports ?? []).map(({ from }) => from),
];

/** A pattern that some file of an application must match, and the topic or id that it must be able to spell. */
interface Need {
  readonly sign: RegExp;
  readonly name?: string;
}

const needsOf = (inquiries: readonly Inquiry[]): Need[] =>
  distinctBy(
    inquiries.map(({ question, subject }) => ({ sign: signs[question], name: subject })),
    ({ sign, name }) => `${sign.source} ${name}`,
  );

/** An application that cannot be analysed says nothing. */
export const answersOf = <Answer>(jobs: readonly Job[], ask: (job: Job) => Answer): Answer[] =>
  jobs.flatMap((job) => {
    try {
      return [ask(job)];
    } catch {
      return [];
    }
  });

export class OtherApplications {
  constructor(
    private readonly sources: Sources,
    private readonly parsed: ParsedFiles,
    private readonly finder: JobFinder,
    private readonly queries: CodeQueries,
  ) {}

  /** Of every application that has a file which one of `hints` matches. */
  async summaries(hints: readonly RegExp[], options: CodeOptions): Promise<readonly ApplicationSummary[]> {
    const needs = hints.map((sign) => ({ sign }));
    return answersOf(await this.jobsThatMeet(needs, options), (job) => this.queries.judged(job).report.summary);
  }

  /** All that may bear on these questions. `own` are the targets' applications, which have been judged. */
  async knowledgeFor(
    inquiries: readonly Inquiry[],
    own: readonly Job[],
    options: CodeOptions,
  ): Promise<TopicKnowledge> {
    const { queries } = this;
    const ofProducers = needsOf(inquiries.filter(({ question }) => question !== 'compaction'));
    const ofCompaction = needsOf(inquiries.filter(({ question }) => question === 'compaction'));
    const others = await this.jobsThatMeet([...ofProducers, ...ofCompaction], options);
    // The first to speak is quoted, so their order must not depend on the targets.
    const jobs = distinctBy([...own.filter((job) => speaksForOthers(job, options)), ...others], keyOf).sort((a, b) =>
      keyOf(a) < keyOf(b) ? -1 : 1,
    );
    // One visit asks both, while the application's trees are there.
    const answers = answersOf(jobs, (job) => ({
      producers: own.includes(job)
        ? [queries.judged(job).report.summary]
        : this.meets(job, ofProducers)
          ? [queries.producers(job)]
          : [],
      compactions: this.meets(job, ofCompaction) ? queries.compactedByCode(job) : [],
    }));
    return new TopicKnowledge(
      answers.flatMap(({ producers }) => producers),
      options.topics,
      once(() => [...this.deployed(options), ...answers.flatMap(({ compactions }) => compactions)]),
    );
  }

  /** For the map: every topic that the configuration, a script or one of these applications makes compacted. */
  compactionsAround(own: readonly Job[], options: CodeOptions): Compaction[] {
    const speakers = own.filter((job) => speaksForOthers(job, options));
    const all = [...this.deployed(options), ...answersOf(speakers, this.queries.compactedByCode).flat()];
    return new TopicKnowledge([], options.topics, () => all).compactions();
  }

  private deployed({ excludes }: CodeOptions): Compaction[] {
    const files = this.sources.files().filter((file) => isDeploymentFile(file) && !excludes?.(file));
    return files.flatMap(this.queries.compactedByFile);
  }

  private async jobsThatMeet(needs: readonly Need[], options: CodeOptions): Promise<Job[]> {
    if (needs.length === 0) return [];
    const code = this.sources.files().filter(sourceKindOf);
    const jobs = await this.finder.jobsFor(
      code,
      options,
      (job) => speaksForOthers(job, options) && this.meets(job, needs),
    );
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
  private meets(job: Job, needs: readonly Need[]): boolean {
    const { files, settingsFiles } = job.application;
    const known = this.queries.searches(job);
    const shows = (sign: RegExp) =>
      getOrInsert(known, `sign ${String(sign)}`, () => this.isIn(files, sign) || this.isIn(settingsFiles, sign));
    const spells = (name: string) => getOrInsert(known, `name ${name}`, () => this.spells(job, name));
    return needs.some(({ sign, name }) => shows(sign) && (name === undefined || spells(name)));
  }

  private isIn(files: readonly string[], pattern: RegExp): boolean {
    return files.some((file) => this.parsed.matches(file, pattern));
  }

  private spells({ application: { folder, files, settingsFiles }, surroundings }: Job, name: string): boolean {
    const { parsed } = this;
    const isInOwnText = canSpell(name, {
      matches: (pattern) => this.isIn(settingsFiles, pattern) || this.isIn(files, pattern),
      pieces: () => [
        ...files.map((file) => parsed.search(file, piecesInCode)),
        ...settingsFiles.map((file) => parsed.search(file, piecesInSettings)),
      ],
    });
    if (isInOwnText) return true;
    // Its code may load a file of its own folder, and its deployment may give it the name in a variable.
    const mention = mentionOfName(name);
    const mayGiveName = (file: string) => isWithin(folder, file) || !file.endsWith('.json');
    const naming = surroundings.files.filter((file) => mayGiveName(file) && parsed.matches(file, mention));
    const variablesOf = () => deploymentsOf(folder, surroundings, parsed).flatMap((it) => [...it.variables.values()]);
    return (
      naming.some((file) => isWithin(folder, file)) ||
      (naming.length > 0 && variablesOf().some(({ text = '' }) => mention.test(text)))
    );
  }
}

import { bindsKafka, mayUseKafka } from '../../kafka/clients/markers';
import { sourceKindOf } from '../../frontends/catalog';
import type { Language } from '../../frontends/language';
import { languageOf, languages } from '../../frontends/languages';
import { isManifest } from '../../frontends/other-languages';
import type { ParsedFiles } from '../../frontends/parsed-files';
import type { Application } from '../../engine/dialect';
import type { CodeQueries } from './code-queries';
import type { Surroundings } from '../../settings/deployment/deployments';
import { shortNameOf } from '../../report/declared-handler';
import { memoizeWeak } from '../../support/memo';
import { isDataFile, isDeploymentFile, isLockFile } from '../../workspace/file-kinds';
import { folderOf } from '../../workspace/paths';
import type { Sources } from '../../workspace/sources';
import type { CodeOptions } from './code-report';
import { declaredHandlersOf, type Job } from './job';
import { apartFromTests } from './test-code';

const surroundingsAmong = memoizeWeak((files: readonly string[]): Surroundings => ({
  files: files.filter((file) => isDeploymentFile(file) || isDataFile(file)),
  manifests: files.filter((file) => isManifest(file) || isLockFile(file)),
  scripts: files.filter((file) => languageOf(file)?.kinds.includes('javascript')),
  projects: new Set(files.filter(isManifest).map(folderOf)),
}));

/** Finds the applications with Kafka code that some files belong to, and loads their grammars. */
export class JobFinder {
  constructor(
    private readonly sources: Sources,
    private readonly parsed: ParsedFiles,
    private readonly queries: CodeQueries,
  ) {}

  async jobsFor(
    targets: readonly string[],
    options: Pick<CodeOptions, 'declaredHandlers'>,
    isWanted: (job: Job) => boolean = () => true,
  ): Promise<Job[]> {
    const surroundings = surroundingsAmong(this.sources.files());
    const jobs = languages
      .flatMap((language) =>
        this.applicationsOf(language, targets).map((application) => ({
          language,
          application,
          surroundings,
          buildFiles: this.queries.layout(language).buildFiles,
        })),
      )
      .filter(
        (job) =>
          isWanted(job) &&
          (job.application.files.some((file) => this.isKafkaCode(job, file)) ||
            this.isBoundBySettings(job) ||
            this.hasDeclaredHandler(job, options)),
      );
    for (const language of new Set(jobs.map((job) => job.language))) await this.parsed.loadGrammars(language);
    return jobs;
  }

  /** For the files of one language, their applications, whether or not those have Kafka code. */
  layoutOf(language: Language): (file: string) => readonly Application[] {
    return this.queries.layout(language).applicationsWith;
  }

  isKafkaCode({ application: { checks } }: Job, file: string): boolean {
    return (checks?.(file) ?? true) && this.parsed.passes(file, mayUseKafka);
  }

  private hasDeclaredHandler(job: Job, options: Pick<CodeOptions, 'declaredHandlers'>): boolean {
    const names = declaredHandlersOf(job, options).map(shortNameOf);
    return names.some((name) => job.application.files.some((file) => this.parsed.has(file, name)));
  }

  private isBoundBySettings({ language, application: { settingsFiles, checks } }: Job): boolean {
    const signs = language.kinds.includes('java') && !checks ? Object.values(bindsKafka) : [];
    return signs.some((sign) => settingsFiles.some((file) => this.parsed.passes(file, sign)));
  }

  /** A settings file may belong to any language. */
  private applicationsOf(language: Language, targets: readonly string[]): Application[] {
    const own = targets.filter((file) => (languageOf(file) ?? language) === language);
    if (own.length === 0) return [];
    const applicationsWith = this.layoutOf(language);
    const concerns =
      (file: string) =>
      ({ folder, settingsFiles }: Application) =>
        folder !== '' || sourceKindOf(file) !== undefined || settingsFiles.includes(file);
    const applications = new Set(own.flatMap((file) => applicationsWith(file).filter(concerns(file))));
    const asked = new Set(own);
    return [...applications].flatMap((application) => apartFromTests(application, asked));
  }
}

import { namesClient } from '../kafka/clients/packages';
import { problemsOf, withConfiguredSeverity } from '../config/config';
import { findConfigs, type ConfigLookup, type ConfigSource } from '../config/find-configs';
import { isProjectFile, sourceKindOf } from '../frontends/catalog';
import { isOnlySearched } from '../frontends/other-languages';
import { wholeFileError, type Problem } from '../report/problem';
import type { Span } from '../report/span';
import { searchOversized } from '../workspace/disk';
import { isComposeFile } from '../settings/deployment/compose';
import { isConfigFile, isLockFile, isOnlyConsulted, mayBeSchemaFile } from '../workspace/file-kinds';
import type { BaselineLookup, Baselines } from '../workspace/git/baselines';
import { UnknownRefError } from '../workspace/git/find-commit';
import { isWithin } from '../workspace/paths';
import type { Sources } from '../workspace/sources';
import type { Batch, Workspace } from '../workspace/workspace';
import { merge, type Analysis } from './results';
import { baselineProblems, nameOfBaseline } from './history/baseline-problems';
import { CodeAnalyser } from './code/code-analyser';
import type { CodeOptions, CodeReport } from './code/code-report';
import { sinceBaseline } from './history/changes-since-baseline';
import type { Past } from './history/former-summary';
import { quietForKnownGroups } from './history/known-groups';
import { keepNew } from './history/new-findings';
import { startSchemaCheck } from './schemas/schema-check';
import { nearestOfEachRule, withoutSuppressed } from './shown-findings';

export interface AnalyserOptions {
  readonly locateWasm: (modulePath: string) => string;
  /** Replaces every `.oncewise.json`. */
  readonly config?: ConfigSource;
  readonly baselines: Baselines;
  /** Replaces every configured `against`. */
  readonly against?: string;
  /** Leaves out the findings that the baseline has too. */
  readonly newOnly?: boolean;
  /** Marks those findings as old, and lists every consumer that is gone. */
  readonly marksOld?: boolean;
  /** How grave it is that there was no baseline to compare with. Without this, only each schema's label says so. */
  readonly missingBaseline?: Problem['severity'];
}

/** What one analysis is to give beyond verdicts and findings. */
export type Wishes = Pick<CodeOptions, 'walksThrough' | 'isForEditor' | 'mapsTopics' | 'onProgress' | 'isObsolete'>;

/** The one entry to the engine, for the command line and the language server alike. */
export class Analyser {
  private readonly codeAnalysers = new WeakMap<Sources, CodeAnalyser>();

  constructor(
    private readonly workspace: Pick<Workspace, 'select' | 'texts'>,
    private readonly options: AnalyserOptions,
  ) {}

  /** Checks files and folders. A file among `paths` is checked even if a scan would skip or exclude it. */
  async analyse(paths: readonly string[], wishes: Wishes = {}): Promise<Analysis> {
    const { batches, unreadable } = this.workspace.select(paths);
    const problems = [...unreadable].map(([folder, cause]) => wholeFileError(folder, `Cannot list it: ${cause}.`));
    const parts: Partial<Analysis>[] = [{ problems }];
    for (const batch of batches) parts.push(await this.analyseBatch(batch, new Set(paths), wishes));
    return merge(parts);
  }

  /** The `.oncewise.json` that applies to a file, if any does. */
  configFileOf(file: string): string | undefined {
    const files = this.workspace.select([file]).batches.flatMap(({ sources }) => sources.files());
    return findConfigs(files, this.workspace.texts, this.options.config)(file).file;
  }

  private async analyseBatch(
    { sources, targets }: Batch,
    named: ReadonlySet<string>,
    wishes: Wishes,
  ): Promise<Analysis> {
    const configOf = findConfigs(sources.files(), this.workspace.texts, this.options.config);
    const isShown = (file: string): boolean => named.has(file) || !configOf(file).excludes(file);
    const shown = <Item extends { readonly at: Span }>(items: readonly Item[]): Item[] =>
      items.filter(({ at }) => isShown(at.file));

    // A script or a manifest is only read for what it says of topics. A Compose file is named if it does not parse.
    const isExamined = (file: string) => !isOnlyConsulted(file) || mayBeSchemaFile(file) || isComposeFile(file);
    const examined = targets.filter((file) => isShown(file) && isExamined(file));
    const configs = [...new Set(targets.map(configOf))];
    const unknownRefs = new Map<string, Problem>();
    const baselineOf = this.baselineLookup(configOf, unknownRefs);
    const configured: CodeOptions = {
      assumedSettings: (file) => configOf(file).assumedSettings(file),
      declaredCalls: (file) => configOf(file).calls,
      declaredHandlers: (file) => configOf(file).handlers,
      excludes: (file) => !isShown(file),
      topics: Object.fromEntries(configs.flatMap((config) => Object.entries(config.topics))),
    };
    const options = { ...configured, ...wishes };
    const { code, verdicts, changes, schemas, judged, findings, problems } = await this.examine(
      sources,
      examined,
      named,
      configOf,
      options,
      baselineOf,
    );
    const checked = examined.filter((file) => judged.has(file) || !(isOnlySearched(file) || isOnlyConsulted(file)));
    const now = { sources, checked, findings: shown(findings), problems: [] };
    // What a change breaks is new by nature, so the baseline is judged on its own.
    const findingsBefore = async (past: Sources, files: readonly string[]) =>
      (await this.examine(past, files, new Set(files), configOf, configured)).findings;
    const { newOnly, marksOld, missingBaseline } = this.options;
    const compares = newOnly === true || marksOld === true;
    const kept = compares ? await keepNew(now, baselineOf, findingsBefore) : now;
    const isNew = new Set(kept.findings);
    // Outside CI, `keepNew` has warned already.
    const compared = compares && (missingBaseline === 'error' || kept.problems.length === 0) ? checked[0] : undefined;
    const uncompared = missingBaseline
      ? await baselineProblems({ schemas, compared, consumer: verdicts[0]?.at.file }, baselineOf, missingBaseline)
      : [];
    const summaries = code.summaries.filter(({ folder, files }) =>
      files.some((file) => isWithin(folder, file) && isShown(file)),
    );
    return {
      checked,
      schemas,
      summaries,
      compactions: code.compactions,
      verdicts: shown(verdicts),
      changes: shown(changes),
      against: compared && (await nameOfBaseline(compared, baselineOf)),
      unanalysed: shown(code.unanalysed),
      unread: shown(code.unread),
      explanations: shown(code.explanations),
      findings: newOnly
        ? kept.findings
        : now.findings.map((each) => (isNew.has(each) ? each : { ...each, isOld: true })),
      problems: [
        ...problemsOf(configs),
        ...unknownRefs.values(),
        ...kept.problems,
        ...uncompared,
        ...shown([...this.failuresOf(sources, new Set(checked), named, code), ...problems]),
      ],
    };
  }

  /** Runs both engines, and applies suppression comments and configured severities to what they find. */
  private async examine(
    sources: Sources,
    files: readonly string[],
    named: ReadonlySet<string>,
    configOf: ConfigLookup,
    options: CodeOptions,
    baselineOf?: BaselineLookup,
  ) {
    const checkSchemas = await startSchemaCheck({ sources, files, named, configOf, baselineOf });
    const codeAnalyser = this.codeAnalyserOf(sources);
    const code = await codeAnalyser.analyse(
      files.filter(
        (file) => (isProjectFile(file) && !isConfigFile(file)) || isOnlySearched(file) || isComposeFile(file),
      ),
      options,
    );
    const inPast: CodeOptions = {
      assumedSettings: (file) => options.assumedSettings(file),
      declaredCalls: options.declaredCalls,
      declaredHandlers: options.declaredHandlers,
      topics: {},
    };
    const past: Past | undefined = baselineOf && {
      sources,
      baselineOf,
      summariesOf: (earlier, former) => this.codeAnalyserOf(earlier).summariesOf(former, inPast),
    };
    const history = past
      ? await sinceBaseline(code, past, this.options.marksOld)
      : { verdicts: code.verdicts, findings: [], changes: [] };

    const { schemas, judged, findings, problems } = await checkSchemas({
      summaries: code.summaries,
      namesReaders: options.isForEditor === true,
      summariesOf: (hints) => codeAnalyser.summaries(options, hints),
    });
    const unheard = new Set(
      history.findings.map(({ at }) => at.file).filter((file) => !code.comments.some(({ at }) => at.file === file)),
    );
    const comments = [...code.comments, ...[...unheard].flatMap((file) => codeAnalyser.directives(file))];
    const own = past ? await quietForKnownGroups(code.findings, code.summaries, past) : code.findings;
    // A comment can be called unused only where every rule has had its say.
    const analysed = new Set(code.summaries.flatMap((summary) => summary.files));
    const isSettled = code.failures.length === 0;
    const settled = new Set(isSettled ? files.filter((file) => analysed.has(file)) : []);
    const left = withoutSuppressed([...own, ...history.findings, ...findings], comments, sources, settled);
    return {
      code,
      verdicts: history.verdicts,
      changes: history.changes,
      schemas,
      judged,
      findings: nearestOfEachRule(
        left.findings.flatMap((finding) => withConfiguredSeverity(finding, configOf(finding.at.file))),
      ),
      problems: [...left.problems, ...problems],
    };
  }

  /** A configured ref that does not exist goes into `unknownRefs`, under the configuration's path. */
  private baselineLookup(configOf: ConfigLookup, unknownRefs: Map<string, Problem>): BaselineLookup {
    return async (file) => {
      const configured = this.options.against === undefined ? configOf(file).against : undefined;
      try {
        return await this.options.baselines.of(file, this.options.against ?? configured?.ref);
      } catch (error) {
        if (error instanceof UnknownRefError && configured) {
          const { at } = configured;
          unknownRefs.set(at.file, { severity: 'error', at, message: `Cannot find the baseline: ${error.message}.` });
        }
        throw error;
      }
    };
  }

  private codeAnalyserOf(sources: Sources): CodeAnalyser {
    const analyser = this.codeAnalysers.get(sources) ?? new CodeAnalyser(sources, this.options.locateWasm);
    this.codeAnalysers.set(sources, analyser);
    return analyser;
  }

  /** A checked source file or a named file has to be read. Any other counts only if the engine asked for it. */
  private failuresOf(
    sources: Sources,
    checked: ReadonlySet<string>,
    named: ReadonlySet<string>,
    report: CodeReport,
  ): Problem[] {
    const { texts } = this.workspace;
    for (const file of checked) if (named.has(file) || sourceKindOf(file)) texts.read(file);
    // A huge bundle, notebook or lock file matters only if it has to do with a client.
    const concernsKafka = (file: string, text: string) =>
      sourceKindOf(file) ? namesClient(file, text) : !isLockFile(file) && (checked.has(file) || /kafka/i.test(text));
    const isBystander = (file: string) =>
      !named.has(file) && searchOversized(file, (text) => concernsKafka(file, text)) === false;
    const unread = sources
      .files()
      .filter((file) => texts.failureOf(file) !== undefined && !isConfigFile(file) && !isBystander(file));
    return [
      ...unread.map((file): Problem => {
        const cause = texts.failureOf(file);
        if (checked.has(file)) return wholeFileError(file, `Not checked: ${cause}.`);
        return { ...wholeFileError(file, `Not read, so nothing in it was seen: ${cause}.`), severity: 'warning' };
      }),
      ...report.failures
        .filter(({ file }) => !unread.includes(file))
        .map(({ file, cause }) => wholeFileError(file, `Not checked in full: ${cause.replace(/\.$/, '')}.`)),
    ];
  }
}

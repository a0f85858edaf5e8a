import { Analyser, type AnalyserOptions, type Wishes } from '../analysis/analyser';
import type { Analysis } from '../analysis/results';
import { Quotable } from '../analysis/quotable';
import type { ConfigSource } from '../config/find-configs';
import { statOf } from '../workspace/disk';
import { isConfigFile, isRelevantFile } from '../workspace/file-kinds';
import { Baselines } from '../workspace/git/baselines';
import { GitError } from '../workspace/git/run-git';
import { locateWasm } from '../workspace/installation';
import { Lines } from '../workspace/lines';
import { folderOf, resolvePath } from '../workspace/paths';
import type { Sources } from '../workspace/sources';
import { Workspace } from '../workspace/workspace';
import { Places } from './places';
import { withProgress } from './progress';
import { printable, UsageError } from './terminal';

export interface PathOptions {
  readonly includeTests?: boolean;
  readonly config?: string;
  readonly against?: string;
  readonly newOnly?: boolean;
  readonly marksOld?: boolean;
  /** The command describes the code as it is, so a shallow clone is no fault. */
  readonly needsNoBaseline?: boolean;
}

/** Nothing for a file of a kind that Oncewise does not read, so that a hook can pass it every changed file. */
function targetOf(argument: string): string[] {
  const path = resolvePath(argument);
  const stats = statOf(path);
  if (!stats) throw new UsageError(`There is no file or folder "${argument}".`);
  if (stats.isDirectory() || isRelevantFile(path)) return [path];
  process.stderr.write(`${printable(argument)}: warning: Not checked: Oncewise does not read this kind of file.\n`);
  return [];
}

function configSourceOf(argument: string): ConfigSource {
  const file = resolvePath(argument);
  if (!statOf(file)) throw new UsageError(`There is no configuration file "${argument}".`);
  return { file, base: isConfigFile(file) ? folderOf(file) : resolvePath('.') };
}

/** A baseline that was asked for by name has to exist, whether or not anything turns out to need it. */
async function requireBaseline(baselines: Baselines, path: string, against: string): Promise<void> {
  try {
    await baselines.of(path, against);
  } catch (error) {
    throw error instanceof GitError ? new UsageError(`Cannot use --against: ${error.message}.`) : error;
  }
}

/** Azure Pipelines and older Jenkins servers do not set `CI`. */
const isInCi = (): boolean =>
  ['CI', 'GITHUB_ACTIONS', 'TF_BUILD', 'JENKINS_URL'].some((name) => !/^(?:|0|false)$/i.test(process.env[name] ?? ''));

export interface Setup {
  readonly workingFolder: string;
  readonly workspace: Workspace;
  readonly targets: readonly string[];
  readonly options: AnalyserOptions;
}

export interface Checked {
  readonly analysis: Analysis;
  readonly places: Places;
}

export async function setUp(paths: readonly string[], options: PathOptions): Promise<Setup> {
  const workingFolder = resolvePath('.');
  const workspace = new Workspace([workingFolder], options.includeTests);
  workspace.mayRunGit = true;
  const config = options.config === undefined ? undefined : configSourceOf(options.config);
  const targets = paths.flatMap(targetOf);
  const { against, newOnly, marksOld } = options;
  const baselines = new Baselines();
  if (against !== undefined) for (const target of targets) await requireBaseline(baselines, target, against);
  const missingBaseline = options.needsNoBaseline ? undefined : isInCi() ? 'error' : 'warning';
  return {
    workingFolder,
    workspace,
    targets,
    options: {
      locateWasm,
      config,
      baselines,
      against,
      newOnly,
      marksOld,
      missingBaseline,
    },
  };
}

export async function analysePaths(paths: readonly string[], given: PathOptions, wishes?: Wishes): Promise<Checked> {
  const { workingFolder, workspace, targets, options } = await setUp(paths, given);
  const analyser = new Analyser(workspace, options);
  const analysis = await withProgress((onProgress) => analyser.analyse(targets, { ...wishes, onProgress }));
  return withPlaces(analysis, workspace.texts, workingFolder);
}

export async function withPlaces(
  analysis: Analysis,
  texts: Pick<Sources, 'read'>,
  workingFolder: string,
): Promise<Checked> {
  return {
    analysis,
    places: new Places(new Lines(texts), workingFolder, await Quotable.of(analysis, texts, locateWasm)),
  };
}

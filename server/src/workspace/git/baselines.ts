import { getOrInsert } from '../../support/memo';
import { statOf } from '../disk';
import { folderOf } from '../paths';
import { Baseline } from './baseline';
import { findBaselineCommit } from './find-commit';
import { GitError, NoHistoryError } from './run-git';
import { workTreeOf } from './work-tree';

interface BaselineOptions {
  /** In a workspace that is not trusted, git is never run. */
  readonly isTrusted?: boolean;
  /** Called once for each repository, and awaited before it is first asked. */
  readonly onRepository?: (root: string) => Promise<void>;
}

export type BaselineLookup = (file: string) => Promise<Baseline>;

/** Finds the baseline of any file, asking each repository once until `refresh`. */
export class Baselines {
  private isTrusted: boolean;
  private readonly roots = new Map<string, string | undefined>();
  private readonly asked = new Set<string>();
  private readonly current = new Map<string, Promise<Baseline>>();
  /** A baseline that is still the same after a refresh keeps what it has read. */
  private readonly last = new Map<string, Baseline>();

  constructor(private readonly options: BaselineOptions = {}) {
    this.isTrusted = options.isTrusted ?? true;
  }

  /** For a file or a folder. Throws a `GitError` that says why, where there is none. */
  async of(path: string, against: string | undefined): Promise<Baseline> {
    if (!this.isTrusted) throw new GitError('git is not run in an untrusted workspace');
    const root = this.rootOf(statOf(path)?.isDirectory() ? path : folderOf(path));
    if (!root) throw new NoHistoryError('not in a git repository');
    return getOrInsert(this.current, JSON.stringify([root, against]), (key) => this.find(key, root, against));
  }

  /** For after a commit, checkout or pull. */
  refresh(): void {
    this.roots.clear();
    this.current.clear();
  }

  trust(): void {
    this.isTrusted = true;
  }

  private async find(key: string, root: string, against: string | undefined): Promise<Baseline> {
    const isFirst = !this.asked.has(root);
    this.asked.add(root);
    if (isFirst) await this.options.onRepository?.(root);
    const at = await findBaselineCommit(root, against);
    const last = this.last.get(key);
    // A shallow clone can be deepened under the same commit.
    const isSame =
      last?.at.commit === at.commit && last.at.label === at.label && last.at.gap === at.gap && !last.at.isShallow;
    const baseline = isSame ? last : new Baseline(root, at);
    baseline.forgetRenames();
    this.last.set(key, baseline);
    return baseline;
  }

  private rootOf(folder: string): string | undefined {
    return getOrInsert(this.roots, folder, workTreeOf);
  }
}

import { getOrInsert, once } from '../../support/memo';
import { statOf } from '../disk';
import { isRelevantFile } from '../file-kinds';
import { childOf, isWithin } from '../paths';
import type { Sources } from '../sources';
import { asCommitted, Blobs } from './blobs';
import type { BaselineCommit } from './find-commit';
import { isRegular, readRawDiff } from './raw-diff';
import { runGit } from './run-git';

export interface Commit {
  /** The short id. */
  readonly label: string;
  /** A file without a blob was deleted. */
  readonly changes: readonly { readonly file: string; readonly blob?: string; readonly renamedFrom?: string }[];
}

const rawOutput = ['--raw', '-z', '--no-abbrev', '--find-renames', '--no-ext-diff', '--no-textconv', '--no-color'];

/** The commit that changes are judged against. Its methods throw a `GitError` where git cannot answer. */
export class Baseline {
  private readonly blobs: Blobs;
  private readonly tree = once(() => this.readTree());
  private readonly pasts = new WeakMap<readonly string[], Sources>();
  private readonly gone = new WeakMap<readonly string[], readonly string[]>();
  /** Submodules and links. The commit does not hold their text, so they are taken as they are now. */
  private readonly foreign: string[] = [];
  private readonly unchanged = new Map<string, string>();
  private formerPaths?: Promise<Map<string, string>>;

  constructor(
    readonly root: string,
    readonly at: BaselineCommit,
  ) {
    this.blobs = new Blobs(root);
  }

  /** Every first-parent commit that touched such a file, oldest first, in one process however many there are. */
  async commitsTouching(extensions: readonly string[]): Promise<Commit[]> {
    const walk = ['--first-parent', '-m', '--root', '--reverse', '--no-show-signature', '--format=%H'];
    const log = await runGit(this.root, [
      'log',
      ...walk,
      ...rawOutput,
      this.at.commit,
      '--',
      ...extensions.map((extension) => `*${extension}`),
    ]);
    return readRawDiff(log.toString()).map(({ header, changes }) => ({
      label: header.slice(0, 7),
      changes: changes.map(({ path, blob, renamedFrom }) => ({
        file: childOf(this.root, path),
        blob,
        renamedFrom: renamedFrom && childOf(this.root, renamedFrom),
      })),
    }));
  }

  /** By blob id, in one process. */
  textsOf(blobs: readonly string[]): Promise<ReadonlyMap<string, string>> {
    return this.blobs.load(blobs);
  }

  /** The project as it was: the files of `current` that existed, and those that have since moved or gone. */
  async sources(current: Sources): Promise<Sources> {
    const tree = await this.tree();
    const known = this.pasts.get(current.files());
    if (known) return known;
    const kept = current.files().filter((file) => tree.has(file) || this.isForeign(file));
    const files = [...kept, ...(await this.goneFrom(this.root, current))].sort();
    const past: Sources = {
      files: () => files,
      read: (file) => {
        const blob = tree.get(file);
        return blob ? this.blobs.read(blob, file) : this.isForeign(file) ? current.read(file) : undefined;
      },
    };
    this.pasts.set(current.files(), past);
    return past;
  }

  /** The files below a folder that have since moved or been deleted. */
  async goneFrom(folder: string, current: Sources): Promise<string[]> {
    const tree = await this.tree();
    const gone = getOrInsert(this.gone, current.files(), (files) => {
      const present = new Set(files);
      return [...tree.keys()].filter((file) => !present.has(file) && isRelevantFile(file) && !statOf(file));
    });
    return gone.filter((file) => isWithin(folder, file));
  }

  /** Whether all these files were there, with the text that they have in `current`. */
  async holds(files: readonly string[], current: Pick<Sources, 'read'>): Promise<boolean> {
    const tree = await this.tree();
    return files.every((file) => {
      const [blob, text = ''] = [tree.get(file), current.read(file)];
      if (this.unchanged.get(file) === text) return true;
      const isSame = blob === undefined ? this.isForeign(file) : asCommitted(blob, text) !== undefined;
      if (isSame) this.unchanged.set(file, text);
      return isSame;
    });
  }

  /** Where each file that has moved was at the baseline, going by what is committed or staged since. */
  renames(): Promise<ReadonlyMap<string, string>> {
    return (this.formerPaths ??= this.readRenames());
  }

  forgetRenames(): void {
    this.formerPaths = undefined;
  }

  private isForeign(file: string): boolean {
    return this.foreign.some((path) => isWithin(path, file));
  }

  private async readTree(): Promise<Map<string, string>> {
    const listing = await runGit(this.root, ['ls-tree', '-r', '-z', this.at.commit]);
    const tree = new Map<string, string>();
    for (const [, mode, blob, path] of listing.toString().matchAll(/(\d+) \w+ (\w+)\t([^\0]+)\0/g)) {
      if (!blob || !path) continue;
      if (isRegular(mode)) tree.set(childOf(this.root, path), blob);
      else this.foreign.push(childOf(this.root, path));
    }
    return tree;
  }

  private async readRenames(): Promise<Map<string, string>> {
    const diff = await runGit(this.root, ['diff-index', '--cached', ...rawOutput, this.at.commit, '--']);
    const renames = new Map<string, string>();
    for (const { path, renamedFrom } of readRawDiff(diff.toString()).flatMap(({ changes }) => changes)) {
      if (renamedFrom) renames.set(childOf(this.root, path), childOf(this.root, renamedFrom));
    }
    return renames;
  }
}

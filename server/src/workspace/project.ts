import { getOrInsert } from '../support/memo';
import { statOf } from './disk';
import { isRelevantFile } from './file-kinds';
import { folderOf, nameOf } from './paths';
import { surroundingsOf } from './project-root';
import type { Sources } from './sources';
import type { Texts } from './texts';
import { walk, type Listing, type WalkOptions } from './walk';

/** A list of files that keeps its identity for as long as its contents stay the same. */
export class FileSet implements Sources {
  private list: readonly string[] = [];
  private given: readonly string[] = [];
  private members = new Set<string>();

  constructor(private readonly texts: Texts) {}

  files(): readonly string[] {
    return this.list;
  }

  read(file: string): string | undefined {
    return this.texts.read(file);
  }

  has(file: string): boolean {
    return this.members.has(file);
  }

  assign(files: readonly string[]): this {
    if (files.length === this.given.length && files.every((file, place) => file === this.given[place])) return this;
    this.given = files;
    const members = new Set(files);
    if (members.size !== this.members.size || files.some((file) => !this.members.has(file))) {
      this.members = members;
      this.list = [...members].sort();
    }
    return this;
  }
}

/** The files under one root, listed when first needed and again after the disk changes. */
export class Project {
  private readonly listings = new Map<string, Listing>();
  private readonly scannedFiles: FileSet;
  private readonly widenedFiles: FileSet;

  constructor(
    readonly root: string,
    private readonly options: WalkOptions,
    texts: Texts,
  ) {
    this.scannedFiles = new FileSet(texts);
    this.widenedFiles = new FileSet(texts);
  }

  /** What a scan of the root finds. */
  scanned(): FileSet {
    if (!this.listings.has(this.root)) this.scannedFiles.assign(this.listing(this.root).files);
    return this.scannedFiles;
  }

  /** The same plus `extras` and their surroundings. A separate set, so that a test's fakes change no other verdict. */
  widened(extras: readonly string[]): FileSet {
    const scanned = this.scanned().files();
    const { folders } = this.listing(this.root);
    const tops = new Set([...new Set(extras.map(folderOf))].flatMap((folder) => surroundingsOf(folder, folders) ?? []));
    const around = [...tops].flatMap((top) => this.listing(top).files);
    return this.widenedFiles.assign(scanned.concat(around, extras));
  }

  /** A listing that covers `folder`, even if a scan of the root skips it. */
  listingFor(folder: string): Listing {
    this.scanned();
    const whole = this.listing(this.root);
    return whole.folders.has(folder) ? whole : this.listing(folder);
  }

  /** Takes note that `path` was created, changed or removed, and says whether the list of files may differ. */
  noteChange(path: string): boolean {
    const listings = [...this.listings.values()];
    if (!listings.some(({ folders }) => folders.has(folderOf(path)) || folders.has(path))) return false;
    const stats = statOf(path);
    const wasFolder = listings.some(({ folders }) => folders.has(path));
    const isFolder = stats?.isDirectory() ?? false;
    const cameOrWent = isRelevantFile(path) && listings.some(({ files }) => files.includes(path)) !== Boolean(stats);
    if (!wasFolder && !isFolder && !cameOrWent && nameOf(path) !== '.gitignore') return false;
    this.forgetListings();
    return true;
  }

  forgetListings(): void {
    this.listings.clear();
  }

  private listing(top: string): Listing {
    return getOrInsert(this.listings, top, () => walk(top, this.options));
  }
}

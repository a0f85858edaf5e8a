import { getOrInsert } from '../support/memo';
import { statOf } from './disk';
import { trackedButIgnoredIn } from './git/tracked-files';
import { folderOf, isWithin } from './paths';
import { FileSet, Project } from './project';
import { projectRootOf } from './project-root';
import type { Sources } from './sources';
import { Texts } from './texts';

/** Unsaved documents get a path in this folder, which is on no disk. */
export const untitledFolder = '/<untitled>';

/** Files to check, with the project that their names resolve in. */
export interface Batch {
  readonly sources: Sources;
  readonly targets: readonly string[];
}

interface Selection {
  readonly batches: readonly Batch[];
  /** Folders that had to be scanned and could not be, each with the cause. */
  readonly unreadable: ReadonlyMap<string, string>;
}

/** All that Oncewise knows of the disk and of the editor's open documents. */
export class Workspace {
  readonly texts = new Texts();
  /** Git says which ignored files are committed all the same. It is never run in a workspace that is not trusted. */
  mayRunGit = false;
  private readonly projects = new Map<string, Project>();
  private readonly rootByFolder = new Map<string, string | undefined>();
  private readonly untitled = new Map<string, FileSet>();

  /** `workingFolders` are the editor's workspace folders, or the command's working directory. */
  constructor(
    private workingFolders: readonly string[],
    private readonly includeTests = false,
  ) {}

  setWorkingFolders(folders: readonly string[]): void {
    this.workingFolders = folders;
    this.rootByFolder.clear();
  }

  /** Turns named files and folders into the files to check. */
  select(paths: readonly string[]): Selection {
    const targets = new Map<Project, Set<string>>();
    const unreadable = new Map<string, string>();
    const batches: Batch[] = [];
    for (const path of paths) {
      if (isWithin(untitledFolder, path)) {
        batches.push({ sources: this.untitledSources(path), targets: [path] });
        continue;
      }
      const isFolder = !this.texts.isOpen(path) && (statOf(path)?.isDirectory() ?? false);
      const project = this.projectOf(isFolder ? path : folderOf(path), isFolder);
      const files = getOrInsert(targets, project, () => new Set());
      if (isFolder) {
        const listing = project.listingFor(path);
        for (const file of listing.files) if (isWithin(path, file)) files.add(file);
        for (const [folder, cause] of listing.unreadable) if (isWithin(path, folder)) unreadable.set(folder, cause);
      } else {
        files.add(path);
      }
    }
    for (const [project, files] of targets) batches.push(...batchesOf(project, [...files]));
    return { batches, unreadable };
  }

  close(file: string): void {
    this.texts.close(file);
    this.untitled.delete(file);
  }

  /** Takes note that `path` was created, changed or removed on disk, and says whether an answer may depend on it. */
  noteChange(path: string): boolean {
    const wasRead = this.texts.forget(path);
    const relisted = [...this.projects.values()].filter((project) => project.noteChange(path)).length > 0;
    if (relisted) {
      this.texts.forgetFolder(path);
      this.rootByFolder.clear();
    }
    return wasRead || relisted;
  }

  /** Forgets all that was read from the projects that reach outside `watchedFolders`, and says whether any does. */
  forgetUnwatched(watchedFolders: readonly string[]): boolean {
    const unwatched = [...this.projects.values()].filter(
      ({ root }) => !watchedFolders.some((folder) => isWithin(folder, root)),
    );
    for (const project of unwatched) {
      project.forgetListings();
      this.texts.forgetFolder(project.root);
    }
    return unwatched.length > 0;
  }

  private projectOf(folder: string, isNamed: boolean): Project {
    const found = getOrInsert(this.rootByFolder, folder, () => projectRootOf(folder, this.workingFolders));
    // A file in no project sees only its neighbours, so that it never costs a scan of the home folder.
    const recursive = found !== undefined || isNamed;
    const root = found ?? folder;
    const options = {
      includeTests: this.includeTests,
      recursive,
      trackedIn: (top: string) => (this.mayRunGit ? trackedButIgnoredIn(top) : []),
    };
    return getOrInsert(this.projects, `${recursive}:${root}`, () => new Project(root, options, this.texts));
  }

  private untitledSources(file: string): Sources {
    return getOrInsert(this.untitled, file, () => new FileSet(this.texts).assign([file]));
  }
}

function batchesOf(project: Project, files: readonly string[]): Batch[] {
  const scanned = project.scanned();
  const usual = files.filter((file) => scanned.has(file));
  const extras = files.filter((file) => !scanned.has(file));
  return [
    ...(usual.length > 0 ? [{ sources: scanned, targets: usual }] : []),
    ...(extras.length > 0 ? [{ sources: project.widened(extras), targets: extras }] : []),
  ];
}

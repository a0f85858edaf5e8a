import { readdirSync, type Dirent } from 'node:fs';
import { readProject } from '../frontends/csharp/project-file';
import { once } from '../support/memo';
import { causeOf, readContent, statOf } from './disk';
import { configFileName, isRelevantFile } from './file-kinds';
import { IgnoreRules } from './ignore-rules';
import { isBuildOutput, isTestFile, isTestFolder } from './layout';
import { childOf, folderOf, foldersUpFrom, nameOf } from './paths';

export interface WalkOptions {
  readonly includeTests: boolean;
  readonly recursive: boolean;
  /** The files below a folder that ship although an ignore rule matches them. */
  readonly trackedIn?: (folder: string) => readonly string[];
}

export interface Listing {
  readonly files: readonly string[];
  /** Those that were entered. */
  readonly folders: ReadonlySet<string>;
  /** Folders that could not be listed, each with the cause. */
  readonly unreadable: ReadonlyMap<string, string>;
}

/** A .NET project says that it holds tests, whatever its folder is called. */
function isTestProject(folder: string, names: readonly string[]): boolean {
  const projects = names.filter((name) => name.endsWith('.csproj')).map((name) => childOf(folder, name));
  const isOfTests = (file: string) => {
    const content = readContent(file);
    return 'text' in content && readProject(file, content.text).isOfTests;
  };
  return projects.length > 0 && projects.every(isOfTests);
}

/** Lists the relevant files under `top`. Like git, it follows no link to a folder, so it cannot meet a cycle. */
export function walk(top: string, { includeTests, recursive, trackedIn }: WalkOptions): Listing {
  const files: string[] = [];
  const folders = new Set<string>();
  const unreadable = new Map<string, string>();

  // Git is asked only once a rule has matched something.
  const tracked = once(
    () => new Set((trackedIn?.(top) ?? []).flatMap((file) => [file, ...foldersUpFrom(folderOf(file))])),
  );

  function entriesOf(folder: string): Dirent[] {
    try {
      return readdirSync(folder, { withFileTypes: true });
    } catch (error) {
      unreadable.set(folder, causeOf(error));
      return [];
    }
  }

  function visit(folder: string, outerRules: IgnoreRules, isInIgnored = false): void {
    const entries = entriesOf(folder);
    const names = entries.map((entry) => entry.name);
    if (!includeTests && folder !== top && isTestProject(folder, names)) return;
    folders.add(folder);
    const rules = outerRules.enter(folder, names);
    const isIgnored = (path: string) => isInIgnored || rules.ignores(path);
    for (const entry of entries) {
      const path = childOf(folder, entry.name);
      if (entry.isDirectory()) {
        const isSkipped =
          isBuildOutput(path, names, folder === top) || (!includeTests && isTestFolder(entry.name, nameOf(folder)));
        if (!recursive || isSkipped) continue;
        if (!isIgnored(`${path}/`)) visit(path, rules);
        else if (tracked().has(path)) visit(path, rules, true);
      } else if (isWanted(path, entry.name, isIgnored) && (entry.isFile() || statOf(path)?.isFile())) {
        files.push(path);
      }
    }
  }

  function isWanted(file: string, name: string, isIgnored: (path: string) => boolean): boolean {
    // A private, ignored configuration still applies.
    if (name === configFileName) return true;
    return isRelevantFile(file) && (includeTests || !isTestFile(name)) && (!isIgnored(file) || tracked().has(file));
  }

  visit(top, new IgnoreRules());
  return { files: files.sort(), folders, unreadable };
}

import { posix } from 'node:path';
import type { Application } from '../../engine/dialect';
import { groupBy } from '../../support/groups';
import { getOrInsert, once, memoizeWeak } from '../../support/memo';
import { isTestFolder } from '../../workspace/layout';
import { extensionOf } from '../catalog';
import { MAX_APPLICATIONS, type ProjectSources } from '../language';
import { holdsVersions, isBuildFile, readBuildFile } from './build-files';
import { isApplicationSettings, isSettingsFile } from './settings-files';
import { servedFiles } from '../../models/jvm/spring/config-server';

/** Which files make up an application, from the Maven and Gradle layout around them. */

interface BuildModule {
  readonly folder: string;
  readonly sources: string[];
  readonly settings: string[];
  name?: string;
  needs: readonly string[];
  testNeeds?: readonly string[];
  /** For a module's tests, which are a module of their own so that they never configure the code that ships. */
  readonly tested?: BuildModule;
}

const sourceSet = /^(.*)\/src\/(\w+)\/(?:java|kotlin|resources)\//;

const isSource = (file: string): boolean => ['.java', '.kt'].includes(extensionOf(file));

const isWithin = (path: string, folder: string) => path.startsWith(`${folder}/`);

export function sharedFolders(first: string, second: string): number {
  const [left, right] = [first.split('/'), second.split('/')];
  const differing = left.findIndex((name, index) => name !== right[index]);
  return differing < 0 ? left.length : differing;
}

/** A package's files are in the folder that spells its name. */
function libraryOf(file: string, packages: ReadonlySet<string>): string | undefined {
  const [, folder] = /\/src\/\w+\/java\/(.*)\//.exec(file) ?? [];
  const name = folder?.replaceAll('/', '.');
  return name !== undefined && packages.has(name) ? name : undefined;
}

class Modules {
  readonly all = new Map<string, BuildModule>();
  /** Folders that a module takes as its own although they lie outside it. */
  readonly borrowed = new Map<string, BuildModule>();
  private readonly loose = this.at('');
  private readonly byName = once(() =>
    groupBy(this.all.values(), ({ name, folder, tested }) => name ?? (tested ? undefined : posix.basename(folder))),
  );

  at(folder: string, tested?: BuildModule): BuildModule {
    return getOrInsert(this.all, folder, () => ({ folder, sources: [], settings: [], needs: [], tested }));
  }

  of(file: string): BuildModule {
    const [, borrower] = [...this.borrowed].find(([folder]) => isWithin(file, folder)) ?? [];
    if (borrower) return borrower;
    const [, root, set = ''] = sourceSet.exec(file) ?? [];
    if (root !== undefined)
      return /test/i.test(set) || isTestFolder(set, 'src')
        ? this.at(`${root}/src/${set}`, this.at(root))
        : this.at(root);
    const folder = posix.dirname(file);
    return this.all.get(folder) ?? (folder === file ? this.loose : this.of(folder));
  }

  /** Itself and all that it needs, nearest first. Of modules that share a name, the closest is meant. */
  readonly closure = memoizeWeak((root: BuildModule): readonly BuildModule[] => {
    const found = new Set([root]);
    for (const { needs, tested, folder } of found) {
      if (tested) found.add(tested);
      for (const name of [...needs, ...(tested?.testNeeds ?? [])]) {
        const named = this.byName().get(name) ?? [];
        const [closest] = named.toSorted((a, b) => sharedFolders(b.folder, folder) - sharedFolders(a.folder, folder));
        if (closest) found.add(closest);
      }
    }
    return [...found];
  });
}

const startsBoot = (text: string): boolean => /SpringApplication|runApplication/.test(text);

export function javaProjects(sources: ProjectSources): (file: string) => readonly Application[] {
  const files = sources.files();
  if (!files.some(isSource)) return () => [];
  const modules = new Modules();
  const builds = files.filter(isBuildFile).map((file) => ({ file, ...readBuildFile(file, sources.read(file) ?? '') }));
  for (const { file, name, needs, testNeeds, folders } of builds) {
    const module = Object.assign(modules.at(posix.dirname(file)), { name, needs, testNeeds });
    // A folder that is a module's own place for code stays with that module.
    const isFree = (folder: string) => {
      const home = /^(.*)\/src\/main\//.exec(folder)?.[1];
      return folder.includes('/src/') && (home === undefined || isWithin(module.folder, home));
    };
    for (const folder of folders)
      if (!isWithin(`${folder}/`, module.folder) && isFree(folder)) modules.borrowed.set(folder, module);
  }
  for (const { folder, needs, testNeeds = [] } of builds.flatMap((build) => build.modules ?? [])) {
    const module = modules.at(folder);
    module.needs = [...module.needs, ...needs];
    module.testNeeds = [...(module.testNeeds ?? []), ...testNeeds];
  }
  // With no build file, a folder that has Spring's settings is an application.
  for (const file of files.filter((each) => isApplicationSettings(each) && modules.of(each).folder === ''))
    modules.at(posix.dirname(file).replace(/\/(?:resources|config)$/, ''));
  const homes = new Map<string, BuildModule>();
  const moduleOf = (file: string) => getOrInsert(homes, file, () => modules.of(file));
  for (const file of files) {
    if (isSource(file)) moduleOf(file).sources.push(file);
    else if (isSettingsFile(file) && !holdsVersions(file)) modules.of(file).settings.push(file);
  }
  const buildsIn = groupBy(files.filter(holdsVersions), (file) => posix.dirname(file).replace(/\/gradle$/, ''));
  const buildsOf = memoizeWeak(({ folder }: BuildModule) =>
    [...buildsIn]
      .flatMap(([home, builds]) => (isWithin(`${folder}/`, home) ? builds : []))
      .sort((a, b) => b.length - a.length),
  );
  const allSettings = files.filter(isSettingsFile);

  const applicationOf = memoizeWeak((root: BuildModule) => {
    const parts = modules.closure(root);
    const settings = parts.flatMap((part) => part.settings);
    const served = root.tested ? [] : servedFiles(root.settings, allSettings, (file) => sources.read(file) ?? '');
    return {
      parts,
      folder: root.folder,
      files: parts.flatMap((part) => part.sources),
      settingsFiles: [...new Set([...settings, ...served.map(({ file }) => file), ...parts.flatMap(buildsOf)])],
      libraryOf,
      isOfTests: root.tested !== undefined,
      owns: (file: string) => moduleOf(file) === root,
    };
  });

  const configured = [...modules.all.values()].filter(
    ({ settings, tested }) => !tested && settings.some(isApplicationSettings),
  );
  // A library may carry settings of its own, but nothing in it starts Boot.
  const isProgram = memoizeWeak(
    (own: BuildModule) =>
      configured.includes(own) &&
      (!configured.some((other) => other !== own && applicationOf(other).parts.includes(own)) ||
        own.sources.some((file) => sources.scan(file, startsBoot))),
  );
  // A module that only packages another, such as for an image, runs just what that one does.
  const packagedBy = (own: BuildModule) => {
    const [, ...needed] = own.sources.length + own.settings.length > 0 ? [] : modules.closure(own);
    return needed.find((each) => modules.closure(each).length === needed.length);
  };
  // One that only has tests, or that gathers several programs for a report on coverage, runs nothing itself.
  const isNoApplication = (own: BuildModule) => {
    if (own.sources.length > 0) return false;
    // Tests in Scala or Groovy may have settings.
    if (own.tested ?? own.settings.length > 0) return own.tested !== undefined;
    const hasTests = [...modules.all.values()].some(({ tested }) => tested === own);
    return hasTests || modules.closure(own).filter(isProgram).length > 1;
  };
  const applicationsWith = memoizeWeak((own: BuildModule): readonly Application[] => {
    const packaged = packagedBy(own);
    if (packaged) return applicationsWith(packaged);
    if (isNoApplication(own)) return [];
    const users = configured
      .filter((each) => applicationOf(each).parts.includes(own) && isProgram(each))
      .map(applicationOf);
    return users.length > 0 && !isProgram(own) ? users.slice(0, MAX_APPLICATIONS) : [applicationOf(own)];
  });
  return (file) => applicationsWith(moduleOf(file));
}

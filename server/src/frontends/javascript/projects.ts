import type { Application } from '../../engine/dialect';
import { groupBy } from '../../support/groups';
import { getOrInsert, once } from '../../support/memo';
import { sourceKindOf } from '../catalog';
import { MAX_APPLICATIONS, type ProjectSources } from '../language';
import { Packages } from './packages';

/** An application is a package, with the files of other packages that its imports lead to. */

interface NodeApplication extends Application {
  locate(specifier: string, importer: string): readonly string[];
}

export const locate = (
  specifier: string,
  importer: string,
  application: Application | NodeApplication,
): readonly string[] => ('locate' in application ? application.locate(specifier, importer) : []);

function applicationsIn(sources: ProjectSources): NodeApplication[] {
  const packages = new Packages(sources);
  const all = sources.files().filter((file) => packages.isSource(file));
  const scripts = groupBy(all, (file) => packages.packageOf(file));

  const libraryOf: Application['libraryOf'] = (file, names) =>
    [...names].find((name) => packages.sourcesOf(name).has(file));
  return [...scripts].map(([folder, own]): NodeApplication => {
    const files = new Set(own);
    if (scripts.size > 1)
      for (const file of files) for (const imported of packages.importedBy(file)) files.add(imported);
    const owns = (file: string) => packages.packageOf(file) === folder;
    return {
      folder,
      files: [...files],
      settingsFiles: [],
      owns,
      libraryOf,
      locate: (...request) => packages.resolve(...request),
    };
  });
}

export function nodeProjects(sources: ProjectSources): (file: string) => readonly Application[] {
  const usersByFile = once(() => {
    const users = new Map<string, NodeApplication[]>();
    for (const application of applicationsIn(sources))
      for (const file of application.files) getOrInsert(users, file, () => []).push(application);
    return users;
  });
  return (file) => {
    const users = sourceKindOf(file) ? (usersByFile().get(file) ?? []) : [];
    return users.toSorted((a, b) => Number(b.owns(file)) - Number(a.owns(file))).slice(0, MAX_APPLICATIONS);
  };
}

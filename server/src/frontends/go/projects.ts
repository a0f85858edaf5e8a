import { posix } from 'node:path';
import type { Application, Dialect } from '../../engine/dialect';
import { groupBy } from '../../support/groups';
import { getOrInsert, once, memoizeWeak } from '../../support/memo';
import type { Sources } from '../../workspace/sources';
import { extensionOf } from '../catalog';
import { MAX_APPLICATIONS, type ProjectSources } from '../language';
import { isGeneratedModel, isLeftOut } from './built-files';

/** An application is a `main` package with all that it imports from the workspace. */

interface Package {
  readonly folder: string;
  readonly files: string[];
}

const importClause = /^import\s*(?:\([^)]*\)|.*)/gm;

function importPathsIn(text: string): string[] {
  const clauses = text.match(importClause)?.join() ?? '';
  return Array.from(clauses.matchAll(/"([^"\n]+)"/g), ([, path = '']) => path);
}

interface GoApplication extends Application {
  readonly packages: ReadonlySet<Package>;
  readonly findFolder: (path: string, importer: string) => string | undefined;
}

const isGoApplication = (application: Application): application is GoApplication => 'findFolder' in application;

const byFolder = memoizeWeak((files: readonly string[]) => groupBy(files, (file) => posix.dirname(file)));

const filesIn = ({ files }: Application, folder: string | undefined): readonly string[] =>
  byFolder(files).get(folder ?? '') ?? [];

export const modules: NonNullable<Dialect['modules']> = {
  locate(from, importer, application) {
    const own = filesIn(application, from);
    return own.length > 0 || !isGoApplication(application)
      ? own
      : filesIn(application, application.findFolder(from, importer));
  },
  siblings: (file, application) => filesIn(application, posix.dirname(file)).filter((each) => each !== file),
};

interface Root {
  readonly folder: string;
  readonly path?: string;
}

const rootsIn = (sources: Sources): Root[] =>
  sources
    .files()
    .filter((file) => posix.basename(file) === 'go.mod')
    .map((file) => ({
      folder: posix.dirname(file),
      path: /^module\s+"?([^\s"]+)/m.exec(sources.read(file) ?? '')?.[1],
    }));

function folderFinder(roots: readonly Root[], packages: ReadonlyMap<string, Package>) {
  return (path: string, importer: string): string | undefined => {
    if (roots.length === 0) {
      // With no go.mod, the end of the path must do.
      const tail = path.slice(Math.max(0, path.lastIndexOf('/')));
      return path.includes('/')
        ? [...packages.keys()].find((folder) => folder.endsWith(tail) && folder !== posix.dirname(importer))
        : undefined;
    }
    // Sibling services are often copies that share one module name.
    const isOwn = ({ folder }: { folder: string }) => Number(importer.startsWith(`${folder}/`));
    return roots
      .filter((root) => root.path !== undefined && `${path}/`.startsWith(`${root.path}/`))
      .sort((a, b) => isOwn(b) - isOwn(a) || b.folder.length - a.folder.length)
      .map((root) => root.folder + path.slice(root.path?.length))
      .find((folder) => packages.has(folder));
  };
}

/** All of a library's repository is its own source, but for the programs that use it. */
function libraryFinder(roots: readonly Root[]): NonNullable<Application['libraryOf']> {
  const repositoryOf = (path: string) => path.split('/').slice(0, 3).join('/');
  const known = new Map<string, string | undefined>();
  const find = (folder: string, libraries: ReadonlySet<string>) => {
    const root = roots
      .filter((each) => `${folder}/`.startsWith(`${each.folder}/`))
      .sort((a, b) => b.folder.length - a.folder.length)[0];
    if (root?.path === undefined || /\/(?:examples?|tools|cmd)\b/.test(root.path + folder.slice(root.folder.length)))
      return undefined;
    return [...libraries].find((library) => repositoryOf(library) === repositoryOf(root.path ?? ''));
  };
  return (file, libraries) => getOrInsert(known, posix.dirname(file), (folder) => find(folder, libraries));
}

/** A file with a client of its own is judged even if it is generated, or built only on request. */
const isRead = (text: string, file: string): boolean =>
  !(isGeneratedModel(text) || isLeftOut(file, text)) ||
  importPathsIn(text).some((path) => /kafka|sarama|franz-go/.test(path));

const isOfMain = (text: string): boolean => /^package main\b/m.test(text);

export function goProjects(sources: ProjectSources): (file: string) => readonly Application[] {
  const written = sources.files().filter((file) => extensionOf(file) === '.go' && sources.scan(file, isRead));
  const packages = new Map(Array.from(byFolder(written), ([folder, files]) => [folder, { folder, files }]));
  const moduleRoots = rootsIn(sources);
  const findFolder = folderFinder(moduleRoots, packages);
  const libraryOf = libraryFinder(moduleRoots);
  const shippedOf = ({ files }: Package) => files.filter((file) => !file.endsWith('_test.go'));
  const isProgram = (each: Package) => shippedOf(each).some((file) => sources.scan(file, isOfMain));
  const importsOf = memoizeWeak((each: Package) => {
    const paths = new Set(shippedOf(each).flatMap((file) => sources.scan(file, importPathsIn)));
    return [...paths].flatMap((path) => packages.get(findFolder(path, `${each.folder}/`) ?? '') ?? []);
  });

  const applicationOf = memoizeWeak((root: Package): GoApplication => {
    const closure = new Set([root]);
    for (const each of closure) for (const imported of importsOf(each)) closure.add(imported);
    const owns = (file: string) => posix.dirname(file) === root.folder;
    const files = [...closure].flatMap((each) => each.files);
    return { packages: closure, folder: root.folder, files, settingsFiles: [], owns, findFolder, libraryOf };
  });

  /** Programs, and libraries that nothing in the workspace imports. */
  const roots = once(() => {
    const imported = new Set([...packages.values()].flatMap(importsOf));
    return [...packages.values()].filter((each) => !imported.has(each));
  });
  const applicationsWith = memoizeWeak((own: Package) => {
    if (isProgram(own)) return [applicationOf(own)];
    const users = roots().filter((root) => applicationOf(root).packages.has(own));
    const programs = users.filter(isProgram);
    const chosen = programs.length > 0 ? programs : users.length > 0 ? users : [own];
    return chosen.slice(0, MAX_APPLICATIONS).map(applicationOf);
  });
  return (file) => {
    const own = extensionOf(file) === '.go' ? packages.get(posix.dirname(file)) : undefined;
    return own ? applicationsWith(own) : [];
  };
}

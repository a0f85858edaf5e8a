import type { Application } from '../../engine/dialect';
import { memoizeWeak } from '../../support/memo';
import { extensionOf } from '../catalog';
import type { ProjectSources } from '../language';
import { foldersAround, ModulePaths, specifierOf } from './imports';

/** Python has no project file that lists its sources, so an application is the files that imports tie together. */

const importLine = /^[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]+(\([^)]*|[^\n#]*)/gm;

/** `import_module(f"handlers.{kind}")` may load any module whose name begins so. */
const computedImport = /(?:import_module|__import__)\(\s*f?["']([\w.]+)/g;

const pathsOf = memoizeWeak(({ files }: Application) => new ModulePaths(files));

export function locate(from: string, importer: string, application: Application): string[] {
  const file = pathsOf(application).locate(from, importer);
  return file === undefined ? [] : [file];
}

/** A text search for what a file may import. The syntax tree decides what it does. */
function mayImport(text: string): string[] {
  return [...text.matchAll(importLine)].flatMap(([, source, list = '']) => {
    const names = list.match(/[\w.]+/g) ?? [];
    const from = source && specifierOf(source);
    return from ? [from, ...names.map((name) => `${from}.${name}`)] : names;
  });
}

const computedStartsIn = (text: string): string[] =>
  [...text.matchAll(computedImport)].map(([, start = '']) => `/${start.replaceAll('.', '/')}`);

const hasVersion = (text: string): boolean => text.includes('__version__');

export function pythonProjects(sources: ProjectSources): (file: string) => readonly Application[] {
  const files = sources.files().filter((file) => extensionOf(file) === '.py');
  const paths = new ModulePaths(files);
  const neighbours = new Map(files.map((file) => [file, new Set<string>()]));
  for (const [file, own] of neighbours) {
    const starts = sources.scan(file, computedStartsIn);
    const computed = starts.flatMap((start) => files.filter((each) => each.includes(start)));
    for (const other of [...sources.scan(file, mayImport).map((from) => paths.locate(from, file) ?? ''), ...computed])
      if (neighbours.get(other)?.add(file)) own.add(other);
  }

  // Applications often have a package with a library's name too, but theirs has no version.
  const libraryOf: Application['libraryOf'] = (file, names) =>
    foldersAround(file)
      .map((folder) => ({ name: folder.slice(folder.lastIndexOf('/') + 1), init: `${folder}/__init__.py` }))
      .find(({ name, init }) => names.has(name) && neighbours.has(init) && sources.scan(init, hasVersion))?.name;

  const applications = new Map<string, Application>();
  return (file) => {
    const known = applications.get(file);
    if (known) return [known];
    if (!neighbours.has(file)) return [];
    const members = new Set([file]);
    for (const member of members) for (const other of neighbours.get(member) ?? []) members.add(other);
    const own = [...members].sort();
    const folder = foldersAround(file).find((each) => own.every((member) => member.startsWith(`${each}/`))) ?? '';
    const application = { folder, files: own, settingsFiles: [], owns: () => true, libraryOf };
    for (const member of own) applications.set(member, application);
    return [application];
  };
}

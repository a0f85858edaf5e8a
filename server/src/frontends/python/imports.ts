import { posix } from 'node:path';
import { anyOf } from '../../engine/library/table';
import { getOrInsert } from '../../support/memo';

/** Which file an import means. Python decides that at run time, by its path, so this goes by the layout. */

const INIT = '/__init__.py';

/** Names that a module deep in a package often has too. Only a script's neighbour hides these. */
const wellKnown = anyOf(
  'abc asyncio collections concurrent contextlib dataclasses datetime email enum functools http json logging os queue random signal ' +
    'socket sys threading time types typing uuid boto3 celery django elasticsearch fastapi flask httpx pydantic redis requests sqlalchemy',
);

/** A relative import as a folder and a dotted name: `..a.b` is `../a.b`. */
export function specifierOf(written: string): string {
  const dots = written.length - written.replace(/^\.+/, '').length;
  return dots === 0 ? written : `${dots === 1 ? './' : '../'.repeat(dots - 1)}${written.slice(dots)}`;
}

export class ModulePaths {
  /** Each module's file by its path without the extension. A folder with no `__init__.py` stands for an empty one. */
  private readonly byPath = new Map<string, string>();
  private readonly byName = new Map<string, string[]>();
  private readonly files: ReadonlySet<string>;

  constructor(files: readonly string[]) {
    this.files = new Set(files);
    for (const file of files) if (!file.endsWith(INIT)) this.add(file.slice(0, -'.py'.length), file);
    for (const file of files) for (const folder of foldersAround(file)) this.add(folder, folder + INIT);
  }

  locate(from: string, importer: string): string | undefined {
    const cut = from.lastIndexOf('/') + 1;
    const names = from.slice(cut).split('.').filter(Boolean);
    if (cut > 0) return this.byPath.get(posix.join(posix.dirname(importer), `${from.slice(0, cut)}.`, ...names));

    const path = `/${names.join('/')}`;
    const isWellKnown = wellKnown.test(names[0] ?? '');
    for (const folder of [...foldersAround(importer), '']) {
      const file = this.byPath.get(folder + path);
      const isHidden = isWellKnown && (this.files.has(folder + INIT) || !this.files.has(file ?? ''));
      if (file && file !== importer && !isHidden) return file;
    }
    // Elsewhere on the path: a `src` folder, or a library that the services share.
    const namesakes = (this.byName.get(names.at(-1) ?? '') ?? []).filter(
      (each) => each.endsWith(path) && !this.files.has(each.slice(0, -path.length) + INIT),
    );
    const file = namesakes.length === 1 && !isWellKnown ? this.byPath.get(namesakes[0] ?? '') : undefined;
    return file === importer ? undefined : file;
  }

  private add(path: string, file: string): void {
    if (this.byPath.has(path)) return;
    this.byPath.set(path, file);
    getOrInsert(this.byName, posix.basename(path), () => []).push(path);
  }
}

/** Nearest first, without the root. */
export function foldersAround(file: string): string[] {
  const folders = [];
  for (let end = file.lastIndexOf('/'); end > 0; end = file.lastIndexOf('/', end - 1)) folders.push(file.slice(0, end));
  return folders;
}

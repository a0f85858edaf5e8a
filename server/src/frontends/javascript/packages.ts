import { parse } from 'jsonc-parser';
import { posix } from 'node:path';
import { groupBy } from '../../support/groups';
import { getOrInsert } from '../../support/memo';
import type { ProjectSources } from '../language';

/** Node's and TypeScript's module resolution, within the workspace. */

const extensions = ['.ts', '.js', '.mts', '.mjs', '.cts', '.cjs', '.tsx', '.jsx'];
const outputFolder = /^(?:\.\/)?(?:dist|build|lib|out)(?:\/(?:esm|cjs|src))?(?:\/|$)/;
const MAX_EXTENDS = 4;
/** Only says which files belong together; the syntax tree decides what an import means. */
const specifiers = /\b(?:from|require\(|import\()\s*['"]([^'"\n]+)/g;

const specifiersIn = (text: string): string[] => Array.from(text.matchAll(specifiers), ([, name = '']) => name);

const isScript = (file: string): boolean =>
  extensions.includes(posix.extname(file).toLowerCase()) && !/\.(?:d|min|bundle)\.\w+$/.test(file);

type Json = Readonly<Record<string, unknown>>;
const objectIn = (value: unknown): Json => (typeof value === 'object' && value !== null ? (value as Json) : {});
const textIn = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);

/** A pattern with at most one `*`, and the paths that it stands for. */
type Alias = readonly [pattern: string, targets: readonly string[]];

function expand([pattern, targets]: Alias, specifier: string): string[] {
  const [head = '', tail] = pattern.split('*');
  const fits = tail === undefined ? specifier === head : specifier.startsWith(head) && specifier.endsWith(tail);
  const middle = specifier.slice(head.length, specifier.length - (tail?.length ?? 0));
  return fits ? targets.map((target) => target.split('*').join(middle)) : [];
}

/** A target is a path, a list of paths, or paths by condition, such as `import` and `require`. */
const pathsIn = (target: unknown): string[] =>
  typeof target === 'string' ? [target] : Object.values(objectIn(target)).flatMap(pathsIn);

const aliasesIn = (table: unknown, base: string): Alias[] =>
  Object.entries(objectIn(table)).map(([pattern, targets]) => [
    pattern,
    pathsIn(targets).map((target) => posix.join(base, target)),
  ]);

export class Packages {
  private readonly files: ReadonlySet<string>;
  private readonly manifestsByName: ReadonlyMap<string, readonly string[]>;
  private readonly aliases = new Map<string, readonly Alias[]>();
  private readonly resolved = new Map<string, readonly string[]>();
  private readonly imports = new Map<string, readonly string[]>();
  private readonly libraries = new Map<string, Set<string>>();
  private readonly scripts = new Map<string, string | undefined>();
  private readonly packageEntries = new Map<string, string | undefined>();
  private readonly folders = new Map<string, string>();

  constructor(private readonly sources: ProjectSources) {
    this.files = new Set(sources.files());
    const manifests = sources.files().filter((file) => file.endsWith('/package.json'));
    this.manifestsByName = groupBy(manifests, (manifest) => textIn(this.read(manifest).name) ?? '');
  }

  /** The folder of the nearest `package.json`; empty where there is none. */
  packageOf(path: string): string {
    const folder = posix.dirname(path);
    return getOrInsert(this.folders, folder, () => {
      if (this.files.has(`${folder}/package.json`)) return folder;
      return folder === path ? '' : this.packageOf(folder);
    });
  }

  /** The one file that an import means, or none. */
  resolve(specifier: string, importer: string): readonly string[] {
    const folder = posix.dirname(importer);
    return getOrInsert(this.resolved, `${folder} ${specifier}`, () => this.search(specifier, folder));
  }

  /** The files that a package's entry leads to. */
  sourcesOf(name: string): ReadonlySet<string> {
    return getOrInsert(this.libraries, name, () => {
      const files = new Set(this.inPackages(name).flatMap((path) => this.scriptAt(path) ?? []));
      for (const file of files) for (const each of this.importedBy(file)) files.add(each);
      return files;
    });
  }

  importedBy(file: string): readonly string[] {
    const scan = () => this.sources.scan(file, specifiersIn).flatMap((name) => this.resolve(name, file));
    return getOrInsert(this.imports, file, scan);
  }

  isSource(file: string): boolean {
    return this.files.has(file) && isScript(file);
  }

  private search(specifier: string, folder: string): string[] {
    const script = specifier.startsWith('.')
      ? this.scriptAt(posix.join(folder, specifier))
      : (this.firstScriptAt(this.aliasesAt(folder).flatMap((alias) => expand(alias, specifier))) ??
        getOrInsert(this.packageEntries, specifier, () => this.firstScriptAt(this.inPackages(specifier))));
    return script === undefined ? [] : [script];
  }

  private firstScriptAt(paths: readonly string[]): string | undefined {
    return paths.map((path) => this.scriptAt(path)).find(Boolean);
  }

  private scriptAt(path: string): string | undefined {
    return getOrInsert(this.scripts, path, () => this.findScriptAt(path));
  }

  private read(file: string): Json {
    return objectIn(this.files.has(file) ? parse(this.sources.read(file) ?? '') : undefined);
  }

  /** An import of `x.js` may mean `x.ts`, and one of a folder means its package's entry or its index. */
  private findScriptAt(path: string): string | undefined {
    const main = textIn(this.read(posix.join(path, 'package.json')).main) ?? 'index';
    const stems = [path, posix.join(path, main), posix.join(path, 'index')].map((stem) =>
      stem.replace(/\.[cm]?jsx?$/, ''),
    );
    const candidates = [path, ...stems.flatMap((stem) => extensions.map((extension) => stem + extension))];
    return candidates.find((file) => this.isSource(file));
  }

  /** A package of the workspace is read from its sources, not from what its build would leave. */
  private inPackages(specifier: string): string[] {
    const parts = specifier.split('/');
    const name = parts.splice(0, specifier.startsWith('@') ? 2 : 1).join('/');
    const [manifest, ...namesakes] = this.manifestsByName.get(name) ?? [];
    if (manifest === undefined || namesakes.length > 0) return [];
    const { exports, main, module, source } = this.read(manifest);
    const subpath = ['.', ...parts].join('/');
    const hasSubpaths = Object.keys(objectIn(exports)).some((key) => key.startsWith('.'));
    const exported = aliasesIn(hasSubpaths ? exports : { '.': exports }, '').flatMap((alias) => expand(alias, subpath));
    const entries = parts.length > 0 ? [subpath] : [...pathsIn([source, main, module]), 'index'];
    return [...exported, ...entries].flatMap((entry) => {
      const inner = entry.replace(outputFolder, '');
      return [`src/${inner}`, entry, inner].map((path) => posix.join(posix.dirname(manifest), path));
    });
  }

  private aliasesOfConfig(file: string, depth = 0): Alias[] {
    const config = this.read(file);
    const [folder, options, parent] = [posix.dirname(file), objectIn(config.compilerOptions), textIn(config.extends)];
    const base = posix.join(folder, textIn(options.baseUrl) ?? '.');
    const inherited = parent && depth < MAX_EXTENDS ? posix.join(folder, parent.replace(/(?:\.json)?$/, '.json')) : '';
    return [
      ...aliasesIn(options.paths, base),
      ...aliasesIn(options.baseUrl === undefined ? {} : { '*': '*' }, base),
      ...(inherited ? this.aliasesOfConfig(inherited, depth + 1) : []),
    ];
  }

  private aliasesAt(folder: string): readonly Alias[] {
    const parent = posix.dirname(folder);
    return getOrInsert(this.aliases, folder, () => [
      ...['tsconfig', 'jsconfig'].flatMap((name) => this.aliasesOfConfig(`${folder}/${name}.json`)),
      ...aliasesIn(this.read(`${folder}/package.json`).imports, folder),
      ...(parent === folder ? [] : this.aliasesAt(parent)),
    ]);
  }
}

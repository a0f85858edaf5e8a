import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { getOrInsert } from '../../support/memo';
import { patternOf } from '../../support/patterns';
import { elementsAt, rootOfXml, textInXml } from '../../support/xml';

/** What Maven and Gradle files say of modules and versions. */

export const isBuildFile = (file: string): boolean => /\/(?:pom\.xml|build\.gradle(?:\.kts)?)$/.test(file);
export const holdsVersions = (file: string): boolean =>
  isBuildFile(file) || /\/(?:gradle\.properties|libs\.versions\.toml)$/.test(file);

const withoutComments = (text: string) => text.replace(/<!--[^]*?-->|^\s*(?:\/\/|#).*/gm, '');

export interface Needs {
  readonly needs: readonly string[];
  /** The modules that its tests see, where those are more. */
  readonly testNeeds?: readonly string[];
}

export interface BuildFile extends Needs {
  /** The name by which other modules ask for this one. */
  readonly name: string;
  /** The folders of sources and resources that it names in place of the usual ones. */
  readonly folders: readonly string[];
  /** The other modules that it configures. */
  readonly modules?: readonly (Needs & { readonly folder: string })[];
}

const beside = (file: string, path: string): string =>
  posix
    .join(posix.dirname(file), path.replace(/^\$\{?(?:(?:project\.)?basedir|projectDir)\}?\//, ''), '.')
    .replace(/\/$/, '');

const projectsNeededIn = (text: string): string[] =>
  Array.from(
    text.matchAll(/\bproject\s*\(\s*(?:path\s*[:=]\s*)?["']([^"']+)["'][^)]*\)(?!\s*\{)/g),
    ([, path = '']) => path.split(':').at(-1) ?? '',
  );

/** `testImplementation project(':broker')` puts nothing into what ships. */
const testDependency = /^[ \t]*(?:test|\w+Test)(?:Fixtures)?(?:Implementation|Api|Compile|Runtime)(?:Only)?\b.*/gm;

const needsIn = (text: string): Needs => ({
  needs: projectsNeededIn(text.replace(testDependency, '')),
  testNeeds: projectsNeededIn(text),
});

/** The text from `start` to the brace that closes the block. */
function blockAt(text: string, start: number): string {
  let end = start;
  for (let depth = 1; end < text.length && depth > 0; end++)
    depth += Number(text[end] === '{') - Number(text[end] === '}');
  return text.slice(start, end);
}

/** `project(':worker') { dependencies { … } }` describes a module that need not have a build file of its own. */
const modulesIn = (file: string, text: string) =>
  Array.from(
    text.matchAll(/^[ \t]*project\s*\(\s*["']:?([^"']+)["']\s*\)\s*\{/gm),
    ({ 0: head, 1: path = '', index }) => ({
      folder: beside(file, path.replaceAll(':', '/')),
      block: head + blockAt(text, index + head.length),
    }),
  );

function readGradle(file: string, written: string): BuildFile {
  const text = withoutComments(written);
  const folders = text.matchAll(/\bsrcDirs?\b[\s(=+[]*(?:listOf\()?["'](\.\.\/[^"']+)/g);
  const modules = modulesIn(file, text);
  return {
    name: posix.basename(posix.dirname(file)),
    ...needsIn(modules.reduce((own, { block }) => own.replace(block, ''), text)),
    modules: modules.map(({ folder, block }) => ({ folder, ...needsIn(block) })),
    folders: Array.from(folders, ([, path = '']) => beside(file, path)),
  };
}

function readPom(file: string, text: string): BuildFile {
  const root = rootOfXml(text);
  const group = textInXml(root, 'groupId') ?? textInXml(root, 'parent', 'groupId');
  const nameOf = (element: typeof root) =>
    `${textInXml(element, 'groupId')?.replace(/^\$\{.*/, group ?? '') ?? group}:${textInXml(element, 'artifactId')}`;
  const folders = [
    ...elementsAt(root, 'build', 'sourceDirectory'),
    ...elementsAt(root, 'build', 'resources', 'resource', 'directory'),
  ];
  return {
    name: nameOf(root),
    needs: elementsAt(root, 'dependencies', 'dependency').map(nameOf),
    folders: folders.map((folder) => beside(file, folder.text.trim())),
  };
}

export const readBuildFile = (file: string, text: string): BuildFile =>
  (file.endsWith('.xml') ? readPom : readGradle)(file, text);

export type Version = readonly number[];

export function isBefore(version: Version | undefined, ...limit: number[]): boolean {
  const differing = limit.findIndex((part, index) => part !== (version?.[index] ?? 0));
  return version !== undefined && differing >= 0 && (version[differing] ?? 0) < (limit[differing] ?? 0);
}

/** The versions that a module's build files state, its own file first. */
export class Versions {
  private static last?: Versions;
  private readonly text: string;
  private readonly matches = new Map<string, RegExpExecArray | null>();

  private constructor(private readonly texts: readonly string[]) {
    this.text = texts.map(withoutComments).join('\n');
  }

  /** Build files may be long, and stay the same from one keystroke to the next. */
  static in(texts: readonly string[]): Versions {
    const { last } = Versions;
    return last && isDeepStrictEqual(last.texts, texts) ? last : (Versions.last = new Versions(texts));
  }

  /** Of the first of these artifacts or Gradle plugins that has one. */
  of(...names: string[]): Version | undefined {
    const written = names.flatMap((name) => [
      `<artifactId>\\s*${name}\\s*</artifactId>\\s*(?:<(?:scope|type)>[^<]*</\\w+>\\s*)*<version>\\s*([^<\\s]+)`,
      `:${name}:([^"'@:\\s]+)`,
      `["':]${name}["']\\)?\\s*,?\\s*version(?:\\.ref)?\\s*[:=(]?\\s*["']?([^"'\\s)]+)`,
    ]);
    return written.map((pattern) => this.parse(this.find(pattern)?.[1])).find(Boolean);
  }

  /** The version in a Maven property, a Gradle variable or a catalog entry. */
  inVariable(name: string): Version | undefined {
    const quoted = patternOf(name);
    const definition = `<${quoted}>\\s*(\\d[^<\\s]*)|(?<![\\w.-])(?:ext\\.)?${quoted}["'\\]]*\\s*[=:,]\\s*["']?(\\d[\\w.-]*)`;
    const [, inMaven, inGradle] = this.find(definition) ?? [];
    return this.parse(inMaven ?? inGradle);
  }

  mentions(pattern: RegExp): boolean {
    return pattern.test(this.text);
  }

  private find(pattern: string): RegExpExecArray | null {
    return getOrInsert(this.matches, pattern, () => new RegExp(pattern).exec(this.text));
  }

  private parse(written: string | undefined): Version | undefined {
    if (written === undefined) return undefined;
    const [numbers] = /^\d+(?:\.\d+)+/.exec(written) ?? [];
    if (!numbers) return /^\d/.test(written) ? undefined : this.inVariable(written.replace(/[${}]/g, ''));
    const [major = 0, ...rest] = numbers.split('.').map(Number);
    // Confluent's builds are numbered four ahead of Apache's from 7.0, and otherwise before that.
    if (/-c(?:cs|e)$/.test(written)) return major >= 7 ? [major - 4, rest[0] ?? 0, 1] : [2, 0];
    return [major, ...rest];
  }
}

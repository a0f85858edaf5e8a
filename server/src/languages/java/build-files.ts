import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { kept } from '../../support/memo';
import { patternOf } from '../../support/patterns';

/** What Maven and Gradle files say of modules and versions. */

export const isBuildFile = (file: string): boolean => /\/(?:pom\.xml|build\.gradle(?:\.kts)?)$/.test(file);
export const holdsVersions = (file: string): boolean =>
  isBuildFile(file) || /\/(?:gradle\.properties|libs\.versions\.toml)$/.test(file);

const withoutComments = (text: string) => text.replace(/<!--[^]*?-->|^\s*(?:\/\/|#).*/gm, '');
const elementIn = (xml: string, name: string) => new RegExp(`<${name}>\\s*([^<\\s]+)`).exec(xml)?.[1];

/** The name by which other modules ask for this one, and the names that it asks for. */
export function readBuildFile(file: string, written: string): { name: string; needs: string[] } {
  const text = withoutComments(written);
  const folder = posix.basename(posix.dirname(file));
  if (!file.endsWith('.xml')) {
    const paths = text.matchAll(/\bproject\s*\(\s*(?:path\s*[:=]\s*)?["']([^"']+)["'][^)]*\)(?!\s*\{)/g);
    return { name: folder, needs: Array.from(paths, ([, path = '']) => path.split(':').at(-1) ?? '') };
  }
  const own = text.replace(/<(parent|dependencyManagement|build|profiles)>[^]*?<\/\1>/g, '');
  const [dependencies = ''] = /<dependencies>[^]*<\/dependencies>/.exec(own) ?? [];
  const head = own.replace(dependencies, '');
  const group = elementIn(head, 'groupId') ?? elementIn(text, 'groupId');
  const nameIn = (xml: string) =>
    `${elementIn(xml, 'groupId')?.replace(/^\$\{.*/, group ?? '') ?? group}:${elementIn(xml, 'artifactId')}`;
  return {
    name: nameIn(head),
    needs: dependencies
      .replace(/<exclusions>[^]*?<\/exclusions>/g, '')
      .split('<dependency>')
      .slice(1)
      .map(nameIn),
  };
}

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
    return kept(this.matches, pattern, () => new RegExp(pattern).exec(this.text));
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

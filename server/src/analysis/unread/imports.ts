import { isKafkaLibrary } from '../../kafka/clients/packages';
import type { Span } from '../../report/span';

/** Text searches for the Kafka libraries that a file names. They serve where there is no syntax tree, or none is worth making. */

export interface Mention {
  readonly name: string;
  readonly at: Span;
}

/** In each pattern, the first group is a library's name. */
function mentionsIn(file: string, text: string, patterns: readonly RegExp[]): Mention[] {
  return patterns
    .flatMap((pattern) => [...text.matchAll(pattern)])
    .flatMap(({ index, 0: match, 1: name = '' }) => {
      const start = index + match.lastIndexOf(name);
      return isKafkaLibrary(name) ? { name, at: { file, start, end: start + name.length } } : [];
    })
    .sort((a, b) => a.at.start - b.at.start);
}

const imports = [
  // A notebook has each line in quotes.
  /(?:^[ \t]*|")(?:(?:global |@)?using|import|use|open|alias|Imports)[ \t]+(?:static[ \t]+|\w+ ?= ?)?([\w.:\\]*[\w])(?=[ \t]*(?:[;.:{\\"]|as\b|$))/gm,
  /(?:^[ \t]*|")from[ \t]+([\w.]+)[ \t]+import\b/gm,
  /\b(?:from|import|require|include)[ \t(]+(?:\w+ )?['"<]([^'">\s]+)['">]/g,
  // One line of Go's import block.
  /^\t(?:[\w.]+ )?"(\w+\.\w+\/[^"\s]+)"\r?$/gm,
];

/** Where libraries are used without an import. */
const qualifiedNames = [
  /\b(Karafka|Racecar|[Rr]d[Kk]afka|KafkaEx|BroadwayKafka|brod|Kafka(?=\.new\b))(?:::|[.:\\])\w/g,
  /\.format\(\\?["'](kafka)/g,
  /[[(]([\w.]*kafka\.[\w.]+)[\s\])]/g,
];

export const importsIn = (file: string, text: string): Mention[] => mentionsIn(file, text, imports);

export const usesInOtherLanguage = (file: string, text: string): Mention[] =>
  mentionsIn(file, text, [...imports, ...qualifiedNames]);

/** What a manifest lists without shipping it, or only to fix its version. */
const notShipped =
  /<!--[^]*?-->|<(dependencyManagement|exclusions|build|profiles)>[^]*?<\/\1>|<dependency>(?:(?!<\/dependency>)[^])*<scope>test<|"(?:devDependencies|scripts|require-dev)"\s*:\s*\{[^}]*\}|^.*(?:\/\/ indirect|\btest[A-Z]\w*|% Test|\bexclude\b).*|^\s*(?:#|\/\/).*/gm;

const dependencies: readonly (readonly [manifest: RegExp, ...patterns: RegExp[]])[] = [
  [/proj$/i, /<PackageReference\s[^>]*?Include\s*=\s*["']([^"']+)/g],
  [/\.xml$/, /<dependency>(?:(?!<\/dependency>)[^])*?<artifactId>\s*([^<\s]+)/g],
  [/\.gradle/, /["'][\w.-]+:([\w.-]+)/g, /\b(libs\.[\w.]+)/g],
  [/\.sbt$/, /%\s*"([\w.-]+)"/g],
  [/\.json$/, /"([^"\s]+)"\s*:\s*"(?:[\^~><=*\d]|latest)/g],
  [/go\.mod$/, /^(?:require)?\s+(\S+)\s+v\d/gm],
  [/Gemfile$|\.exs$/, /(?:\bgem\s+["']|\{:)([\w-]+)/g],
  [/\.txt$/, /^([\w.-]+)/gm],
  [/./, /^([\w.-]+)\s*=\s*(?:\{|"[\^~><=*\d])/gm, /(?:^\s*|[[,]\s*)["']([\w.-]+)(?=["'[<>=~ ])/gm],
];

export function dependenciesIn(manifest: string, text: string): Mention[] {
  const [, ...patterns] = dependencies.find(([name]) => name.test(manifest)) ?? [];
  return mentionsIn(
    manifest,
    text.replace(notShipped, (part) => ' '.repeat(part.length)),
    patterns,
  );
}

/** For each language's `newerSyntax`: what its grammar lacks, and the analysis can do without. */

const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join('|'), 'gm');

export const newerJava = anyOf(
  // Object @Nullable ... rest
  /@[\w.]+(?:\([^()]*\))?(?=\s*(?:@[\w.]+\s*)*\.\.\.)/,
  // import module java.base;
  /^import\s+module\s+[\w.]+\s*;/,
  // case Shape.Circle(var radius)
  /(?<=\b(?:instanceof|case) )(?:\w+\.)+(?=[A-Z]\w*\()/,
);

export const newerJavascript = anyOf(
  // for (await using row of rows)
  /(?<=\bfor ?(?:await ?)?\( ?)(?:await )?using(?= (?!of )[\w$])/,
  // import defer * as big from 'big'; export type * from './types'
  /(?<=\b(?:import|export) )(?:defer|type)(?= ?\*)/,
  // export * from './data.json' with { type: 'json' }
  /(?<=['"] )with ?\{[^}]*\}/,
  // interface Box<in out T>
  /(?<=<|, )(?:in out|in|out)(?= [A-Z])/,
  // let all: import('./order').Order[]
  /\bimport\(['"][^'"]*['"]\)\.(?=[A-Z])/,
);

// def first[T = int](items)
export const newerPython = /(?<=(?:\[|, )\*{0,2}[A-Z]\w{0,30}) ?= ?[\w.]+(?=[,\]])/g;

// new(limit()), which gives a pointer to a value
export const newerGo = /\bnew(?=\()/g;

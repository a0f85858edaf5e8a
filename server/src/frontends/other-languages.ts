import { extensionOf, isProjectFile, sourceKindOf } from './catalog';

/** Files that Oncewise cannot analyse, and only searches for a Kafka library so that it can say so. */

const extensionsByLanguage = {
  Scala: '.scala .sc',
  Groovy: '.groovy',
  Clojure: '.clj .cljc',
  Rust: '.rs',
  Ruby: '.rb',
  PHP: '.php',
  Elixir: '.ex',
  Erlang: '.erl',
  'F#': '.fs .fsx',
  'Visual Basic': '.vb',
  'C# scripts': '.csx',
  'Razor components': '.razor',
  C: '.c',
  'C++': '.cc .cpp .cxx .hpp',
  Swift: '.swift',
  Dart: '.dart',
  Lua: '.lua',
  Haskell: '.hs',
  notebooks: '.ipynb',
};

const languagesByExtension = new Map(
  Object.entries(extensionsByLanguage).flatMap(([name, list]) => list.split(' ').map((extension) => [extension, name])),
);

export const otherLanguageOf = (file: string): string | undefined =>
  sourceKindOf(file) ? undefined : languagesByExtension.get(extensionOf(file));

/** Files that list the packages which a service depends on, in any language. */
export const isManifest = (file: string): boolean =>
  /(?:\.(?:cs|fs|vb)proj|\/(?:pom\.xml|build\.(?:gradle(?:\.kts)?|sbt)|package\.json|go\.mod|pyproject\.toml|requirements\.txt|Pipfile|setup\.py|Cargo\.toml|Gemfile|composer\.json|mix\.exs))$/i.test(
    file,
  );

export const isOnlySearched = (file: string): boolean =>
  otherLanguageOf(file) !== undefined || (isManifest(file) && !isProjectFile(file));

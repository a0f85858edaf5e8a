import { sourceKindOf } from '../frontends/catalog';
import { lessonLanguageOf, type LessonLanguage } from '../lesson/editions';
import { groupBy } from '../support/groups';
import { namesIn } from '../workspace/disk';
import { childOf } from '../workspace/paths';

/** For projects whose code lies deeper than a glance reaches. */
const buildFiles: readonly (readonly [RegExp, LessonLanguage])[] = [
  [/\.(?:csproj|slnx?)$/, 'csharp'],
  [/^(?:pom\.xml|build\.gradle(?:\.kts)?)$/, 'java'],
  [/^pyproject\.toml$/, 'python'],
  [/^go\.mod$/, 'go'],
  [/^tsconfig\.json$/, 'typescript'],
];

const MAX_FOLDERS = 50;

/** The commonest language in a folder and in those just below it. */
export function languageIn(folder: string): LessonLanguage | undefined {
  const top = namesIn(folder).filter((name) => !name.startsWith('.') && name !== 'node_modules');
  const names = [...top, ...top.slice(0, MAX_FOLDERS).flatMap((name) => namesIn(childOf(folder, name)))];
  const languages = names.flatMap(
    (name) => buildFiles.find(([pattern]) => pattern.test(name))?.[1] ?? lessonLanguageOf(sourceKindOf(name)?.id) ?? [],
  );
  return [...groupBy(languages, (language) => language).values()].sort((a, b) => b.length - a.length)[0]?.[0];
}

import type { Language } from '../../frontends/language';
import { withLineFeeds } from '../../frontends/line-feeds';
import type { Application } from '../../engine/dialect';
import { getOrInsert } from '../../support/memo';
import type { Sources } from '../../workspace/sources';

interface Layout {
  readonly files: readonly string[];
  readonly texts: ReadonlyMap<string, string | undefined>;
  readonly applicationsWith: (file: string) => readonly Application[];
}

/** Which applications a file is part of. The answer is kept until files come or go, or a build file changes. */
export class Layouts {
  private readonly known = new Map<Language, Layout>();

  constructor(private readonly sources: Sources) {}

  of(language: Language): Layout['applicationsWith'] {
    const { sources } = this;
    const [known, files] = [this.known.get(language), sources.files()];
    if (known?.files === files && [...known.texts].every(([file, text]) => sources.read(file) === text))
      return known.applicationsWith;
    const texts = new Map<string, string | undefined>();
    const read = (file: string) => {
      const saved = getOrInsert(texts, file, () => sources.read(file));
      return saved && withLineFeeds(saved);
    };
    const applicationsWith = language.projects({ files: () => files, read });
    this.known.set(language, { files, texts, applicationsWith });
    return applicationsWith;
  }
}

/** The lesson is written once, with C# in the text and the other languages folded. An edition is for one reader. */

/** As written on a code fence. */
export const lessonLanguages = {
  csharp: 'C#',
  java: 'Java',
  python: 'Python',
  go: 'Go',
  typescript: 'TypeScript',
} as const;

export type LessonLanguage = keyof typeof lessonLanguages;

export const isLessonLanguage = (name: unknown): name is LessonLanguage =>
  typeof name === 'string' && Object.hasOwn(lessonLanguages, name);

const nearestTo: Readonly<Record<string, LessonLanguage | undefined>> = {
  javascript: 'typescript',
  javascriptreact: 'typescript',
  typescriptreact: 'typescript',
  kotlin: 'java',
};

/** For an editor's language id. */
export const lessonLanguageOf = (id: string | undefined): LessonLanguage | undefined =>
  isLessonLanguage(id) ? id : nearestTo[id ?? ''];

const fold = /^<details><summary>(In [^<:]+): wrong, then right<\/summary>\n\n(```(\w+)[^]*?)\n<\/details>\n+/gm;
const fence = /^```(\w+)(.*)\n[^]*?^```\n/gm;

/** A fence's marks are for the tests. A reader gets a label. */
const labelled = (markdown: string): string =>
  markdown.replace(fence, (block, language: string, marks: string) => {
    const label = marks.includes(' wrong=') ? '✕ **Wrong**' : marks.includes(' right=') ? '✓ **Right**' : '';
    const plain = block.replace(/^(```\w+).*/, '$1');
    return label
      ? `${label}${isLessonLanguage(language) ? `, in ${lessonLanguages[language]}` : ''}:\n\n${plain}`
      : plain;
  });

function sectionFor(section: string, language: LessonLanguage): string {
  const own = [...section.matchAll(fold)].find((found) => found[3] === language);
  if (!own) return section;
  const [whole, title = '', examples = ''] = own;
  const rest = section.replace(whole, '');
  const start = rest.search(/^(?:```|<details>)/m);
  // The text between the other examples still holds, so it stays. They fold away, unless they are the same code.
  const foldedAway = (start < 0 ? '' : rest.slice(start)).replace(
    new RegExp(`${fold.source}|${fence.source}`, 'gm'),
    (block) => {
      const written = /^```(\w+)/.exec(block)?.[1];
      if (!isLessonLanguage(written)) return block;
      if (written === language) return examples.includes(block.split('\n').slice(1, -2).join('\n')) ? '' : block;
      const kind = /^.* wrong=/.test(block) ? 'wrong' : 'right';
      return `<details><summary>In ${lessonLanguages[written]}: ${kind}</summary>\n\n${block}\n</details>\n`;
    },
  );
  const hasNotes = foldedAway.includes('```csharp') && unfolded(foldedAway).trim() !== '';
  const client = title.includes(', ') ? `${title}:\n\n` : '';
  return `${start < 0 ? rest : rest.slice(0, start)}${client}${examples}\n${hasNotes ? 'The notes that follow were written for the C# examples.\n\n' : ''}${foldedAway}`;
}

/** A page with its examples labelled, and with those in the reader's language first and unfolded. */
export const editionOf = (page: string, language: LessonLanguage): string =>
  labelled(
    page
      .replaceAll('\r\n', '\n')
      .split(/^(?=## )/m)
      .map((section) => sectionFor(section, language))
      .join(''),
  ).replace(/\n{3,}/g, '\n\n');

/** For a terminal, which cannot fold: without other languages' examples, and with the answers shown. */
export const unfolded = (markdown: string): string =>
  markdown
    .replace(/^<details><summary>In [^]*?<\/details>\n*/gm, '')
    .replace(/<\/?(details|summary)>/g, '')
    .replace(/\n{3,}/g, '\n\n');

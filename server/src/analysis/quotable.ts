import { profiles } from '../kafka/clients/profiles';
import { languageOf } from '../frontends/languages';
import { literalsIn } from '../frontends/literals';
import { ParsedFiles } from '../frontends/parsed-files';
import type { Fix } from '../report/finding';
import type { Span } from '../report/span';
import { getOrInsert, once } from '../support/memo';
import type { Sources } from '../workspace/sources';
import type { Analysis } from './results';

/**
 * Source as a report may show it. Nothing tells a secret from another text, so every string literal is masked, but for
 * those known to be a topic, a group, or a delivery setting's key or value.
 */

const settings = once(() => profiles.flatMap((profile) => profile.settings));
const settingKeys = once(() => new Set(settings().flatMap(({ key, aliases = [] }) => [key, ...aliases])));
const settingValues = once(
  () => new Set(['true', 'false', ...settings().flatMap(({ spellings = {} }) => Object.keys(spellings))]),
);

export class Quotable {
  private readonly names: ReadonlySet<string | null | undefined>;
  private readonly hidden = new Map<string, Span[]>();

  private constructor(
    { verdicts, summaries }: Analysis,
    private readonly parsed: ParsedFiles,
    private readonly texts: Pick<Sources, 'read'>,
  ) {
    const sends = summaries.flatMap(({ producers }) => producers.flatMap((producer) => producer.sends));
    this.names = new Set([
      ...verdicts.flatMap(({ topics, group }) => [...topics, group]),
      ...sends.map(({ topic }) => topic),
    ]);
  }

  static async of(
    analysis: Analysis,
    texts: Pick<Sources, 'read'>,
    locateWasm: (path: string) => string,
  ): Promise<Quotable> {
    const places = [...analysis.findings, ...analysis.verdicts].map(({ at }) => at);
    const files = places.map(({ file }) => file);
    const parsed = new ParsedFiles({ files: () => files, read: (file) => texts.read(file) }, locateWasm);
    for (const language of new Set(files.flatMap((file) => languageOf(file) ?? [])))
      await parsed.loadGrammars(language);
    return new Quotable(analysis, parsed, texts);
  }

  /** Every character keeps its place, so that a marker still fits under it. */
  read(file: string): string {
    const text = this.texts.read(file) ?? '';
    let [shown, from] = ['', 0];
    for (const { start, end } of this.hiddenIn(file)) {
      shown += text.slice(from, start) + text.slice(start, end).replace(/[^\r\n]/g, '*');
      from = end;
    }
    return shown + text.slice(from);
  }

  /** Whether a fix would write out a masked literal of `origin`, or of a file that it edits. */
  isCopiedBy({ edits }: Fix, origin: string): boolean {
    const squeezed = (text: string) => text.replace(/\s+/g, '');
    const written = squeezed(edits.map(({ newText }) => newText).join());
    return [...new Set([origin, ...edits.map(({ file }) => file)])].some((file) => {
      const text = this.texts.read(file) ?? '';
      // With its quotes, so that a short literal is not found in a longer name.
      return this.hiddenIn(file).some(({ start, end }) =>
        written.includes(squeezed(text.slice(Math.max(0, start - 1), end + 1))),
      );
    });
  }

  private hiddenIn(file: string): Span[] {
    return getOrInsert(this.hidden, file, () => {
      if (!languageOf(file)) return [];
      const [syntax, text] = [this.parsed.syntax(file), this.texts.read(file) ?? ''];
      if (!syntax) return [{ file, start: 0, end: text.length }];
      const literals = literalsIn(syntax);
      const textOf = (at: Span | undefined) => (at ? text.slice(at.start, at.end) : '');
      // As in `"max.poll.records": "50"` or `put("retries", "3")`.
      const isNumberOfSetting = (at: Span, key: Span | undefined) =>
        /^-?\d+$/.test(textOf(at)) && settingKeys().has(textOf(key)) && /^\W*$/.test(text.slice(key?.end, at.start));
      return literals.filter((at, index) => {
        const own = textOf(at);
        const isKnown = this.names.has(own) || settingKeys().has(own) || settingValues().has(own.toLowerCase());
        return own !== '' && !isKnown && !isNumberOfSetting(at, literals[index - 1]);
      });
    });
  }
}

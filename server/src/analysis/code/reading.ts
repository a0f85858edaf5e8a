import { isDeepStrictEqual } from 'node:util';
import { languageOf } from '../../frontends/languages';
import type { ParsedFiles } from '../../frontends/parsed-files';
import type { Modules, Outline } from '../../engine/dialect';
import type { Printer } from '../../report/intent';
import type { Module } from '../../ir/ir';
import type { DirectiveComment } from '../../report/directive';
import type { Span } from '../../report/span';
import { getOrInsert } from '../../support/memo';

/** The files as one analysis reads them. Afterwards it says whether an edit could have changed the result. */
export class Reading implements Modules {
  /** The text of each of `files`. */
  private readonly searched: string[];
  /** The text of the files that were parsed or quoted, so that any edit counts. */
  private readonly studied = new Map<string, string>();
  private readonly words = new Set<string>();
  private readonly tests = new Set<(text: string) => boolean>();
  private readonly changed = new Set<string>();
  private checkedIn: number;

  /** `files` are those that it may search. */
  constructor(
    private readonly parsed: ParsedFiles,
    private readonly files: readonly string[],
  ) {
    this.searched = files.map((file) => parsed.text(file));
    this.checkedIn = parsed.refreshes;
  }

  /** The files whose edits could have changed the result. Undoing one does not bring back the tree that was read. */
  edited(): string[] {
    if (this.checkedIn !== this.parsed.refreshes) this.noteEdits();
    this.checkedIn = this.parsed.refreshes;
    return [...this.changed];
  }

  /** The files that it has read beside those that it may search. One that does not exist has no text. */
  others(): string[] {
    const own = new Set(this.files);
    return [...this.studied].flatMap(([file, text]) => (own.has(file) || text === '' ? [] : file));
  }

  text(file: string): string {
    return getOrInsert(this.studied, file, this.textNow);
  }

  /** Takes note of a place that the result may point to. */
  citing<Fact extends { readonly at?: Span }>(fact: Fact | undefined): Fact | undefined {
    if (fact?.at) this.text(fact.at.file);
    return fact;
  }

  has(file: string, word: string): boolean {
    this.words.add(word);
    return this.parsed.has(file, word);
  }

  passes(file: string, test: (text: string) => boolean): boolean {
    this.tests.add(test);
    return this.parsed.passes(file, test);
  }

  outline(file: string): Outline {
    return this.parsed.outline(file);
  }

  module(file: string): Module | undefined {
    this.text(file);
    return this.parsed.module(file);
  }

  readonly directives = (file: string): DirectiveComment[] => {
    this.text(file);
    return this.parsed.directives(file);
  };

  readonly isComment = (at: Span): boolean => {
    this.text(at.file);
    return this.parsed.isComment(at);
  };

  readonly print: Printer = (intents) => {
    for (const { at } of intents) this.text(at.file);
    return this.parsed.print(intents);
  };

  private readonly textNow = (file: string): string => this.parsed.text(file);

  private noteEdits(): void {
    for (const [file, text] of this.studied) if (this.parsed.text(file) !== text) this.changed.add(file);
    this.files.forEach((file, place) => {
      const [before = '', after] = [this.searched[place], this.parsed.text(file)];
      if (before !== after && !this.changed.has(file) && !this.searchesAgree(file, before)) this.changed.add(file);
      this.searched[place] = after;
    });
  }

  private searchesAgree(file: string, before: string): boolean {
    return (
      [...this.words].every((word) => before.includes(word) === this.parsed.has(file, word)) &&
      [...this.tests].every((test) => test(before) === this.parsed.passes(file, test)) &&
      isDeepStrictEqual(languageOf(file)?.outline(before), this.parsed.outline(file))
    );
  }
}

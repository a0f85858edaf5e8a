import type { ParsedFiles } from '../languages/parsed-files';
import type { Modules, Outline } from '../program/dialect';
import type { Printer } from '../program/intent';
import type { Module } from '../program/ir';
import type { DirectiveComment } from '../report/directive';
import type { Span } from '../report/span';
import { kept } from '../support/memo';

/** What an analysis has learnt from one file. */
interface Notes {
  text: string;
  /** It was parsed or quoted, so that any edit counts. Other files were only searched. */
  isStudied: boolean;
  outline?: Outline;
}

/** The files as one analysis reads them. Afterwards it says whether an edit could have changed the result. */
export class Reading implements Modules {
  private readonly notes = new Map<string, Notes>();
  private readonly changed = new Set<string>();
  private readonly words = new Set<string>();
  private readonly tests = new Set<(text: string) => boolean>();

  constructor(private readonly parsed: ParsedFiles) {}

  /** The files whose edits could have changed the result. Undoing one does not bring back the tree that was read. */
  edited(): string[] {
    for (const [file, notes] of this.notes) {
      const text = this.parsed.text(file);
      if (text !== notes.text && (notes.isStudied || !this.searchesAgree(file, notes, text))) this.changed.add(file);
      notes.text = text;
    }
    return [...this.changed];
  }

  text(file: string): string {
    return this.study(file).text;
  }

  has(file: string, word: string): boolean {
    this.words.add(word);
    this.notesOn(file);
    return this.parsed.has(file, word);
  }

  passes(file: string, test: (text: string) => boolean): boolean {
    this.tests.add(test);
    this.notesOn(file);
    return this.parsed.passes(file, test);
  }

  outline(file: string): Outline {
    return (this.notesOn(file).outline ??= this.parsed.outline(file));
  }

  module(file: string): Module | undefined {
    this.study(file);
    return this.parsed.module(file);
  }

  readonly directives = (file: string): DirectiveComment[] => {
    this.study(file);
    return this.parsed.directives(file);
  };

  readonly isComment = (at: Span): boolean => {
    this.study(at.file);
    return this.parsed.isComment(at);
  };

  readonly print: Printer = (intents) => {
    for (const { at } of intents) this.study(at.file);
    return this.parsed.print(intents);
  };

  private searchesAgree(file: string, { text: before, outline }: Notes, after: string): boolean {
    return (
      [...this.words].every((word) => before.includes(word) === after.includes(word)) &&
      [...this.tests].every((test) => test(before) === test(after)) &&
      (!outline || JSON.stringify(outline) === JSON.stringify(this.parsed.outline(file)))
    );
  }

  private notesOn(file: string): Notes {
    return kept(this.notes, file, this.newNotes);
  }

  private readonly newNotes = (file: string): Notes => ({ text: this.parsed.text(file), isStudied: false });

  private study(file: string): Notes {
    const notes = this.notesOn(file);
    notes.isStudied = true;
    return notes;
  }
}

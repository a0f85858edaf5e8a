import { isDeepStrictEqual } from 'node:util';
import type { Modules, Outline } from '../engine/dialect';
import { frontEndOf } from '../frontends/languages';
import type { ParsedFiles } from '../frontends/parsed-files';
import type { Module } from '../ir/ir';
import type { DirectiveComment } from '../report/directive';
import type { Printer } from '../report/intent';
import type { Span } from '../report/span';
import { getOrInsert, memoizeWeakByKey } from '../support/memo';
import { hasOnlyMoved, moved, shiftBetween, type Shift, type Shifts } from './shifts';

/**
 * An application's files as one query reads them. It notes every read, and can then tell whether an edit matters:
 *
 * | The query              | An edit matters if                                                 |
 * | ---------------------- | ------------------------------------------------------------------ |
 * | searched the file      | one of its searches, or the file's outline, now gives another answer |
 * | read its IR            | a declaration, or a body that was lowered, has done more than move |
 * | asked about a place    | the same question about the moved place has another answer         |
 * | took its whole text    | always                                                             |
 */

/** A file that was more than searched. */
interface Study {
  text: string;
  isWhole: boolean;
  module?: Module;
  /** Those that are about this file. */
  readonly questions: Question[];
}

/** Such as the text of a span, or the edits that print a fix. */
interface Question<Subject = unknown> {
  ask(subject: Subject): unknown;
  asked: { readonly subject: Subject; readonly answer: unknown };
}

/** Each program that uses a library compares the same two versions of its file. */
const comparisonsOf = memoizeWeakByKey((_before: Module, _after: Module): { agree?: boolean } => ({}));

export class Reading implements Modules {
  /** The text of each of `files`. */
  private readonly searched: string[];
  private readonly edited: () => readonly string[];
  private readonly words = new Set<string>();
  private readonly tests = new Set<(text: string) => boolean>();
  private readonly studied = new Map<string, Study>();

  /**
   * `files` are those that it may search. Unless it `keepsIr`, any edit of a file that it has parsed matters.
   * `checkpoint` may throw. It is called whenever a module is wanted, as it is at each call that evaluation enters.
   */
  constructor(
    private readonly parsed: ParsedFiles,
    private readonly files: readonly string[],
    private readonly keepsIr: boolean,
    private readonly checkpoint: () => void,
  ) {
    this.searched = files.map((file) => parsed.text(file));
    this.edited = parsed.watch();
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

  text(file: string): string {
    const study = this.studyOf(file);
    study.isWhole = true;
    return study.text;
  }

  module(file: string): Module | undefined {
    this.checkpoint();
    const [study, module] = [this.studyOf(file), this.parsed.module(file)];
    if (module && this.keepsIr) study.module = module;
    else study.isWhole = true;
    return module;
  }

  derive<Answer>(at: Span, from: (text: string) => Answer): Answer {
    return this.noted([at.file], at, (place) => this.parsed.derive(place, from));
  }

  readonly directives = (file: string): DirectiveComment[] =>
    this.noted([file], file, (each) => this.parsed.directives(each));

  readonly isComment = (at: Span): boolean => this.noted([at.file], at, (place) => this.parsed.isComment(place));

  readonly print: Printer = (intents) =>
    this.noted(
      intents.map(({ at }) => at.file),
      intents,
      this.parsed.print,
    );

  /** The files that it has read beside those that it may search. One that does not exist has no text. */
  others(): string[] {
    const own = new Set(this.files);
    return [...this.studied].flatMap(([file, { text }]) => (own.has(file) || text === '' ? [] : file));
  }

  /** How places have moved since the last call. Undefined if an edit matters, after which it is of no more use. */
  followEdits(): Shifts | undefined {
    const edited = this.edited();
    if (!edited.every((file) => this.searchesAgree(file))) return undefined;
    const shifts = new Map<string, Shift>();
    for (const file of edited) {
      const [study, text] = [this.studied.get(file), this.parsed.text(file)];
      if (!study || text === study.text) continue;
      const shift = shiftBetween(study.text, text);
      if (study.isWhole || !this.irAgrees(file, study, shift)) return undefined;
      study.text = text;
      shifts.set(file, shift);
    }
    // One that is about several files is moved only once.
    const questions = new Set([...shifts.keys()].flatMap((file) => this.studyOf(file).questions));
    return [...questions].every((question) => hasSameAnswer(question, shifts)) ? shifts : undefined;
  }

  private studyOf(file: string): Study {
    return getOrInsert(this.studied, file, this.newStudy);
  }

  private readonly newStudy = (file: string): Study => ({
    text: this.parsed.text(file),
    isWhole: !this.keepsIr,
    questions: [],
  });

  private noted<Subject, Answer>(files: readonly string[], subject: Subject, ask: (subject: Subject) => Answer) {
    const studies = files.map((file) => this.studyOf(file));
    const answer = ask(subject);
    const question = { ask, asked: { subject, answer } };
    if (this.keepsIr) for (const { questions } of studies) questions.push(question);
    return answer;
  }

  private searchesAgree(file: string): boolean {
    const place = this.files.indexOf(file);
    if (place < 0) return true;
    const [before = '', after] = [this.searched[place], this.parsed.text(file)];
    this.searched[place] = after;
    return (
      before === after ||
      ([...this.words].every((word) => before.includes(word) === this.parsed.has(file, word)) &&
        [...this.tests].every((test) => test(before) === this.parsed.passes(file, test)) &&
        isDeepStrictEqual(frontEndOf(file)?.outline(before, file), this.parsed.outline(file)))
    );
  }

  private irAgrees(file: string, study: Study, shift: Shift): boolean {
    const before = study.module;
    if (!before) return true;
    const after = (study.module = this.parsed.module(file));
    return after !== undefined && (comparisonsOf(before, after).agree ??= hasOnlyMoved(before, after, shift));
  }
}

function hasSameAnswer(question: Question, shifts: Shifts): boolean {
  const expected = moved(question.asked, shifts)?.data;
  if (!expected) return false;
  question.asked = expected;
  return isDeepStrictEqual(question.ask(expected.subject), expected.answer);
}

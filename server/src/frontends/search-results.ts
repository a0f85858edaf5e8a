import { WordFilter } from './word-filter';

/** More words than one workspace asks for; only typing gets past it. */
const MAX_WORDS = 5000;

/** A filter costs about as much as this many searches. */
const SEARCHES_BEFORE_FILTER = 8;

const [UNASKED, ABSENT, PRESENT] = [0, 1, 2];

/** Which files have which words. Thousands of files meet hundreds of words, so each answer takes one byte. */
export class SearchResults {
  private readonly byWord = new Map<string, Uint8Array>();
  /** For each file its filter, or how often it has been searched without one. */
  private readonly filters = new Map<number, WordFilter | number>();

  /** `place` is the file's own number. */
  has(place: number, text: string, word: string): boolean {
    let answers = this.byWord.get(word);
    if (!answers || answers.length <= place) answers = this.makeRoom(word, place, answers);
    return (answers[place] ||= this.search(place, text, word) ? PRESENT : ABSENT) === PRESENT;
  }

  forget(place: number): void {
    this.filters.delete(place);
    for (const answers of this.byWord.values()) if (place < answers.length) answers[place] = UNASKED;
  }

  private search(place: number, text: string, word: string): boolean {
    const filter = this.filters.get(place) ?? 0;
    if (typeof filter !== 'number') return filter.mayHave(word) && text.includes(word);
    this.filters.set(place, filter < SEARCHES_BEFORE_FILTER ? filter + 1 : new WordFilter(text));
    return text.includes(word);
  }

  private makeRoom(word: string, place: number, known: Uint8Array | undefined): Uint8Array {
    if (this.byWord.size >= MAX_WORDS) this.byWord.clear();
    const answers = new Uint8Array(2 * place + 64);
    if (known) answers.set(known);
    this.byWord.set(word, answers);
    return answers;
  }
}

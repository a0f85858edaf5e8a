import { isDeepStrictEqual } from 'node:util';
import { getOrInsert } from '../support/memo';

/**
 * Keeps the answers of queries, each with all that it read. Nothing is told of an edit: after `advance`, an answer
 * that is wanted again has its reads repeated, and is computed again only if one of them now gives something else.
 */

type Input = (key: string) => unknown;

/** Says whether something that a query read is still as it was. */
type Check = () => boolean;

interface Reads {
  readonly inputs: Map<Input, Map<string, unknown>>;
  readonly checks: Check[];
}

interface Memo<Subject, Answer> {
  readonly subject: Subject;
  readonly answer: Answer;
  readonly reads: Reads;
  verifiedIn: number;
}

interface Query<Subject, Answer> {
  keyOf(this: void, subject: Subject): string;
  /** Where the key does not say all about a subject: whether the answer about one holds for the other. */
  areAlike?(this: void, first: Subject, second: Subject): boolean;
  compute(this: void, subject: Subject): Answer;
}

const stillHold = ({ inputs, checks }: Reads): boolean =>
  [...inputs].every(([read, answers]) => [...answers].every(([key, answer]) => isDeepStrictEqual(read(key), answer))) &&
  checks.every((check) => check());

export class MemoTable {
  private revision = 0;
  private sweptIn = 0;
  /** Of the query that is being computed. */
  private reads: Reads | undefined;
  private readonly memosByQuery: Map<string, { readonly verifiedIn: number }>[] = [];

  /** Any input may have changed. */
  advance(): void {
    this.revision++;
  }

  /** Forgets the answers that nobody has wanted since the last sweep. */
  sweep(): void {
    for (const memos of this.memosByQuery)
      for (const [key, { verifiedIn }] of memos) if (verifiedIn < this.sweptIn) memos.delete(key);
    this.sweptIn = ++this.revision;
  }

  /** Something outside the table, whose answers are plain data. A query that calls the result depends on it. */
  input<Answer>(read: (key: string) => Answer): (key: string) => Answer {
    return (key) =>
      this.reads
        ? (getOrInsert(
            getOrInsert(this.reads.inputs, read, () => new Map()),
            key,
            read,
          ) as Answer)
        : read(key);
  }

  /** For reads that are too many to list one by one, or that go on after the query has returned. */
  dependOn(check: Check): void {
    this.reads?.checks.push(check);
  }

  query<Subject, Answer>({ keyOf, areAlike, compute }: Query<Subject, Answer>): (subject: Subject) => Answer {
    const memos = new Map<string, Memo<Subject, Answer>>();
    this.memosByQuery.push(memos);

    const answerOf = (subject: Subject): Answer => {
      const key = keyOf(subject);
      const known = memos.get(key);
      const isAlike = known !== undefined && (areAlike?.(known.subject, subject) ?? true);
      if (isAlike && (known.verifiedIn === this.revision || this.recording(undefined, () => stillHold(known.reads)))) {
        known.verifiedIn = this.revision;
        return known.answer;
      }
      memos.delete(key);
      const reads: Reads = { inputs: new Map(), checks: [] };
      const answer = this.recording(reads, () => compute(subject));
      memos.set(key, { subject, answer, reads, verifiedIn: this.revision });
      return answer;
    };

    return (subject) => {
      const answer = answerOf(subject);
      this.dependOn(() => answerOf(subject) === answer);
      return answer;
    };
  }

  private recording<Result>(reads: Reads | undefined, run: () => Result): Result {
    const outer = this.reads;
    this.reads = reads;
    try {
      return run();
    } finally {
      this.reads = outer;
    }
  }
}

import type { FunctionDecl } from '../ir';

/** Amounts of evaluation, counted in expressions. */
const LIMITS = {
  /** For an entry point, or an initializer, on its way to a function that uses a client. */
  entry: 25_000,
  /** How much further it may go in the functions that are known to lead to one. */
  overdraft: 20_000,
  /** For such a function, and how often one entry point gets that for each. */
  anchor: 60_000,
  refills: 8,
  /** For one call that is given a record, with all that it calls. */
  record: 300_000,
  /** For one call that is followed only for what it builds or returns. */
  excursion: 700,
};

interface Account {
  left: number;
  readonly isOfRecord: boolean;
  /** Shared by all the accounts of one entry point. */
  readonly refills: Map<FunctionDecl, number>;
}

/**
 * Keeps evaluation from wandering through a whole framework. Each entry point, each function that uses a client and each
 * handler of a record pays from an account of its own, so what one of them costs changes nothing for another.
 */
export class Budget {
  /** By all accounts together. */
  spent = 0;
  private account: Account = { left: LIMITS.entry, isOfRecord: false, refills: new Map() };
  private excursionEnd = 0;

  spend(): void {
    this.account.left--;
    this.spent++;
  }

  get isOnRecordsWay(): boolean {
    return this.account.isOfRecord;
  }

  /** Stands for the entry point, function or handler that is paying. */
  get scope(): object {
    return this.account;
  }

  forEntry<Result>(run: () => Result): Result {
    return this.paying({ left: LIMITS.entry, isOfRecord: false, refills: new Map() }, run);
  }

  forAnchor<Result>(anchor: FunctionDecl, run: () => Result): Result {
    const { isOfRecord, refills } = this.account;
    const count = refills.get(anchor) ?? 0;
    if (isOfRecord || count >= LIMITS.refills) return run();
    refills.set(anchor, count + 1);
    return this.paying({ left: LIMITS.anchor, isOfRecord, refills }, run);
  }

  forRecord<Result>(run: () => Result): Result {
    const { isOfRecord, refills } = this.account;
    return isOfRecord ? run() : this.paying({ left: LIMITS.record, isOfRecord: true, refills }, run);
  }

  beginExcursion(): void {
    this.excursionEnd = this.account.left - LIMITS.excursion;
  }

  get allowsExcursion(): boolean {
    return this.account.left > this.excursionEnd;
  }

  allowsCall(leadsToClient: boolean): boolean {
    return this.account.left > (leadsToClient ? -LIMITS.overdraft : 0);
  }

  private paying<Result>(account: Account, run: () => Result): Result {
    const { account: outer, excursionEnd } = this;
    this.account = account;
    this.beginExcursion();
    const result = run();
    this.account = outer;
    this.excursionEnd = excursionEnd;
    return result;
  }
}

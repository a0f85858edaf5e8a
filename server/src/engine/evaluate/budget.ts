import { getOrInsert } from '../../support/memo';
import type { FunctionDecl } from '../../ir/ir';

/** Amounts of evaluation, counted in expressions. */
const LIMITS = {
  /** For an entry point on its way to a function that uses a client, and for an initializer. */
  entry: 20_000,
  initializer: 8000,
  /** For an entry point that leads to no poll, such as each endpoint of an API that sends. */
  minorEntry: 1500,
  /** For a listener that leads to no poll, such as each route of a web server. It may set a flag that a loop reads. */
  listener: 150,
  /** How much further a call may go that is known to lead to one, and one that builds an object or has no class. */
  overdraft: { leading: 20_000, building: 2500, other: 0 },
  /** For a function that reads records, and for one that makes another call on a client, apart from their handlers. */
  polling: 25_000,
  callSite: 3000,
  /** How often one entry point gets that for each such function. */
  refills: { polling: 64, callSite: 4 },
  /** For one call that is given a record, with all that it calls. */
  record: 150_000,
  /**
   * For such a call once a limit has hidden some of its work, and if it spends that, for the loop's later calls. The
   * consumer cannot be proved safe, so only a loss is looked for.
   */
  doubted: { record: 15_000, laterCall: 800 },
  /** For one that is given none, but may finish or lose one, such as `Flush()`. */
  aside: 5000,
  /** For all the calls that one entry point makes of one large function on one object, without a record. */
  repeats: 8000,
  /** For one call that is followed only for what it builds or returns. */
  shallowCall: 700,
  /**
   * For the first pass of a loop, and of one within a handler. After that it makes only small shallow calls, and goes
   * this much further on its way to a poll.
   */
  firstPass: { loop: 1000, inHandler: 200, shallowCall: 80, overdraft: 1500 },
};

/** A suite has thousands of entry points, and each may run the whole product, which is judged on its own. */
const LIMITS_OF_TESTS: typeof LIMITS = {
  ...LIMITS,
  entry: 2000,
  initializer: 2000,
  minorEntry: 500,
  overdraft: { leading: 5000, building: 500, other: 0 },
  polling: 4000,
  callSite: 1000,
  refills: { polling: 8, callSite: 2 },
  record: 5000,
  aside: 1000,
};

export type EntryKind = 'entry' | 'minorEntry';
export type CallSiteKind = keyof typeof LIMITS.refills;

/** A call of fewer expressions than this is too small to be counted among `repeats`. */
const LARGE_CALL = 1500;

interface Account {
  left: number;
  /** It has no overdraft for building objects. */
  readonly isFrugal?: boolean;
}

interface HandlerAccount extends Account {
  /** What all accounts had spent when it was opened. */
  readonly since: number;
}

/** What one entry point has had so far. */
class Tally {
  readonly refills = new Map<FunctionDecl, number>();
  /** By function and receiver, the cost of its large calls after the first. */
  readonly repeats = new Map<FunctionDecl, Map<object, number>>();
  /** The number of the last polling call whose handler has spent all that a doubted one gets. */
  doubtedPoll?: number;
}

interface Payers {
  /** Absent in a call that is given a record. */
  readonly own?: Account;
  /** The outermost call on a record's way also pays for all that it leads to. */
  readonly handler?: HandlerAccount;
  readonly entry: Tally;
}

/**
 * Keeps evaluation from wandering through a whole framework. Each entry point, each function that uses a client and each
 * handler of a record pays from an account of its own, so what one of them costs changes nothing for another.
 */
export class Budget {
  /** By all accounts together. */
  spent = 0;
  /** Between entry points nobody pays. */
  private payers: Payers = { own: { left: Infinity }, entry: new Tally() };
  private shallowCallLeft = 0;
  /** What had been spent when that call began. */
  private shallowCallSince = 0;
  private firstPassLeft = Infinity;
  private pollingCalls = 0;
  private readonly limits: typeof LIMITS;

  constructor(isOfTests: boolean) {
    this.limits = isOfTests ? LIMITS_OF_TESTS : LIMITS;
  }

  spend(): void {
    const { own, handler } = this.payers;
    if (own) own.left--;
    if (handler) handler.left--;
    this.shallowCallLeft--;
    this.firstPassLeft--;
    this.spent++;
  }

  /** Stands for the outermost call on a record's way, if evaluation is within one. */
  get handler(): object | undefined {
    return this.payers.handler;
  }

  forEntry<Result>(kind: EntryKind, run: () => Result): Result {
    return this.paying({ own: { left: this.limits[kind] }, entry: new Tally() }, run);
  }

  forListener(run: () => void): void {
    this.paying({ own: { left: this.limits.listener, isFrugal: true }, entry: this.payers.entry }, run);
  }

  /**
   * An initializer runs when its object is first needed, and what needs it first must not decide how much of it runs.
   * Off a record's way that code pays for it afterwards, so that it stops asking for more.
   */
  forInitializer<Result>(run: () => Result): Result {
    const [{ own, handler }, { spent }] = [this.payers, this];
    const payers = { own: { left: this.limits.initializer }, entry: new Tally() };
    const result = this.withFirstPass(Infinity, () => this.paying(payers, run));
    if (own && !handler) own.left -= this.spent - spent;
    return result;
  }

  get allowsInitializer(): boolean {
    return this.payers.handler !== undefined || this.isWithin(this.limits.overdraft.building);
  }

  forCallSite<Result>(callSite: FunctionDecl, kind: CallSiteKind, run: () => Result): Result {
    const { own, handler, entry } = this.payers;
    if (kind === 'polling') this.pollingCalls++;
    const count = entry.refills.get(callSite) ?? 0;
    const isPaidFor = !own || (kind === 'callSite' && (handler !== undefined || own.left > this.limits.callSite));
    if (isPaidFor || count >= this.limits.refills[kind]) return run();
    entry.refills.set(callSite, count + 1);
    return this.paying({ own: { left: this.limits[kind] }, entry }, run);
  }

  forRecord<Result>(run: () => Result): Result {
    const { own, handler, entry } = this.payers;
    return own ? this.paying({ handler: handler ?? this.newHandler(), entry }, run) : run();
  }

  noteLimitReached(): void {
    const { handler, entry } = this.payers;
    if (!handler) return;
    const rest = this.limits.doubted.record - (this.spent - handler.since);
    handler.left = Math.min(handler.left, Math.max(this.limits.doubted.laterCall, rest));
    if (rest <= 0) entry.doubtedPoll = this.pollingCalls;
  }

  forAside<Result>(run: () => Result): Result {
    const { own, handler, entry } = this.payers;
    if (own && handler) return run();
    return this.paying({ own: { left: this.limits.aside }, handler: handler ?? this.newHandler(), entry }, run);
  }

  forFirstPass(run: () => void): void {
    this.withFirstPass(this.limits.firstPass[this.payers.handler ? 'inHandler' : 'loop'], run);
  }

  get isFirstPassSpent(): boolean {
    return this.firstPassLeft <= 0;
  }

  get allowsWayToPoll(): boolean {
    return this.firstPassLeft > -this.limits.firstPass.overdraft;
  }

  /** A framework starts its workers from a dozen places, and each start holds all that they do. */
  isRepeatedTooOften(fn: FunctionDecl, receiver: object, isFirstPass: boolean): boolean {
    const cost = this.payers.entry.repeats.get(fn)?.get(receiver);
    // A first pass only lets values flow, which they have done.
    return cost !== undefined && (isFirstPass || cost > this.limits.repeats);
  }

  /** A call that reads records is no repeat: `Consume(topic)` makes another consumer each time. */
  countingRepeats<Result>(fn: FunctionDecl, receiver: object, run: () => Result): Result {
    const { spent: before, pollingCalls } = this;
    const result = run();
    if (this.spent - before < LARGE_CALL || this.pollingCalls > pollingCalls) return result;
    const costs = getOrInsert(this.payers.entry.repeats, fn, () => new Map());
    const earlier = costs.get(receiver);
    costs.set(receiver, earlier === undefined ? 0 : earlier + this.spent - before);
    return result;
  }

  beginShallowCall(): void {
    this.shallowCallSince = this.spent;
    const { shallowCall } = this.isFirstPassSpent ? this.limits.firstPass : this.limits;
    this.shallowCallLeft = this.allowsWayToPoll ? shallowCall : 0;
  }

  /** A shallow call that lists a hundred imported plug-ins would have the top level of each one run. */
  get allowsImportInShallowCall(): boolean {
    return this.payers.handler !== undefined || this.spent - this.shallowCallSince < this.limits.initializer;
  }

  get allowsShallowCall(): boolean {
    return this.shallowCallLeft > 0;
  }

  allowsCall(kind: keyof typeof LIMITS.overdraft): boolean {
    return this.isWithin(kind === 'building' && this.payers.own?.isFrugal ? 0 : this.limits.overdraft[kind]);
  }

  private newHandler(): HandlerAccount {
    const isDoubted = this.payers.entry.doubtedPoll === this.pollingCalls;
    return { left: isDoubted ? this.limits.doubted.laterCall : this.limits.record, since: this.spent };
  }

  private isWithin(overdraft: number): boolean {
    const { own, handler } = this.payers;
    return (!own || own.left > -overdraft) && (!handler || handler.left > -overdraft);
  }

  private withFirstPass<Result>(amount: number, run: () => Result): Result {
    const outer = this.firstPassLeft;
    this.firstPassLeft = amount;
    const result = run();
    this.firstPassLeft = outer;
    return result;
  }

  private paying<Result>(payers: Payers, run: () => Result): Result {
    const { payers: outer, shallowCallLeft, shallowCallSince } = this;
    this.payers = payers;
    this.beginShallowCall();
    const result = run();
    this.payers = outer;
    this.shallowCallLeft = shallowCallLeft;
    this.shallowCallSince = shallowCallSince;
    return result;
  }
}

/** Amounts of evaluation, counted in expressions. */
const LIMITS = {
  /** For one function that uses a client, with all that it calls. */
  anchor: 60_000,
  /** For an entry point on its way to such a function; and for all entry points together, after which each gets little. */
  entry: 25_000,
  allEntries: 60_000,
  little: 1000,
  /** For one call out of the wanted code, such as a handler. */
  excursion: 5000,
  shortExcursion: 700,
  /** How far past its budget an entry point may go in the functions that lead to a client. */
  overdraft: 20_000,
  /** How often one function that uses a client brings a fresh budget. */
  refills: 8,
  /** For all such functions together, after which each gets one small budget. */
  allAnchors: 250_000,
  lateAnchor: 3000,
};

/** Keeps evaluation from wandering through a whole framework. Past a limit, a callee counts as unseen code. */
export class Budget {
  private fuel = LIMITS.entry;
  /** By all entry points together. */
  spent = 0;
  private excursionEnd = 0;
  private readonly refills = new Map<object, number>();

  spend(): void {
    this.fuel--;
    this.spent++;
  }

  beginEntry(): void {
    this.fuel = this.spent < LIMITS.allEntries ? LIMITS.entry : LIMITS.little;
  }

  reachAnchor(anchor: object): void {
    const count = this.refills.get(anchor) ?? 0;
    this.refills.set(anchor, count + 1);
    const isLate = this.spent > LIMITS.allAnchors;
    if (count < (isLate ? 1 : LIMITS.refills))
      this.fuel = Math.max(this.fuel, isLate ? LIMITS.lateAnchor : LIMITS.anchor);
  }

  beginExcursion(isLong: boolean): void {
    this.excursionEnd = this.spent + (isLong ? LIMITS.excursion : LIMITS.shortExcursion);
  }

  get allowsExcursion(): boolean {
    return this.spent < this.excursionEnd;
  }

  allowsCall(leadsToClient: boolean): boolean {
    return this.fuel > (leadsToClient ? -LIMITS.overdraft : 0);
  }
}

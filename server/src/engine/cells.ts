import type { Span } from '../report/span';
import type { TypeRef } from '../ir/ir';
import { holdsCode, isDefault, type Value } from './values';
import { bounded, MAX_CALLEES } from './choices';

/**
 * Reaching definitions. A cell is a variable or a field. It keeps each assignment with the region of code that made it, so
 * a read gives just those that can reach it. After `x = a; if (c) x = b;` that is a choice of `a` and `b`.
 */

/**
 * A stretch of code that may not run. It is `open` while evaluated; then `closed`, or `merged` if all code after it
 * implies that it ran. It is `hidden` while its alternative is evaluated.
 */
export class Region {
  state: 'open' | 'closed' | 'merged' | 'hidden' = 'open';
  /** The cells from outside it that it assigns. */
  assigned?: Set<Cell>;

  constructor(readonly parent?: Region) {}

  noteAssignment(cell: Cell): void {
    if (cell.home !== this) (this.assigned ??= new Set()).add(cell);
  }

  get effective(): Region {
    return this.state === 'merged' && this.parent ? this.parent.effective : this;
  }

  isWithin(outer: Region): boolean {
    return this === outer || (this.parent?.isWithin(outer) ?? false);
  }

  get isHidden(): boolean {
    return this.state === 'hidden' || (this.state !== 'open' && (this.parent?.isHidden ?? false));
  }
}

export interface Definition {
  /** The syntax that assigns, which stays the same when a loop is evaluated again. */
  readonly site: object;
  readonly value: Value;
  readonly region: Region;
  readonly order: number;
  /** The whole assignment, and the parts of it. */
  readonly at?: Span;
  readonly valueAt?: Span;
  readonly keyAt?: Span;
  /** It came from a settings file, through a binder. */
  readonly isBound?: boolean;
}

/** Cells are very many and most are assigned once, so their assignments are chained, newest first, and not listed. */
interface Assignment extends Definition {
  readonly previous?: Assignment;
}

/** A point from which on every alternative has assigned a cell, so that older assignments are dead. */
interface Join {
  readonly region: Region;
  readonly since: number;
  readonly previous?: Join;
}

const MAX_REACHING = 24;

/**
 * `topic := os.Getenv("TOPIC"); if topic == "" { topic = "orders" }` gives the default where nothing sets the variable.
 * In `isLocal ? "orders" : env.TOPIC` the variable is read in a branch of its own, so the constant is no default.
 */
function defaultAmong(definitions: readonly Definition[]): Value | undefined {
  const variable = definitions
    .map(({ value }) => (value.kind === 'object' ? value.unsetVariable : undefined))
    .find(Boolean);
  const constant = definitions.find(({ value }) => isDefault(value));
  return variable && constant?.region.isWithin(variable.readIn) ? variable.giveWayTo(constant.value) : undefined;
}

let clock = 0;
export const tick = (): number => ++clock;

/** A value by which later code may learn what has happened. */
const isFlag = (value: Value): boolean =>
  value.kind === 'object'
    ? (value.isCaughtFailure ?? value.counter) !== undefined
    : value.kind !== 'choice' && !(value.kind === 'literal' && typeof value.value === 'string');

/** Watches which cells from before `since` a stretch of evaluation reads, and whether it sets a flag in one. */
export class Accesses {
  static current: Accesses | undefined;
  private readonly read = new Set<Cell>();
  /** When the oldest cell in which it has set a flag was made. */
  private oldestFlag = Infinity;

  private constructor(private readonly since: number) {}

  static during<Result>(
    since: number,
    run: () => Result,
  ): { result: Result; read: ReadonlySet<Cell>; hasSetFlag: boolean } {
    const [outer, own] = [Accesses.current, new Accesses(since)];
    Accesses.current = own;
    try {
      return { result: run(), read: own.read, hasSetFlag: own.oldestFlag < own.since };
    } finally {
      Accesses.current = outer;
      for (const cell of own.read) outer?.noteRead(cell);
      outer?.noteFlag(own.oldestFlag);
    }
  }

  noteRead(cell: Cell): void {
    if (cell.madeAt < this.since) this.read.add(cell);
  }

  noteFlag(madeAt: number): void {
    this.oldestFlag = Math.min(this.oldestFlag, madeAt);
  }
}

/** A variable or a field, with every assignment made to it. Reading finds those that can reach the current point. */
export class Cell {
  private last?: Assignment;
  private lastJoin?: Join;
  readonly madeAt = tick();

  /** The cell under which a path remembers assignments to this one. */
  identity: Cell = this;
  /** Makes its first assignment, which waits until something uses the cell. */
  deferred?: () => void;

  constructor(
    readonly home: Region,
    readonly type?: TypeRef,
  ) {}

  define(definition: Omit<Definition, 'order'>): void {
    if (this.deferred) this.catchUp();
    const { site, value, region, at, valueAt, keyAt, isBound } = definition;
    this.last = { site, value, region, at, valueAt, keyAt, isBound, order: tick(), previous: this.last };
    if (isFlag(value)) Accesses.current?.noteFlag(this.madeAt);
    region.noteAssignment(this);
  }

  assignedOnEveryPath(region: Region, since: number): void {
    this.lastJoin = { region, since, previous: this.lastJoin };
    region.noteAssignment(this);
  }

  /** Newest first. `isSure` is false where some path assigns nothing. */
  reaching(): { definitions: Definition[]; isSure: boolean } {
    if (this.deferred) this.catchUp();
    Accesses.current?.noteRead(this);
    let join = this.lastJoin;
    while (join && !this.dominates(join.region)) join = join.previous;
    const floor = join?.since ?? 0;
    const definitions: Definition[] = [];
    const sites: object[] = [];
    for (let link = this.last; link && link.order >= floor; link = link.previous) {
      // A `switch` may pick one of many handlers. One more than the limit tells `bounded` that some are missing.
      if (definitions.length >= MAX_REACHING && (definitions.length > MAX_CALLEES || !holdsCode(link.value))) break;
      const { site, region } = link;
      // A field may have been assigned thousands of times, by the same few statements.
      if (sites.includes(site) || region.isHidden) continue;
      if (definitions.some((newer) => region.isWithin(newer.region.effective))) continue;
      definitions.push(link);
      sites.push(site);
      if (this.dominates(region)) return { definitions, isSure: true };
    }
    return { definitions, isSure: floor > 0 };
  }

  /** What was assigned last, on whatever path. A deferred assignment is not made for it. */
  get lastValue(): Value | undefined {
    return this.last?.value;
  }

  read(): Value | undefined {
    if (this.deferred) this.catchUp();
    const { last } = this;
    Accesses.current?.noteRead(this);
    return !last || last.region.state === 'open' ? last?.value : this.choose(this.reaching().definitions);
  }

  /** For a function's result, where no assignment overwrites another. */
  readAny(): Value | undefined {
    if (!this.last?.previous) return this.last?.value;
    const all = [];
    for (let link: Assignment | undefined = this.last; link; link = link.previous) all.push(link);
    return this.choose([...new Map(all.reverse().map((each) => [each.site, each])).values()]);
  }

  catchUp(): void {
    const { deferred } = this;
    this.deferred = undefined;
    deferred?.();
  }

  private choose(definitions: readonly Definition[]): Value | undefined {
    if (definitions.length <= 1) return definitions[0]?.value;
    const fallback = definitions.length === 2 ? defaultAmong(definitions) : undefined;
    return fallback ?? bounded({ kind: 'choice', gate: this.identity, options: definitions });
  }

  private dominates(region: Region): boolean {
    const { effective } = region;
    return effective.state === 'open' || this.home.isWithin(effective);
  }
}

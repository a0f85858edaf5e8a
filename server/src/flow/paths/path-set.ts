import { Coverage } from './coverage';
import type { Path } from './path';
import type { States } from './states';

/** Paths in the same state stay apart up to this many, then keep only what all of them know. */
const MAX_VARIANTS = 5;
/** A rough exploration leaves out the others. */
const MAX_ROUGH_VARIANTS = 2;

/** A set with fewer paths than this takes every path, without asking what it covers. */
const FEW_PATHS = 16;

/** The paths that have come to one point of a flow. Those that are in the same state are merged. */
export class PathSet<State> {
  private readonly byState = new Map<number, Path<State>[]>();
  private offered = 0;
  private coverage?: Coverage<State>;

  /** A set that `isSelective` leaves out paths that cover nothing new. */
  constructor(
    private readonly states: States<State>,
    private readonly isSelective = true,
  ) {}

  /** Adds the paths, and gives those that now stand for whatever was new in them. */
  addAll(paths: readonly Path<State>[]): Path<State>[] {
    const added = [];
    for (const path of paths) {
      const standing = this.add(path);
      if (standing) added.push(standing);
    }
    // A later path may have replaced an earlier one.
    return added.length < 2 ? added : added.filter((path) => this.byState.get(path.stateNumber)?.includes(path));
  }

  private add(path: Path<State>): Path<State> | undefined {
    const number = this.states.numberOf(path);
    const known = this.byState.get(number);
    if (!known?.some((other) => other.isLike(path)) && !this.coversMore(path)) return undefined;
    if (!known) {
      this.byState.set(number, [path]);
      return path;
    }
    const alike = [];
    for (const other of known) {
      if (!other.isLike(path)) continue;
      if (other.knows.isImpliedBy(path.knows)) return undefined;
      alike.push(other);
    }
    const variants = alike.filter((other) => !path.knows.isImpliedBy(other.knows));
    if (this.states.isRough && variants.length >= MAX_ROUGH_VARIANTS) return undefined;
    if (variants.length === alike.length && variants.length < MAX_VARIANTS) {
      known.push(path);
      return path;
    }

    const isCrowded = variants.length >= MAX_VARIANTS;
    const added = isCrowded
      ? path.forgetting((fact) => variants.some((other) => other.knows.get(fact) !== path.knows.get(fact)))
      : path;
    const others = known.filter((other) => !other.isLike(path) || (!isCrowded && variants.includes(other)));
    this.byState.set(number, [...others, added]);
    return added;
  }

  private coversMore(path: Path<State>): boolean {
    if (!this.isSelective || ++this.offered < FEW_PATHS) return true;
    if (!this.coverage) {
      this.coverage = new Coverage(this.states);
      for (const paths of this.byState.values()) for (const earlier of paths) this.coverage.admits(earlier);
    }
    return this.coverage.admits(path);
  }
}

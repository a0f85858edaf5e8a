import type { Path } from './path';

/** Paths in the same state stay apart up to this many, then keep only what all of them know. */
const MAX_VARIANTS = 5;

/** A set of paths, which merges those that are in the same state. */
export class PathSet<State> {
  private readonly byState = new Map<number, Path<State>[]>();

  constructor(private readonly numberOf: (path: Path<State>) => number) {}

  /** Returns the path that now stands for it, or undefined if it adds nothing new. */
  add(path: Path<State>): Path<State> | undefined {
    const number = this.numberOf(path);
    const known = this.byState.get(number);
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

  get paths(): Path<State>[] {
    const all = [];
    for (const paths of this.byState.values()) for (const path of paths) all.push(path);
    return all;
  }
}

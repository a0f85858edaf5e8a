import { assuming } from '../../engine/assumptions';
import { getOrInsert } from '../../support/memo';
import type { Path } from './path';
import type { States } from './states';

/** Paths that differ only in details are all followed up to this many. */
const MAX_ALIKE = 6;

/** The details that some paths have, and those that all of them have. */
class Alike {
  private count = 0;
  /** How many of the paths have each. */
  private readonly counts = new Map<number, number>();
  private common = 0;

  admits(details: readonly number[]): boolean {
    const [{ size }, common] = [this.counts, this.common];
    this.common = 0;
    for (const detail of details) {
      const earlier = this.counts.get(detail) ?? 0;
      this.counts.set(detail, earlier + 1);
      if (earlier === this.count) this.common++;
    }
    const isNew = this.counts.size > size || this.common < common;
    return ++this.count <= MAX_ALIKE || assuming('independence', isNew);
  }
}

/**
 * Picks which of many paths to follow, so that independent branches add up and do not multiply.
 *
 *     if (a) first.Add(record);
 *     if (b) second.Add(record);
 *
 * Twenty such lines have a million paths. Past `MAX_ALIKE` with one outline, a path is followed only if it is the first
 * to have some detail, or to lack it: the record is in this list, or it is not. A rough exploration follows only the
 * first path of each outline.
 */
export class Coverage<State> {
  private readonly byOutline = new Map<number, Alike>();

  constructor(private readonly states: States<State>) {}

  /** Takes note of a path, and says whether to follow it. */
  admits(path: Path<State>): boolean {
    const outline = this.states.outlineOf(path);
    if (this.states.isRough && this.byOutline.has(outline)) return false;
    return getOrInsert(this.byOutline, outline, () => new Alike()).admits(this.states.detailsOf(path));
  }
}

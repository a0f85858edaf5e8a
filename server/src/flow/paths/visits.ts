import { getOrInsert } from '../../support/memo';
import type { Path } from './path';
import { PathSet } from './path-set';
import type { States } from './states';

/**
 * Which paths have come to each point of a flow. One that comes again, as in a later round of a loop, goes no further,
 * since all that follows from it has been seen.
 */
export class Visits<State> {
  private readonly paths = new Map<object, PathSet<State>>();
  private parts?: Map<object, Map<string, Visits<State>>>;

  constructor(private readonly states: States<State>) {}

  newAt(point: object, paths: Path<State>[]): Path<State>[] {
    if (paths.length === 0) return paths;
    let known = this.paths.get(point);
    if (!known) this.paths.set(point, (known = new PathSet(this.states)));
    return known.addAll(paths);
  }

  /** For a part after which paths go on in several ways: a `finally` goes on to whatever left its `try`. */
  within(part: object, sequel: string): Visits<State> {
    const bySequel = getOrInsert((this.parts ??= new Map<object, Map<string, Visits<State>>>()), part, () => new Map());
    return getOrInsert(bySequel, sequel, () => new Visits(this.states));
  }
}

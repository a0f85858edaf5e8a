/** How many of a flow's paths an exploration follows. */

/** For each way to explore, the steps of all paths together after which it gives up. */
export const MAX_STEPS = { quick: 30_000, narrow: 200_000, rough: 300_000, full: 2_000_000 };

/** A narrow exploration takes this many paths through a step at a time, and round a loop this often. */
export const NARROW = { paths: 12, rounds: 3 };

/** A `rough` exploration follows few paths, and a `narrow` one fewer. What they find is real, but proves nothing safe. */
export type Thoroughness = keyof typeof MAX_STEPS;

/** The first items, which are the paths on which nothing has failed, and an even sample of the rest. */
export function spreadOver<Item>(items: readonly Item[], count: number): Item[] {
  const first = Math.ceil(count / 3);
  const stride = Math.ceil((items.length - first) / (count - first));
  return items.filter((_, place) => place < first || (place - first) % stride === 0);
}

import { getHeapStatistics, setFlagsFromString } from 'node:v8';

/** V8's defaults suit a few hot loops and a long life. An analysis has many warm functions, and much garbage. */

const LARGE_HEAP = 64 * 1024 * 1024;

/** Inlining keeps the optimiser busy for longer than it saves. */
export const skipInlining = (): void => setFlagsFromString('--no-turbo-inlining');

/** Node does not exit until V8 has optimised the grammar, which takes longer than parsing a few files without that. */
export const skipGrammarOptimiser = (): void => setFlagsFromString('--liftoff-only');

/** A heap may grow to four times what is in use. A small one is left so, since it would be collected too often. */
export function curbLargeHeap(): void {
  if (getHeapStatistics().used_heap_size > LARGE_HEAP) setFlagsFromString('--heap-growing-percent=30');
}

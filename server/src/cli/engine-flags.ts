import { setFlagsFromString } from 'node:v8';

/** V8's defaults suit a few hot loops and a long life. An analysis has many warm functions, and much garbage. */

/** Inlining keeps the optimiser busy for longer than it saves. */
export const skipInlining = (): void => setFlagsFromString('--no-turbo-inlining');

/** Node does not exit until V8 has optimised the grammar, which takes longer than parsing a few files without that. */
export const skipGrammarOptimiser = (): void => setFlagsFromString('--liftoff-only');

/** A heap may grow to four times what is in use. Only a large one is worth collecting sooner. */
export const curbHeap = (): void => setFlagsFromString('--heap-growing-percent=30');

import { setFlagsFromString } from 'node:v8';

/** V8's defaults suit a few hot loops and a long life. An analysis has many warm functions, and much garbage. */
export function tuneEngine(): void {
  // Inlining keeps the optimiser busy for longer than it saves.
  setFlagsFromString('--no-turbo-inlining');
  // Else the heap grows to four times what is in use.
  setFlagsFromString('--heap-growing-percent=30');
}

/** Node does not exit until V8 has optimised the grammar, which takes longer than parsing a few files without that. */
export const skipGrammarOptimiser = (): void => setFlagsFromString('--liftoff-only');

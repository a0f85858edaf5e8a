import type { Edit, Span } from './span';

/** An edit as a rule asks for it. The language of the file at `at` prints it, in that file's own layout. */
export type Intent = { readonly at: Span } &
  /** Unless it `isVerbatim`, the language may spell a value in `text` in its own way. */
  (
    | { readonly to: 'replace'; readonly text: string; readonly isVerbatim?: boolean }
    /** Waits for the call at `at`. With `callersWait`, its function may become asynchronous for that. */
    | {
        readonly to: 'wait';
        readonly isUntyped?: boolean;
        readonly fallibleResults?: number;
        readonly callersWait?: boolean;
        /** The call gives a `CompletableFuture`, whatever it is named. */
        readonly isCompletable?: boolean;
        /** What was started is an asynchronous function, whatever the call at `at` is named. */
        readonly isCoroutine?: boolean;
      }
    /** Runs on the caller's thread what gives nothing to wait for: the task of the call at `at`, or the function there. */
    | { readonly to: 'runInPlace' }
    /** Gives the function at `at` a last parameter. `text` is its source. */
    | { readonly to: 'addParameter'; readonly text: string }
    /** Gives the call at `at` a last argument, of several lines. */
    | { readonly to: 'addArgument'; readonly lines: readonly string[] }
    /** Makes the function at `at` give its caller something to wait for. */
    | { readonly to: 'makeWaitable' }
    /** Moves the statement around `at` to after the one around `after`, or around its enclosing loop. */
    | { readonly to: 'move'; readonly after: Span }
    /** `lines` are statements, indented with tabs from the level where they go. */
    | { readonly to: 'insertBefore' | 'insertAfter' | 'replaceStatement'; readonly lines: readonly string[] }
    /** Inserts after the last statement of the innermost block that holds `at` and all the `others`, in the function of `within`. */
    | {
        readonly to: 'insertAfterAll';
        readonly others: readonly Span[];
        readonly within: Span;
        readonly lines: readonly string[];
      }
    /** Removes the statement, or the initializer entry, around `at`. */
    | { readonly to: 'remove' }
    | { readonly to: 'comment'; readonly text: string }
    /** Ends the catch clause at `at` by raising its failure again; with `sparesBadJson`, any but that of parsing JSON. */
    | { readonly to: 'rethrow'; readonly sparesBadJson?: boolean }
    /** Ends the catch clause at `at` with `lines`, which need the variable declared at `needs`, then starts the next round. */
    | { readonly to: 'endHandler'; readonly lines: readonly string[]; readonly needs?: Span }
    /**
     * Gives the statements from the one around `at` to the one around `last` three attempts. A failure of type `failure`
     * (by default any) is retried; after the last attempt it goes on, unless there are lines `instead`.
     */
    | {
        readonly to: 'retry';
        readonly last: Span;
        readonly failure?: string;
        readonly instead?: readonly string[];
      }
    /**
     * Adds `lines` to the catch clause at `at`, ahead of whatever in it jumps or holds one of the `moves`. They need the
     * variable declared at `needs`. With `isRetrying` the clause is in a retry loop, and they run after the last attempt.
     */
    | {
        readonly to: 'giveUpWith';
        readonly lines: readonly string[];
        readonly needs: Span;
        readonly needsType?: string;
        readonly moves: readonly Span[];
        readonly isRetrying: boolean;
        /** The record is one of a batch, whose rest would be lost if the clause left the loop. */
        readonly isInBatch: boolean;
      }
    /** Keeps another object beside the one that is created at `at`, in the same kind of variable, for the code at `usedAt`. */
    | {
        readonly to: 'declareBeside';
        /** What the first is called, and what the new one is to be called. */
        readonly names: readonly [string, string];
        readonly type?: string;
        /** Its lines; imports may come first. */
        readonly lines: readonly string[];
        readonly usedAt: Span;
      }
    /** Imports a name into the file, unless it has it. */
    | { readonly to: 'import'; readonly name: string; readonly from: string }
    /** Makes the call at `at` again after each success, until the context named `context` ends. */
    | { readonly to: 'repeatUntilDone'; readonly context: string }
    /** Adds a member of the class after the function at `at`. */
    | { readonly to: 'addMember'; readonly lines: readonly string[] }
    /** Moves the statement around `at` from a `finally` to the end of its `try`. */
    | { readonly to: 'onSuccessOnly' }
    /** Runs `lines` however the statement at `at` is left. */
    | { readonly to: 'finally'; readonly lines: readonly string[] }
    /** Adds a member to the object that is created at `at`, or an entry if `isKey`. `value` is source text. */
    | { readonly to: 'addEntry'; readonly name: string; readonly value: string; readonly isKey: boolean }
  );

/** Undefined if any of the edits cannot be made. */
export type Printer = (intents: readonly Intent[]) => Edit[] | undefined;

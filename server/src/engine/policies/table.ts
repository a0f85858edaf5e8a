import { anyOf } from '../library/table';

/** A library of retries and fallbacks, such as Polly or tenacity, is described by rows that give its names these roles. */

/** Calls and options that say what a policy does. */
export type SettingRole =
  /** Which failures the strategy beside it handles: types, or a predicate. */
  | 'handle'
  | 'retry'
  /** How often the last retry makes its attempt. */
  | 'limit'
  /** A fallback, inside the strategies that come before it. */
  | 'fallBack'
  /** A fallback around all the others, for when they have given up. */
  | 'recover'
  /** The same with no value, where the option is false: `raise_on_giveup=False`. */
  | 'raises'
  /** A callback that the last strategy runs after a failure. */
  | 'hook'
  /** Its arguments are policies, outermost first. */
  | 'wrap'
  /** It changes nothing about failures. */
  | 'plain';

/** Calls that use a policy. */
export type UseRole =
  | 'run'
  /** Runs the callback, and gives its failure as a part of the result. */
  | 'capture'
  /** Gives a function that runs the callback. */
  | 'decorate'
  /** Keeps a policy under a key, and finds it again. */
  | 'register'
  | 'lookUp';

export interface PolicyRow {
  readonly role: SettingRole | UseRole;
  readonly name: RegExp;
  /** The number of attempts where no argument gives one. Left out, there is a limit that cannot be seen. */
  readonly attempts?: number;
  /** Its first number is one of attempts, or of the retries that follow the first attempt. */
  readonly counts?: 'attempts' | 'retries';
  /** A number that stands for "never give up", beside negative ones. */
  readonly endless?: number;
  /** It runs its callback under a retry of its own, which its other arguments configure. */
  readonly retries?: boolean;
  /** Its second callback is the recovery. */
  readonly recovers?: boolean;
  readonly isAsync?: boolean;
  /** Calls on an object of this type change that object. */
  readonly isBuilder?: boolean;
}

export interface PolicyLibrary {
  /** The modules that it is imported from. */
  readonly from?: RegExp;
  /** Its types and static names, by what an object of each does to begin with. */
  readonly types?: readonly PolicyRow[];
  /** Its calls, the names of their arguments, and the members of their options. */
  readonly calls: readonly PolicyRow[];
  /** Calls that are its own on any receiver. */
  readonly anywhere?: RegExp;
  /** The callback's first parameter is a function that passes a failure on, as async-retry's `bail` is. */
  readonly givesRethrow?: boolean;
  /** Methods by which an object stands for a callback. */
  readonly callbackMethods?: readonly string[];
  /** What the result of a capture calls its parts, and its two outcomes. */
  readonly captured?: Readonly<Record<'result' | 'failure' | 'outcome' | 'succeeded' | 'failed', string>>;
}

export const policyRows = (
  table: readonly (readonly [PolicyRow['role'], string, Partial<PolicyRow>?])[],
): PolicyRow[] => table.map(([role, names, rest]) => ({ role, name: anyOf(names), ...rest }));

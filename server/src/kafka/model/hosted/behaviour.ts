import type { Intent } from '../../../report/intent';
import type { Span } from '../../../report/span';

/** What a framework does around a handler, under one consumer's settings. It is plain data, which `loop.ts` plays. */

/** A fix in the framework's own idiom. */
export interface Remedy {
  readonly title: string;
  /** Values for settings, by key. Each is written where that setting is decided. */
  readonly settings?: Readonly<Record<string, string | number | boolean>>;
  readonly intents?: readonly Intent[];
  /** The handler is also made to acknowledge after its work. */
  readonly acknowledges?: boolean;
}

/** What a rule says where the fault lies in the framework's set-up, and not in the handler. */
export interface Advice {
  readonly message: string;
  readonly remedies?: readonly Remedy[];
  /** The set-up asks for this by name, so a bulk run leaves it. */
  readonly isChosen?: boolean;
}

/** What becomes of a record whose handler fails. `at` is the code or the setting that says so. */
export type FailurePolicy = { readonly at?: Span } & (
  | /** The consumer ends, and starts again from the committed offsets. */ { readonly does: 'stop' }
  | /** The record is read again until it succeeds, or is put somewhere safe. */ {
      readonly does: 'retry' | 'deadLetter';
    }
  | /** The first failure is logged, and that is all. */ { readonly does: 'skip' }
  | /** It is skipped after some attempts. `attempts` is absent where the code does not show their number. */ {
      readonly does: 'giveUp';
      readonly attempts?: number;
      /** The edits that make it write a dead letter instead. */
      readonly keeping?: () => readonly Intent[] | undefined;
    }
);

export interface Behaviour {
  /**
   * What one call of the handler is given. `partition` is a batch of one partition. With `recordsOfPoll` it gets one
   * record, but can commit the whole poll. With `channel` it is called once, and takes the records itself.
   */
  readonly delivers: 'record' | 'batch' | 'partition' | 'recordsOfPoll' | 'channel';
  /**
   * When the framework acknowledges, as against the handler's run. `never` leaves that to the handler or to the client.
   * With `afterEach` it commits the whole poll after each of its records.
   */
  readonly acknowledges: 'before' | 'after' | 'afterEach' | 'never';
  /** Names an unseen setting that may turn `after` into `never`, so that both are tried. */
  readonly unless?: string;
  /** An acknowledgement only stores the offset, which the client then commits as its `mechanics` say. */
  readonly onlyStores?: boolean;
  /**
   * What becomes of a record that nothing acknowledges. By default the next acknowledgement passes it. Otherwise it is
   * fetched again at once, or it holds back the commits of all later ones.
   */
  readonly unacknowledged?: 'fetchedAgain' | 'holdsBack';
  /** Whatever the handler acknowledges or rejects by hand has no effect. */
  readonly ignoresHandler?: boolean;
  /** What it does with a record that the handler rejects by hand, where that is not what it does with a failure. */
  readonly onRejection?: 'acknowledge' | 'redeliver';
  /** It logs a record that it cannot deserialize, and goes on. */
  readonly skipsUnparsable?: boolean;
  /** It does not wait for the task that the handler returns. */
  readonly dropsResult?: boolean;
  /** What it does with a stream that the handler returns. By default it waits for a value, and fails if none comes. */
  readonly streams?: 'mayBeEmpty' | 'dropped';
  readonly onFailure: FailurePolicy;
  /** Names an option or a version that the description does not cover, which makes the mode unknown. It completes "cannot see …". */
  readonly notCovered?: string;
  /** By the id of the rule. */
  readonly advice?: Readonly<Record<string, Advice | undefined>>;
  /** Rules that keep quiet about the set-up, since another's advice names the same cause. */
  readonly silences?: readonly string[];
}

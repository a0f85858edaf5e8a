import type { Intent } from '../../report/intent';
import type { ClientCall } from './events';
import type { Remedy } from './hosted/behaviour';

/** What only a framework that runs the loop for the user can tell. */

declare module '../../flow/flow' {
  interface EventKinds {
    /** It stops retrying a record, and keeps no copy. `attempts` is absent where the code does not show the number. */
    giveUp: ClientCall & {
      attempts?: number;
      /** The edits that make it write a dead letter instead. */
      keeping?: () => readonly Intent[] | undefined;
    };
    /** The handler acknowledges by hand, and the settings do not let it. The remedies wait until all handlers are known. */
    refusedAcknowledgement: ClientCall & { why: string; remedy: string; remedies: () => readonly Remedy[] };
    /** A key in a settings file that never reaches the client. */
    unboundSetting: { name: string; remedy: string; remedies: readonly Remedy[] };
  }
}

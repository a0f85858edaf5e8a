import type { Consumer } from '../../kafka/consumer/consumer';
import { canRepeat } from '../../kafka/consumer/verdict';
import type { Operation } from '../../kafka/effects/operations';

/** What the rules on duplicates share. */

export const seesRecordsTwice = (consumer: Consumer): boolean => consumer.mode !== 'unknown' && canRepeat(consumer);

export const redelivery = 'The process stops before the offset is committed, so record 41 is handed over again.';

/** What a second run of a call does, and what would prevent it. */
export function secondRunOf({ role, medium, target, statement }: Operation): { harm: string; cure: string } {
  const check = 'record the event’s id with the write, and skip an id that is there';
  switch (role) {
    case 'insert': {
      const row = statement?.table
        ? `the row into ${statement.table}`
        : medium === 'database' && target
          ? `the ${target}`
          : 'the row';
      return { harm: `inserts ${row} again, or fails on its key`, cure: `make it an upsert, or ${check}` };
    }
    case 'increment':
      return { harm: 'counts it twice', cure: check };
    case 'mail':
      return { harm: 'sends the mail again', cure: 'pass the event’s id as an idempotency key, or check it first' };
    case 'post':
      return { harm: 'posts the request again', cure: 'send the event’s id as an idempotency key' };
    default:
      return { harm: 'appends it again', cure: 'check the event’s id first, or write to a place named after it' };
  }
}

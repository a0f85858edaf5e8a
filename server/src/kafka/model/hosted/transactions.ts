import type { Evaluator } from '../../../engine/evaluate/evaluator';
import { guarded } from '../../../engine/library/failures-as-values';
import type { Span } from '../../../report/span';
import { implicitCall } from '../events';
import type { Client } from '../client';
import { callProducer } from '../producer-calls';

/** The transactions that a framework runs around the user's code. */

const open = new WeakSet<Client>();

export const isInTransaction = (producer: Client): boolean => open.has(producer);

/** Runs `body` in a transaction; a failure aborts it and goes to `afterAbort`. */
export function transact(ev: Evaluator, producer: Client, at: Span, body: () => void, afterAbort: () => void): void {
  const step = (role: 'begin' | 'commitTransaction' | 'abort') =>
    callProducer(ev, implicitCall(producer, 'the transaction manager', at, { role }));
  open.add(producer);
  step('begin');
  guarded(
    ev,
    at,
    () => (body(), step('commitTransaction')),
    () => (step('abort'), afterAbort()),
  );
  open.delete(producer);
}

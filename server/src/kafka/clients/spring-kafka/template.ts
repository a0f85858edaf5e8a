import type { ClientCall } from '../../model/events';
import type { Client } from '../../model/client';
import { callProducer } from '../../model/producer-calls';
import type { Evaluator } from '../../../engine/evaluate/evaluator';
import { callBack } from '../../../engine/evaluate/invocation';
import { unwrittenCall } from '../../../engine/extension';
import { closuresIn } from '../../../engine/library/collection-calls';
import { guarded, raiseAgain } from '../../../engine/library/failures-as-values';
import { nothing, type Value } from '../../../engine/values';
import type { Span } from '../../../report/span';
import { enqueue, isTransactional } from '../kafka-clients/intercept';
import type { CallSpec } from '../profile';

/** `KafkaTemplate`, and the transactions that Spring runs around the user's code. */

/** A call that Spring makes. */
export const implicitCall = (client: Client, name: string, at: Span, spec: CallSpec): ClientCall => ({
  client,
  spec,
  call: { ...unwrittenCall(name, at), isImplicit: true },
});

const inTransaction = new WeakSet<Client>();

/** Runs `body` in a transaction; a failure aborts it and goes to `afterAbort`. */
export function transact(ev: Evaluator, producer: Client, at: Span, body: () => void, afterAbort: () => void): void {
  const step = (role: 'begin' | 'commitTransaction' | 'abort') =>
    callProducer(ev, implicitCall(producer, 'the transaction manager', at, { role }));
  inTransaction.add(producer);
  step('begin');
  guarded(
    ev,
    at,
    () => (body(), step('commitTransaction')),
    () => (step('abort'), afterAbort()),
  );
  inTransaction.delete(producer);
}

function runInTransaction(ev: Evaluator, { client, call }: ClientCall, body: () => Value): Value {
  if (inTransaction.has(client)) return body();
  let result: Value = nothing;
  transact(
    ev,
    client,
    call.at,
    () => (result = body()),
    () => raiseAgain(ev, call.at),
  );
  return result;
}

export function interceptTemplate(ev: Evaluator, made: ClientCall): Value | undefined {
  const { client, call, spec } = made;
  const [fn] = closuresIn(call.args);
  if (spec.role === 'special') {
    const run = () => (fn ? callBack(ev, fn, [call.receiver ?? nothing], call.at) : nothing);
    return isTransactional(client) ? runInTransaction(ev, made, run) : run();
  }
  if (spec.role !== 'send' || !isTransactional(client)) return undefined;
  // Whether a transaction is open depends on callers and proxies that may be out of sight, so one is taken to be.
  return runInTransaction(ev, made, () => (enqueue(ev, made), { kind: 'task', ids: [], result: nothing }));
}

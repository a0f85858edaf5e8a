import type { ClientCall } from '../../model/events';
import { isInTransaction, transact } from '../../model/hosted/transactions';
import type { Evaluator } from '../../../engine/evaluate/evaluator';
import { raiseAgain } from '../../../engine/library/failures-as-values';
import { nothing, type Value } from '../../../engine/values';
import { enqueue, isTransactional } from '../kafka-clients/intercept';
import { closuresIn } from '../../../engine/contents';

/** `KafkaTemplate`, and the transactions that Spring runs around the user's code. */

function runInTransaction(ev: Evaluator, { client, call }: ClientCall, body: () => Value): Value {
  if (isInTransaction(client)) return body();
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
    const run = () => (fn ? ev.callBack(fn, [call.receiver ?? nothing], call.at) : nothing);
    return isTransactional(client) ? runInTransaction(ev, made, run) : run();
  }
  if (spec.role !== 'send' || !isTransactional(client)) return undefined;
  // Whether a transaction is open depends on callers and proxies that may be out of sight, so one is taken to be.
  return runInTransaction(ev, made, () => (enqueue(ev, made), { kind: 'task', ids: [], result: nothing }));
}

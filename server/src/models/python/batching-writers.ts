import { poolModels } from '../../engine/concurrency/pools';
import type { Evaluator } from '../../engine/evaluate/evaluator';
import type { Call } from '../../engine/extension';
import { outlivesRound } from '../../engine/library/lasting';
import { derivedTaint, hasContent } from '../../engine/taint';
import { nothing, objectsOf, primitiveOf, type Obj, type Value } from '../../engine/values';

/** InfluxDB's writer sends batches from a thread of its own unless it is told otherwise, and only logs their failures. */

/** `WriteOptions(batch_size=500)`. The type of write is no number. */
const onlyTunesBatches = (options: Value): boolean =>
  options.kind === 'object' &&
  options.type?.name === 'WriteOptions' &&
  options.inputs?.every((each) => typeof primitiveOf(each) === 'number') === true;

const isBatching = ({ name, inputs }: Obj): boolean => name === 'write_api' && inputs?.every(onlyTunesBatches) === true;

/** Undefined for a call on anything else. */
export function callBatchingWriter(ev: Evaluator, call: Call): Value | undefined {
  const { name, at } = call;
  const [writer, other] = objectsOf(call.receiver);
  if (!writer || other || !isBatching(writer)) return undefined;
  if (name === 'flush' || name === 'close') {
    ev.doubt(at, { reason: 'unchecked', subject: name, waitsFor: [...(writer.started ?? [])] });
    return nothing;
  }
  const taint = derivedTaint(call.args);
  if (name !== 'write' || !hasContent(taint)) return undefined;
  if (outlivesRound(ev, at, writer)) return poolModels.worksInBackground(ev, call);
  // A writer that is made for one round may be closed by its `with` block.
  const result = ev.callLibrary(call);
  ev.doubt(at, { reason: 'unchecked', subject: name, taint, waitsFor: [] });
  return result;
}

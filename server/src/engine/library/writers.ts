import type { Evaluator } from '../evaluate/evaluator';
import type { Call } from '../extension';
import { objectsOf } from '../values';
import { outlivesRound } from './lasting';
import type { Row } from './table';

/**
 * Whether only a flush takes what this call writes out of memory: the code builds the writer ahead of its loop, so no
 * round closes it. One that is built out of sight may flush by itself.
 */
export function staysUnflushed(ev: Evaluator, { at, receiver }: Call, row: Row<unknown>): boolean {
  const [writer, other] = objectsOf(receiver);
  if (!row.needsFlush || !writer || other || !(writer.home ?? writer.inputs)) return false;
  return outlivesRound(ev, at, writer) && !(row.flushedBy !== undefined && writer.field(row.flushedBy));
}

import type { Span } from '../../report/span';
import type { Evaluator } from '../evaluate/evaluator';
import { hasContent, taintOf, type Taint } from '../taint';
import { Obj, objectsIn, type Value } from '../values';

/**
 * A loop's first pass is cut short in a large handler, so it may not come to `buffer.Add(record)`. The real pass then
 * finds the buffer empty at an earlier `SaveAll(buffer)`, and misses that work. That is a doubt.
 */

/** Notes that these values are gone over, or given to outside code. */
export function noteUse(ev: Evaluator, values: readonly Value[]): void {
  if (ev.isFirstPass || !ev.isInLoop) return;
  for (const object of objectsIn(values))
    if (object.collection && !object.collection.isQueue && !taintOf(object))
      object.collection.usedEmptyAt = new Obj().id;
}

/** Comes before a collection gets an element. */
export function doubtIfFilledLate(ev: Evaluator, list: Obj, taint: Taint | undefined, at: Span): void {
  const usedAt = list.collection?.usedEmptyAt;
  if (usedAt === undefined || ev.isFirstPass || !hasContent(taint) || taintOf(list)) return;
  const { home, id } = list.collection?.owner ?? list;
  if (ev.loopStarts.some((start) => (home === ev.root || id < start) && start < usedAt))
    ev.doubt(at, { reason: 'lateFill', subject: ev.quote(at), taint });
}

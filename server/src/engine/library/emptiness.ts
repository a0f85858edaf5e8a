import type { Span } from '../../report/span';
import { Cell } from '../cells';
import type { Evaluator } from '../evaluate/evaluator';
import { taintOf } from '../taint';
import { literal, Obj, test, type Collection, type Value } from '../values';
import { clearFlag, setFlag, whereSet } from './flags';
import { lengthOfCode } from '../contents';

/** Whether a collection has elements. A path knows that of one that holds its item, or the failures that it has caught. */

export function noteAddition(ev: Evaluator, collection: Collection): void {
  if (ev.frame.catching > 0 || ev.isCallerCatching) setFlag(ev, (collection.failures ??= new Cell(ev.root)));
}

export function noteClearing(ev: Evaluator, { failures, outcomes }: Collection): void {
  if (failures) clearFlag(ev, failures);
  for (const { flag } of outcomes?.values() ?? []) clearFlag(ev, flag);
}

/** Undefined where no path can know. */
export function hasElements(object: Obj | undefined): Value | undefined {
  const [locations, failures] = [taintOf(object)?.locations, object?.collection?.failures];
  if (locations) return test({ is: 'present', locations });
  return failures && whereSet(failures, literal(true), test({ is: 'unknown' }));
}

/** One failure stands for any number, since the code has to cope with one. */
export function sizeOf(object: Obj, at: Span): Value {
  const [size, failures] = [new Obj({ at, sizeOf: object }), object.collection?.failures];
  return failures && !taintOf(object) ? whereSet(failures, literal(1), size) : (lengthOfCode(object) ?? size);
}

import { Cell } from '../../engine/cells';
import type { Evaluator } from '../../engine/evaluate/evaluator';
import { nothing, objectsOf, type Obj, type Value } from '../../engine/values';
import type { Span } from '../../report/span';
import { errorsIn, isSet } from './errors';
import { onlyIf } from './steps';

/** Channels and slices of errors. Each stands for the last error that went in, or for nil. */

const lastErrors = new WeakMap<Obj, Cell>();
const cellOf = (list: Value | undefined) => objectsOf(list).flatMap((each) => lastErrors.get(each) ?? [])[0];

/** Called as any object is made, so that such a list starts without an error each time. */
export function openErrorList(ev: Evaluator, object: Obj): void {
  const { name, args: [element] = [] } = object.type ?? {};
  if ((name !== 'chan' && name !== 'slice') || element?.name !== 'error') return;
  const cell = new Cell(ev.region);
  ev.assign(cell, nothing, { site: object });
  lastErrors.set(object, cell);
}

/** Undefined for anything but such a list. */
export const errorIn = (list: Value | undefined): Value | undefined => cellOf(list)?.read();

/** Says whether it is such a list. */
export function addError(ev: Evaluator, list: Value | undefined, error: Value, at: Span): boolean {
  const cell = cellOf(list);
  if (cell) onlyIf(ev, isSet(error), () => (ev.assign(cell, errorsIn(error), { site: at }), true));
  return cell !== undefined;
}

/** A loop over such a list, as far as it matters: one round if it holds an error. */
export function onError(ev: Evaluator, list: Value, body: (error: Value) => void): void {
  const error = errorIn(list) ?? nothing;
  onlyIf(ev, isSet(error), () => (body(errorsIn(error)), true));
}

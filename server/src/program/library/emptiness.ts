import type { Span } from '../../report/span';
import { Cell } from '../cells';
import type { Evaluator } from '../evaluate/evaluator';
import { taintOf } from '../taint';
import { literal, Obj, test, type Collection, type Value } from '../values';

/** Whether a collection has elements. A path knows that of one that holds its item, or the failures that it has caught. */

const AFTER_FAILURE = {};

export function noteAddition(ev: Evaluator, collection: Collection): void {
  if (ev.frame.catching === 0 && !ev.isCallerCatching) return;
  ev.assign((collection.failures ??= new Cell(ev.root)), literal(true), { site: AFTER_FAILURE });
}

export function noteClearing(ev: Evaluator, { failures }: Collection): void {
  if (failures) ev.assign(failures, literal(false), { site: failures });
}

function byFailures(object: Obj | undefined, afterFailure: Value, otherwise: Value): Value | undefined {
  const gate = object?.collection?.failures;
  return (
    gate && {
      kind: 'choice',
      gate,
      options: [
        { site: AFTER_FAILURE, value: afterFailure },
        { site: gate, value: otherwise },
      ],
    }
  );
}

/** Undefined where no path can know. */
export function hasElements(object: Obj | undefined): Value | undefined {
  const carriers = taintOf(object)?.carriers;
  if (carriers) return test({ is: 'present', carriers });
  return byFailures(object, literal(true), test({ is: 'unknown' }));
}

/** One failure stands for any number, since the code has to cope with one. */
export function sizeOf(object: Obj, at: Span): Value {
  const size = new Obj({ at, sizeOf: object });
  return (taintOf(object) ? undefined : byFailures(object, literal(1), size)) ?? size;
}

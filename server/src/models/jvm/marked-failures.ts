import { Cell } from '../../engine/cells';
import type { Evaluator } from '../../engine/evaluate/evaluator';
import type { Call } from '../../engine/extension';
import { taintOf } from '../../engine/taint';
import { literal, nothing, objectsIn, objectsOf, type Obj, type Value } from '../../engine/values';
import { getOrInsert } from '../../support/memo';

/** A catch clause may only mark the item as failed, and leave saving it to the code after it. */
export class MarkedFailures {
  private readonly marks = new Map<Obj, Cell>();

  note({ name, receiver }: Call, ev: Evaluator): void {
    const [item] = ev.frame.catching > 0 && /^(?:set|mark)[A-Z]/.test(name) ? objectsOf(receiver) : [];
    if (!item || taintOf(item)?.facet !== 'whole') return;
    const cell = getOrInsert(this.marks, item, () => new Cell(ev.region));
    ev.emit({ op: 'set', cell, site: cell, isReset: true });
  }

  /** A test of the mark tells the analysis that the code knows of the failure, which makes the write a dead letter. */
  call(call: Call, ev: Evaluator): Value | undefined {
    if (ev.frame.catching > 0 || !/^(?:save|persist|insert)/.test(call.name)) return undefined;
    const [cell] = objectsIn(call.args).flatMap((item) => this.marks.get(item) ?? []);
    if (!cell) return undefined;
    let result: Value = nothing;
    const write = () => ((result = ev.callLibrary(call)), true);
    const options = [cell, this].map((site) => ({ site, value: literal(site === cell) }));
    ev.branch({ kind: 'choice', gate: cell, options }, write, write);
    ev.emit({ op: 'set', cell, site: call.at, isReset: true });
    return result;
  }
}

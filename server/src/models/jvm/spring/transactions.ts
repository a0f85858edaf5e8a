import { Cell } from '../../../engine/cells';
import type { Evaluator } from '../../../engine/evaluate/evaluator';
import type { Call } from '../../../engine/extension';
import { eventsIn, type Flow } from '../../../flow/flow';
import type { Annotation, FunctionDecl } from '../../../ir/ir';
import { lastName } from '../../../ir/walk';
import { guarded } from '../../../engine/library/failures-as-values';
import { literal, nothing, type Value } from '../../../engine/values';
import { annotationOf, attributeOf } from '../annotations';
import { functionIn } from '../jdk/objects';

const REMEDY = 'use the BEFORE_COMMIT phase, whose failure reaches the publisher, or keep the event in an outbox';

/** What Spring runs once a `@Transactional` method has committed. */
export class Transactions {
  /** For the outermost method that is running: what waits for its end, and whether this path has asked for that. */
  private open?: { readonly region: Evaluator['region']; readonly waiting: Map<Cell, Flow> };

  /** What the proxy does around `fn`. */
  around(ev: Evaluator, fn: FunctionDecl, run: () => Value): Value {
    if (this.open || ![fn, fn.owner].some((each) => annotationOf(each, 'Transactional'))) return run();
    const { waiting } = (this.open = { region: ev.region, waiting: new Map<Cell, Flow>() });
    let result: Value = nothing;
    const body = ev.capture(() => (result = run()));
    this.open = undefined;
    for (const cell of waiting.keys()) ev.emit({ op: 'set', cell, site: cell, isReset: true });
    ev.steps.push(...body);
    for (const [cell, flow] of waiting) {
      const options = [cell, flow].map((site) => ({ site, value: literal(site === flow) }));
      const runIt = () => (ev.steps.push(...flow), true);
      ev.branch({ kind: 'choice', gate: cell, options }, runIt, () => true);
    }
    return result;
  }

  /** Runs a `@TransactionalEventListener` in its phase. */
  listen(ev: Evaluator, { name }: FunctionDecl, annotation: Annotation, run: () => void): void {
    const given = attributeOf(annotation, 'phase');
    const phase = given && lastName(given);
    const runsAlone = !this.open && attributeOf(annotation, 'fallbackExecution') !== undefined;
    if (phase === 'BEFORE_COMMIT' && !this.open && !runsAlone)
      ev.doubt(annotation.at, { reason: 'transaction', subject: name });
    if (phase === 'BEFORE_COMMIT' || runsAlone) run();
    // Spring only logs what is thrown once the transaction is over.
    else if (phase !== 'AFTER_ROLLBACK')
      this.afterCommit(ev, () => void guarded(ev, annotation.at, run, () => undefined, [], REMEDY));
  }

  call({ name, args, at }: Call, ev: Evaluator): Value | undefined {
    const fn = name === 'registerSynchronization' ? functionIn(ev, args[0], 'afterCommit') : undefined;
    if (fn) this.afterCommit(ev, () => void ev.callBack(fn, [], at));
    return fn && nothing;
  }

  /** Only an offset's move depends on what comes before it. Work stays in place, where its record is still in hand. */
  private afterCommit(ev: Evaluator, run: () => void): void {
    const flow = ev.capture(run);
    if (!this.open || !eventsIn(flow).some(({ kind }) => kind === 'move')) ev.steps.push(...flow);
    else {
      const cell = new Cell(this.open.region);
      this.open.waiting.set(cell, flow);
      ev.emit({ op: 'set', cell, site: flow, isReset: true });
    }
  }
}

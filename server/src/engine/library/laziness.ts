import { eventsIn } from '../../flow/flow';
import type { FunctionDecl } from '../../ir/ir';
import { callAt } from '../../ir/parents';
import { isResultUnused } from '../../ir/unused';
import { lastName, summaryOf } from '../../ir/walk';
import type { Span } from '../../report/span';
import type { Evaluator } from '../evaluate/evaluator';
import type { Call } from '../extension';
import { derivedTaint, hasContent, taintOf, type Taint } from '../taint';
import { nothing, type Value } from '../values';
import { collectionIn } from '../contents';

/** A query, a stream or a generator does its work only when something goes over it. */

const isNeverRun = ({ frame, dialect }: Evaluator, at: Span): boolean =>
  isResultUnused(frame.fn, at, { through: dialect.library.lazy?.operators, assignsLocals: dialect.isDynamic });

function doubtRun(ev: Evaluator, at: Span, taint: Taint | undefined): void {
  ev.doubt(at, { reason: 'lazy', subject: ev.quote(at), taint, waitsFor: [] });
}

/** `batch.Select(record => store.Save(record));` is evaluated where it stands, though it saves nothing. */
export function doubtingUnrunQuery(ev: Evaluator, { name, receiver, at }: Call, run: () => Value): Value {
  const { lazy } = ev.dialect.library;
  const { fn } = ev.frame;
  if (!fn || !lazy?.operators.test(name) || !taintOf(collectionIn(receiver))) return run();
  const isLazy = lazy.madeBy?.some((maker) => summaryOf(fn).calls.has(maker)) ?? true;
  if (!isLazy || !isNeverRun(ev, at)) return run();
  let result: Value = nothing;
  const steps = ev.capture(() => (result = run()));
  if (eventsIn(steps).some((event) => (event.kind === 'call' || event.kind === 'send') && hasContent(event.taint)))
    doubtRun(ev, at, taintOf(receiver));
  ev.steps.push(...steps);
  return result;
}

/** `SaveAll(batch);`, where `SaveAll` yields. A decorator, or a library that is given the function, may run it. */
export function doubtIfGeneratorUnrun(ev: Evaluator, generator: FunctionDecl, at: Span, args: readonly Value[]): void {
  const taint = derivedTaint(args);
  if (!hasContent(taint) || generator.annotations?.some(({ expression }) => expression)) return;
  const callee = callAt(ev.frame.fn, at)?.callee;
  if (callee && lastName(callee) === generator.name && isNeverRun(ev, at)) doubtRun(ev, at, taint);
}

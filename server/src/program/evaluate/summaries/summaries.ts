import { idOf } from '../../../support/ids';
import { kept, perObject } from '../../../support/memo';
import { assuming } from '../../assumptions';
import { Accesses, type Cell } from '../../cells';
import type { Act, Flow, Step } from '../../flow';
import type { FunctionDecl } from '../../ir';
import { absorb, derivedTaint, taintOf, type Carrier, type Taint } from '../../taint';
import { nothing, Obj, objectsOf, optionsOf, test, type Value } from '../../values';
import type { Evaluator } from '../evaluator';
import type { Frame } from '../frame';
import type { Invocation } from '../invocation';
import { plainFlowOf, type PlainFlow } from './plain-flow';
import { remakeOf, type Remake, type Repeat } from './results';
import { constantsIn, shapeOf } from './shapes';

/**
 * Inlining every call is exponential where helpers call helpers: `Validate(order)` in twenty places, each with twenty
 * calls of `Trim`. So a call on a record's way that proves plain leaves a summary, which stands for the later calls of
 * the same handler that have arguments of the same shape.
 */

/** A body of fewer expressions, with its callees, is evaluated as quickly as it is looked up. */
const WORTH_A_SUMMARY = 60;
/** Once a function has proved plain for this many sets of texts and numbers, it is taken to be so for all. */
const ENOUGH_CONSTANTS = 4;
/** So it is once a handler has spent this many expressions on it; and its result no longer goes by its arguments. */
const COSTLY = 3000;

interface Summary extends PlainFlow {
  readonly remake: Remake;
  /** The shape of each outer variable and field that it read. */
  readonly reads: ReadonlyMap<Cell, string>;
  /** The operands, by place, into which it put something of the record. */
  readonly fills: readonly number[];
}

/** By function and shape, then by constants. `undefined` is for a call that was not plain. */
type Known = Map<string, Map<string, Summary | undefined>>;

const costsIn = perObject((_handler: object) => new Map<FunctionDecl, number>());
const knownIn = perObject((_handler: object): Known => new Map());

/** It may say how some work went, as `ok` does in `ThrowUnless(ok)`. Only the path knows that. */
function tellsOutcome(value: Value): boolean {
  const isFlag = (option: Value) => option.kind === 'literal' && typeof option.value === 'boolean';
  const options = optionsOf(value);
  if (options.some((option) => option.kind === 'object' && option.isCaughtFailure)) return true;
  return value.kind === 'choice' && (options.some(isFlag) || taintOf(value)?.isOutcome === true);
}

const carriersOf = (operands: readonly Value[]): Carrier[] =>
  operands.flatMap((operand) => taintOf(operand)?.carriers ?? []);

const perhaps = (then: Flow, taint?: Taint): Step => ({
  op: 'branch',
  test: test({ is: 'unknown' }, taint),
  then,
  otherwise: [],
});

function replay(ev: Evaluator, summary: Summary, operands: readonly Value[], hasSameConstants: boolean): Value {
  const { trail } = ev.frame;
  const given = derivedTaint(operands);
  const retaint: Repeat['retaint'] = (taint) => {
    const carriers = taint.carriers.flatMap((each) => (summary.own.has(each) ? (given?.carriers ?? []) : each));
    return { ...taint, carriers: [...new Set(carriers)] };
  };
  for (const act of summary.acts) {
    if (act.kind === 'hold') {
      ev.emit(perhaps([{ ...act, trail, from: act.from && retaint(act.from), isRepeat: true }]));
      continue;
    }
    const taint = act.taint && retaint(act.taint);
    ev.emit({ ...act, trail, taint, isRepeat: true } as Act);
    if (act.kind === 'call' || act.kind === 'doubt') ev.noteWork(taint);
  }
  for (const { step, isOfRecord } of summary.throws)
    ev.emit(perhaps([{ ...step, trail, rethrows: false }], isOfRecord ? given : undefined));
  for (const place of summary.fills) for (const object of objectsOf(operands[place])) absorb(object, operands);
  return summary.remake({ operands, hasSameConstants, retaint });
}

function summarise(ev: Evaluator, frame: Frame, operands: readonly Value[], run: () => Value, isCostly: boolean) {
  const [taints, carriers] = [operands.map((each) => taintOf(each)), carriersOf(operands)];
  const [lastOldId, firstStep] = [new Obj().id, ev.steps.length];
  const { result, read, hasSetFlag } = Accesses.during(frame.result.madeAt, run);
  const flow = hasSetFlag ? undefined : plainFlowOf(ev.steps.slice(firstStep), carriers);
  const isTested = !isCostly && (result.kind === 'choice' || result.kind === 'test');
  const goesByOutcome = flow && (flow.throws.length > 0 || isTested) && operands.some(tellsOutcome);
  const remake = flow && !goesByOutcome ? remakeOf(ev, result, { operands, lastOldId }) : undefined;
  if (!flow || !remake) return { result };
  const reads = new Map([...read].map((cell) => [cell, shapeOf(cell.lastValue, 0)]));
  const fills = operands.flatMap((operand, place) => (!taints[place] && taintOf(operand) ? place : []));
  return { result, summary: { ...flow, remake, reads, fills } };
}

export class Summaries {
  private readonly large = new Set<FunctionDecl>();

  /** Evaluates a call with `run`, unless a summary can stand for it. */
  apply(ev: Evaluator, frame: Frame, call: Invocation, run: () => Value): Value {
    const [{ fn }, { handler }] = [frame, ev.budget];
    if (!fn || !handler || fn.isConstructor || call.syntax?.some((arg) => arg.isOut ?? arg.isRef)) return run();
    if (!this.large.has(fn)) {
      const { spent } = ev.budget;
      const result = run();
      if (ev.budget.spent - spent >= WORTH_A_SUMMARY) this.large.add(fn);
      return result;
    }

    const operands = [call.self ?? nothing, ...call.args];
    const key = [
      ...[fn, call.captured].map(idOf),
      ...[ev.isRehearsing, frame.distance > 0],
      ...[...frame.typeArgs.values()].map(({ name }) => name),
      ...(call.syntax ?? []).map(({ name }) => name),
      ...operands.map((operand) => shapeOf(operand)),
    ].join();
    const byConstants = kept(knownIn(handler), key, () => new Map());
    const costs = costsIn(handler);
    const isCostly = (costs.get(fn) ?? 0) > COSTLY;
    const constants = constantsIn(operands);
    const all = [...byConstants.values()];
    const known =
      byConstants.get(constants) ??
      ((isCostly || all.length >= ENOUGH_CONSTANTS) && all.every(Boolean) ? all[0] : undefined);
    if (known && [...known.reads].every(([cell, shape]) => shapeOf(cell.lastValue, 0) === shape))
      return assuming(
        'summary',
        ev.inFrame(frame, () => replay(ev, known, operands, byConstants.has(constants))),
      );
    const { spent } = ev.budget;
    const { result, summary } = summarise(ev, frame, operands, run, isCostly);
    costs.set(fn, (costs.get(fn) ?? 0) + ev.budget.spent - spent);
    byConstants.set(constants, summary);
    return result;
  }
}

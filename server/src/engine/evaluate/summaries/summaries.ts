import { idOf } from '../../../support/ids';
import { getOrInsert, memoizeWeak } from '../../../support/memo';
import { assuming } from '../../assumptions';
import { Accesses, type Cell } from '../../cells';
import type { FlowEvent, Flow, Step } from '../../../flow/flow';
import type { FunctionDecl } from '../../../ir/ir';
import { absorb, derivedTaint, taintOf, type AbstractLocation, type Taint } from '../../taint';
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
const COSTLY = 1500;
const SHORT = 150;
/**
 * What a handler may spend on one large call that it makes over and over, and that has no summary. Serializers that call
 * one another through an interface are inlined without end.
 */
const REPEATS = { large: 1000, total: 10_000 };

interface Summary extends PlainFlow {
  readonly remake: Remake;
  /** The shape of each outer variable and field that it read. */
  readonly reads: ReadonlyMap<Cell, string>;
  /** The operands, by place, into which it put something of the record. */
  readonly fills: readonly number[];
}

/** By function and shape, then by constants. `undefined` is for a call that was not plain. */
type Known = Map<string, Map<string, Summary | undefined>>;

const costsIn = memoizeWeak((_handler: object) => new Map<FunctionDecl, number>());
const repeatsIn = memoizeWeak((_handler: object) => new Map<string, number>());
const knownIn = memoizeWeak((_handler: object): Known => new Map());

/**
 * It may say how some work went, as `ok` does in `ThrowUnless(ok)`. Only the path knows that. Any result of work may, but
 * a function that checks one is short.
 */
function tellsOutcome(value: Value, isShort: boolean): boolean {
  const isFlag = (option: Value) => option.kind === 'literal' && typeof option.value === 'boolean';
  const options = optionsOf(value);
  if (options.some((option) => option.kind === 'object' && option.isCaughtFailure)) return true;
  return value.kind === 'choice' && (options.some(isFlag) || (isShort && taintOf(value)?.isOutcome === true));
}

const locationsOf = (operands: readonly Value[]): AbstractLocation[] =>
  operands.flatMap((operand) => taintOf(operand)?.locations ?? []);

const perhaps = (then: Flow, taint?: Taint): Step => ({
  op: 'branch',
  test: test({ is: 'unknown' }, taint),
  then,
  otherwise: [],
});

function replay(ev: Evaluator, summary: Summary, operands: readonly Value[], hasSameConstants: boolean): Value {
  const { callContext } = ev.frame;
  const given = derivedTaint(operands);
  const retaint: Repeat['retaint'] = (taint) => {
    const locations = taint.locations.flatMap((each) => (summary.own.has(each) ? (given?.locations ?? []) : each));
    return { ...taint, locations: [...new Set(locations)] };
  };
  for (const event of summary.events) {
    ev.budget.spend();
    if (event.kind === 'hold') {
      ev.emit(perhaps([{ ...event, callContext, from: event.from && retaint(event.from), isRepeat: true }]));
      continue;
    }
    const taint = event.taint && retaint(event.taint);
    ev.emit({ ...event, callContext, taint, isRepeat: true } as FlowEvent);
    if (event.kind === 'call' || event.kind === 'doubt') ev.noteWork(taint);
  }
  for (const { step, isOfRecord } of summary.throws)
    ev.emit(perhaps([{ ...step, callContext, rethrows: false }], isOfRecord ? given : undefined));
  for (const place of summary.fills) for (const object of objectsOf(operands[place])) absorb(object, operands);
  return summary.remake({ operands, hasSameConstants, retaint });
}

function summarise(ev: Evaluator, frame: Frame, operands: readonly Value[], run: () => Value, isCostly: boolean) {
  const [taints, locations] = [operands.map((each) => taintOf(each)), locationsOf(operands)];
  const [lastOldId, firstStep, { spent }] = [new Obj().id, ev.steps.length, ev.budget];
  const { result, read, hasSetFlag } = Accesses.during(frame.result.madeAt, run);
  const flow = hasSetFlag ? undefined : plainFlowOf(ev.steps.slice(firstStep), locations);
  const isTested = !isCostly && (result.kind === 'choice' || result.kind === 'test');
  const isShort = ev.budget.spent - spent < SHORT;
  const goesByOutcome =
    flow && (flow.throws.length > 0 || isTested) && operands.some((each) => tellsOutcome(each, isShort));
  const remake = flow && !goesByOutcome ? remakeOf(ev, result, { operands, lastOldId }) : undefined;
  if (!flow || !remake) return { result };
  const reads = new Map([...read].map((cell) => [cell, shapeOf(cell.lastValue, 0)]));
  const fills = operands.flatMap((operand, place) => (!taints[place] && taintOf(operand) ? place : []));
  // The next call is given another list, of which the summary would say nothing.
  if (fills.some((place) => objectsOf(operands[place]).some(({ collection }) => collection))) return { result };
  return { result, summary: { ...flow, remake, reads, fills } };
}

export class Summaries {
  private readonly large = new Set<FunctionDecl>();

  /** Evaluates a call with `run`, unless a summary can stand for it. Undefined if it has been evaluated too often. */
  apply(ev: Evaluator, frame: Frame, call: Invocation, run: () => Value): Value | undefined {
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
      ...[ev.isFirstPass, frame.distance > 0],
      ...[...frame.typeArgs.values()].map(({ name }) => name),
      ...(call.syntax ?? []).map(({ name }) => name),
      ...operands.map((operand) => shapeOf(operand)),
    ].join();
    const byConstants = getOrInsert(knownIn(handler), key, () => new Map());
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
    const [repeats, same] = [repeatsIn(handler), key + constants];
    if ((repeats.get(same) ?? 0) > REPEATS.total) return undefined;
    const { spent } = ev.budget;
    const { result, summary } = summarise(ev, frame, operands, run, isCostly);
    const cost = ev.budget.spent - spent;
    costs.set(fn, (costs.get(fn) ?? 0) + cost);
    // However large, the first of them is no repeat.
    if (cost >= REPEATS.large) repeats.set(same, repeats.has(same) ? (repeats.get(same) ?? 0) + cost : 0);
    byConstants.set(constants, summary);
    return result;
  }
}

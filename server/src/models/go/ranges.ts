import { Cell } from '../../engine/cells';
import { steppedCounter } from '../../engine/evaluate/counting';
import type { Evaluator } from '../../engine/evaluate/evaluator';
import { binary } from '../../engine/evaluate/operators';
import { asType } from '../../engine/evaluate/typing';
import type { Call, Native } from '../../engine/extension';
import { iterate } from '../../engine/library/iteration';
import { taintOf } from '../../engine/taint';
import { literal, nothing, Obj, objectsOf, type Closure, type Value } from '../../engine/values';
import type { Span } from '../../report/span';
import { rangeOver } from './channels';
import { withElement } from './goroutines';
import { loopUntilLeft } from './steps';
import { closuresIn, collectionIn } from '../../engine/contents';
import { oneOf } from '../../engine/choices';

/** Loops over `range`. */

/** `for i := range n` counts attempts like any other counter. */
function countTo(ev: Evaluator, at: Span, limit: Value, body: (count: Value) => void): void {
  const cell = new Cell(ev.region);
  const count = steppedCounter(cell, false, 1, at);
  ev.assign(cell, literal(0), { site: cell });
  const rounds = oneOf([literal(0), count]);
  loopUntilLeft(ev, at, (label) => {
    const otherwise = [{ op: 'jump', label, at } as const];
    ev.emit({ op: 'branch', test: binary('<', rounds, limit, at), then: [], otherwise, isLoopHead: true });
    body(rounds);
    ev.assign(cell, count, { site: at });
  });
}

const keys = new WeakMap<Value, Value>();

/** The `yield` of a function iterator. It is no outside call: an error that the body returns leaves the loop's function. */
export class LoopBody implements Native {
  constructor(readonly call: (call: Call) => Value) {}
}

/** A function iterator runs the loop's body each time that it calls `yield`. A body that leaves the loop never returns. */
function yieldsOf(iterator: Closure, wanted: 'keys' | 'values', at: Span): Native['iterate'] {
  return (body, ev) => {
    const call = ({ args: [first = nothing, second = nothing] }: Call) => {
      keys.set(second, first);
      body(wanted === 'values' ? second : first);
      return literal(true);
    };
    ev.callBack(iterator, [new Obj({ at, native: new LoopBody(call) })], at);
  };
}

/** What `range` gives: with one variable the keys of a slice or a map, and the elements of a channel or an iterator. */
export const range =
  (wanted: 'keys' | 'values') =>
  (ev: Evaluator, { args: [source = nothing], at }: Call): Value => {
    const [iterator] = closuresIn([source]);
    if (iterator) return new Obj({ at, native: { iterate: yieldsOf(iterator, wanted, at) } });
    const items = collectionIn(source);
    const elementOf = (entry: Value) => {
      const [key, value] = items?.collection.isKeyed
        ? ['Key', 'Value'].map((part) => objectsOf(entry)[0]?.fields.get(part)?.read())
        : [];
      const element = asType(ev, value ?? entry, items?.type?.args.at(-1));
      const index =
        key?.kind === 'literal' ? key : new Obj({ at, taint: taintOf(key), indexOf: items && { items, element } });
      keys.set(element, index);
      return { element, given: wanted === 'values' || !items || items.native?.iterate ? element : index };
    };
    const over = (body: (element: Value) => void, _: Evaluator, loopAt: Span) => {
      const isCount =
        source.kind === 'literal' ? typeof source.value === 'number' : objectsOf(source)[0]?.type?.name === 'int';
      if (isCount) countTo(ev, loopAt, source, body);
      else
        iterate(ev, source, loopAt, (entry) => {
          const { element, given } = elementOf(entry);
          withElement(ev, element, () => void body(given));
        });
    };
    const view = { of: source, element: (entry: Value) => elementOf(entry).given };
    return new Obj({ at, native: { iterate: rangeOver(source, at) ?? over, view } });
  };

export const keyOf = (_: Evaluator, { args: [element = nothing], at }: Call): Value =>
  keys.get(element) ?? new Obj({ at });

export function applyEach(ev: Evaluator, { args: [source = nothing, ...rest], at }: Call): Value {
  const [body] = closuresIn(rest);
  const apply = (element: Value) => void (body && ev.callBack(body, [element], at));
  const list = source.kind === 'object' && source.home && !taintOf(source) ? source.collection : undefined;
  if (list) list.added.forEach(apply);
  else iterate(ev, source, at, apply);
  return nothing;
}

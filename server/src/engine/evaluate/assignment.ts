import type { Span } from '../../report/span';
import { Cell, type Definition } from '../cells';
import { unwrittenCall } from '../extension';
import { setterName, type Expr, type ExprOf } from '../../ir/ir';
import { lastName } from '../../ir/walk';
import { writeElement } from '../library/collections';
import { fillWith } from '../library/parts';
import { absorb, carriedBy, taintOf } from '../taint';
import {
  literal,
  nothing,
  objectsOf,
  optionsOf,
  primitiveOf,
  ready,
  type Closure,
  type Obj,
  type Value,
} from '../values';
import { unlessPresent } from './branch-values';
import { callExtension } from './calls';
import { steppedCounter } from './counting';
import type { Evaluator } from './evaluator';
import { variableOf } from './frame';
import { grow, listAt, makesLonger } from './growing';
import { growText } from './growing-text';
import { holderOf, staticsOf } from './names';
import { binary, derived, orElse } from './operators';
import { keptForNextRound } from './previous-round';
import { asType, declarationOf } from './typing';
import { oneOf } from '../choices';

export type Origin = Pick<Definition, 'site' | 'at' | 'valueAt' | 'keyAt' | 'isBound'>;

export function declare(ev: Evaluator, expr: ExprOf<'declare'>): Value {
  const { callContext, targets } = ev.frame;
  const type = expr.type && ev.concrete(expr.type);
  // A loop's own variable is another in each round.
  const cell = targets.length > 0 ? new Cell(ev.region, type) : ev.cellAt(callContext, expr, type);
  const value = expr.value && asType(ev, ev.evaluate(expr.value, { expected: expr.type }), expr.type);
  ev.frame.variables.set(expr.name, cell);
  if (value) ev.assign(cell, value, { site: expr, at: expr.at, valueAt: expr.value.at });
  return value ?? nothing;
}

export function writeMember(ev: Evaluator, holder: Obj, name: string, value: Value, origin: Origin): void {
  const decl = declarationOf(ev, ready(holder));
  const declared = decl && ev.index.field(decl, name);
  const object = declared?.field.isStatic ? staticsOf(ev, declared.owner) : holder;
  if (declared?.field.setter) {
    ev.invoke(declared.field.setter, { at: origin.at ?? declared.field.at, self: object, args: [value] });
    return;
  }
  const { at } = origin;
  if (!declared && at && callExtension(ev, object, unwrittenCall(setterName(name), at, [value]))) return;
  const cell = ev.cellOf(object, name);
  ev.assign(cell, asType(ev, value, cell.type), origin);
  if (!object.isService) absorb(object, [value]);
}

export function cellNamed(ev: Evaluator, name: string): Cell | undefined {
  const { file } = ev.frame;
  const files = ev.dialect.modules ? [file, ...(ev.dialect.modules.siblings?.(file, ev.index.application) ?? [])] : [];
  const declares = (each: string) =>
    ev.index.modules.has(each, name) && ev.index.modules.module(each)?.variables?.includes(name);
  const variable = variableOf(ev.frame, name);
  const home = variable ? undefined : files.find(declares);
  return home === undefined ? variable : ev.moduleFrameOf(home).variables.get(name);
}

function holdersOf(ev: Evaluator, target: Expr): Obj[] {
  if (target.kind === 'name' && variableOf(ev.frame, target.name)) return [];
  let holder: Value | undefined;
  if (target.kind === 'member') holder = ev.evaluate(target.target);
  // A name that nothing declares, inside a class with an outside base, is that base's member.
  if (target.kind === 'name')
    holder = holderOf(ev, target.name) ?? (ev.dialect.modules ? undefined : ev.frame.self?.native && ev.frame.self);
  return holder?.kind === 'type' && holder.decl ? [staticsOf(ev, holder.decl)] : objectsOf(holder);
}

/** What is written into a part of a local object, as in `order.Buyer.Id = id`, is in that object. */
function taintWhole(ev: Evaluator, part: Expr, value: Value): void {
  let root = part;
  while (root.kind === 'member') root = root.target;
  const whole = root.kind === 'name' ? variableOf(ev.frame, root.name)?.read() : undefined;
  for (const object of objectsOf(whole)) {
    if (object.home && !object.isService && object !== ev.frame.self) absorb(object, [value]);
    else fillWith(object, taintOf(value));
  }
}

export function assignTo(
  ev: Evaluator,
  target: Expr,
  value: Value,
  origin: Origin,
  holders = holdersOf(ev, target),
): void {
  if (target.kind === 'index') {
    const key = ev.evaluate(target.key);
    for (const object of objectsOf(ev.evaluate(target.target))) {
      writeElement(ev, object, key, value, { ...origin, keyAt: target.key.at });
    }
  } else if (target.kind === 'list' || target.kind === 'record') {
    target.entries.forEach((entry, position) => {
      const key = entry.key?.kind === 'literal' ? String(entry.key.value) : undefined;
      assignTo(ev, entry.value, partOf(ev, value, key ?? position, entry.value), { site: entry, at: entry.at });
    });
  } else if (target.kind === 'declare' || target.kind === 'name' || target.kind === 'member') {
    for (const holder of holders) writeMember(ev, holder, target.name, value, { keyAt: target.at, ...origin });
    if (target.kind === 'member' && target.target.kind === 'member') taintWhole(ev, target.target, value);
    if (holders.length > 0 || target.kind === 'member') return;
    const known = target.kind === 'name' ? cellNamed(ev, target.name) : undefined;
    const cell = known ?? new Cell(ev.region, target.kind === 'declare' ? target.type : undefined);
    if (!known) ev.frame.variables.set(target.name, cell);
    ev.assign(cell, asType(ev, known ? keptForNextRound(ev, cell, target, value) : value, cell.type), origin);
  }
}

/** A part of a value that is taken apart, by name or by position. */
function partOf(ev: Evaluator, whole: Value, key: string | number, target: Expr): Value {
  if (typeof key === 'string') return ev.readMember(whole, key, target.at);
  const name = [
    ...(objectsOf(whole)
      .find((object) => object.home)
      ?.fields.keys() ?? []),
  ][key];
  return name === undefined ? derived([whole], target.at) : ev.readMember(whole, name, target.at);
}

/** `n++`, `n -= 2` and `n = n + 1` all step a counter; the direction is the operator. */
function stepOf({ operator, target, value }: ExprOf<'assign'>): '+' | '-' | undefined {
  const own = value.kind === 'binary' && lastName(value.left) === lastName(target) ? value.operator : undefined;
  const step = operator ?? own;
  return step === '+' || step === '-' ? step : undefined;
}

const literalIn = (expr: Expr) => expr.kind === 'literal' && expr.value;

const handlersIn = (event: Value): Closure[] => optionsOf(event).filter((option) => option.kind === 'closure');

function withHandler(event: Value, added: Closure, holder: Obj | undefined): Value {
  // One object may stand for the instances of a service that several subscribers each have to themselves.
  const isOneInstance = !holder?.isService || holder.isOneInstance === true;
  const beside = (earlier: Closure): Closure => {
    if (earlier.fns[0] === added.fns[0]) return earlier;
    return isOneInstance || earlier.self === added.self
      ? { ...earlier, isSuperseded: true }
      : { ...earlier, mayBeSuperseded: true };
  };
  return oneOf([...handlersIn(event).map(beside), added]);
}

/** It may be removed only once the events are over, so it still counts. */
const withoutHandler = (event: Value, removed: Closure): Value =>
  oneOf([...handlersIn(event).filter(({ fns }) => fns[0] !== removed.fns[0]), removed]);

/**
 * `next = record.Offset + 1` in a loop over a batch: the variable keeps that record's position when the loop is left.
 * So does a field that is given `Map.of(partition, offset)`, when the same code makes the next record's.
 */
function keptPosition(ev: Evaluator, cell: Cell, value: Value, at: Span): Value {
  const mayChange = value.kind !== 'object' || (value.collection && !value.collection.isImmutable);
  const from = mayChange ? undefined : taintOf(value);
  if (from?.facet !== 'position') return value;
  const location = ev.locationAt(cell.identity, 'position');
  ev.emitEvent('hold', at, { location, from, replaces: true });
  return carriedBy(value, { locations: [location] });
}

const outlivesRound = (ev: Evaluator, target: Expr, value: Value, holder: Obj | undefined): boolean =>
  objectsOf(value)[0]?.collection
    ? holder !== undefined && holder === ev.frame.self
    : target.kind === 'name' && ev.frame.targets.length > 0;

export function assignment(ev: Evaluator, expr: ExprOf<'assign'>): Value {
  const { target, operator, at } = expr;
  const name = lastName(target) ?? '';
  const holders = holdersOf(ev, target);
  const [holder] = holders;
  const cell = holder ? ev.cellOf(ready(holder), name) : target.kind === 'name' ? cellNamed(ev, name) : undefined;
  // Go's `return err` assigns a named result to itself, which must not cut it off from the call that failed.
  if (cell && !holder && !operator && expr.value.kind === 'name' && expr.value.name === name)
    return ev.evaluate(expr.value);
  const grown = grow(ev, expr, cell?.read() ?? listAt(ev, expr));
  if (grown) return grown;
  const right = () =>
    ev.evaluate(expr.value, { expected: cell?.type, use: name === '_' && !cell ? 'dropped' : 'used' });
  const old = operator && ev.evaluate(target);
  // A variable that keeps its item for another attempt is not filled again.
  const fill = (held: Value) => (taintOf(held) ? unlessPresent(ev, held, right) : right());
  let value = old && operator === '??' ? orElse(old, () => fill(old)) : right();

  const size = operator ? primitiveOf(value) : expr.value.kind === 'binary' && literalIn(expr.value.right);
  if (old && operator !== '??') {
    if (value.kind !== 'closure') value = binary(operator, old, value, at);
    else value = operator === '-' ? withoutHandler(old, value) : withHandler(old, value, holder);
  }
  const before = cell && makesLonger(expr) ? cell.read() : undefined;
  const text = cell && before && growText(ev, expr, cell, before, value);
  if (text) value = text;
  const step = text ? undefined : stepOf(expr);
  if (
    step &&
    cell &&
    value.kind !== 'closure' &&
    typeof primitiveOf(value) !== 'string' &&
    !optionsOf(value).some((each) => each.kind === 'closure')
  ) {
    const by = typeof size === 'number' ? (step === '-' ? -size : size) : undefined;
    value = Object.assign(steppedCounter(cell, step === '-', by, at), { taint: taintOf(value) });
  } else if (cell && outlivesRound(ev, target, value, holder)) value = keptPosition(ev, cell, value, at);
  if (name !== '_' || cell) assignTo(ev, target, value, { site: expr, at, valueAt: expr.value.at }, holders);
  return expr.isPostfix ? binary(step === '+' ? '-' : '+', value, literal(1), at) : value;
}

import { unwrittenCall } from '../extension';
import type { Entry, Expr, ExprOf } from '../../ir/ir';
import { lastName } from '../../ir/walk';
import { addElement, addElements } from '../library/collections';
import { objectsOf, type Value } from '../values';
import type { Evaluator } from './evaluator';
import { isGatheredText } from './growing-text';
import { collectionIn } from '../contents';

/** `x += more`, `x = x + more`, `x = [...x, one]` and `x = x.concat(more)` all add to the list that `x` stands for. */

/** A part with no `isSpread` is spread if it is a list. */
type Addition = Pick<Entry, 'value' | 'isSpread'>;

function isSame(a: Expr, b: Expr): boolean {
  // `table[key] ?? []` is the same list, once there is one.
  if (a.kind === 'binary' && a.operator === '??') return isSame(a.left, b);
  if (a.kind === 'index' && b.kind === 'index') return isSame(a.target, b.target) && isSame(a.key, b.key);
  if (a.kind !== b.kind || lastName(a) !== lastName(b)) return false;
  return a.kind === 'member' && b.kind === 'member'
    ? isSame(a.target, b.target)
    : a.kind === 'name' || a.kind === 'this';
}

function additionsIn({ target, operator, value }: ExprOf<'assign'>): readonly Addition[] | undefined {
  if (operator) return operator === '+' ? [{ value, isSpread: true }] : undefined;
  if (value.kind === 'binary' && value.operator === '+' && isSame(value.left, target))
    return [{ value: value.right, isSpread: true }];
  if (value.kind === 'call' && value.callee.kind === 'member' && value.callee.name === 'concat')
    return isSame(value.callee.target, target) ? value.args : undefined;
  const entries = value.kind === 'list' ? value.entries : [];
  const others = entries.filter((entry) => !(entry.isSpread && isSame(entry.value, target)));
  return others.length < entries.length ? others.map((entry) => ({ isSpread: false, ...entry })) : undefined;
}

/** `x += more`, `x = x + a + b` and `x = Buffer.concat([x, more])`. */
export function makesLonger({ target, operator, value }: ExprOf<'assign'>): boolean {
  const startsWithTarget = (sum: Expr): boolean =>
    sum.kind === 'binary' && sum.operator === '+' && (isSame(sum.left, target) || startsWithTarget(sum.left));
  const [parts] = value.kind === 'call' && lastName(value.callee) === 'concat' ? value.args : [];
  const isAmongParts = parts?.value.kind === 'list' && parts.value.entries.some((entry) => isSame(entry.value, target));
  return operator ? operator === '+' : startsWithTarget(value) || isAmongParts;
}

/** Undefined for any other assignment. */
export function grow(ev: Evaluator, expr: ExprOf<'assign'>, old: Value | undefined): Value | undefined {
  const list = collectionIn(old);
  const additions =
    list && !list.collection.isKeyed && !isGatheredText(list) && ev.dialect.isDynamic ? additionsIn(expr) : undefined;
  if (!list || !additions) return undefined;
  for (const { value: part, isSpread } of additions) {
    const { at } = part;
    const value = ev.evaluate(part);
    const call = { ...unwrittenCall('the addition', at, [value]), receiver: old };
    // The variable may stand for several lists, of which each grows.
    for (const each of objectsOf(old).filter(({ collection }) => collection)) {
      if (isSpread ?? collectionIn(value)) addElements(ev, each, value, at, call);
      else addElement(ev, each, value, at, at, call);
    }
  }
  return old;
}

/** The list in a table that `table[key] = [...table[key], one]` makes longer. */
export const listAt = (ev: Evaluator, expr: ExprOf<'assign'>): Value | undefined =>
  expr.target.kind === 'index' && ev.dialect.isDynamic && additionsIn(expr) ? ev.evaluate(expr.target) : undefined;

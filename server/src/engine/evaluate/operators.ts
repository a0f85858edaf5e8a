import type { Span } from '../../report/span';
import type { BinaryOperator, Primitive } from '../../ir/ir';
import { isOfFailure } from '../library/answers';
import { hasElements } from '../library/emptiness';
import { derivedTaint, taintOf } from '../taint';
import { isDefault, isNull, literal, Obj, optionsIn, optionsOf, primitiveOf, test, type Value } from '../values';
import { compareWithLimit, sumOf, type Comparison } from './counting';
import { mapChoice } from '../choices';

/** Whether a value counts as true on every path, false on every path, or neither. */
export function truthOf(value: Value): boolean | undefined {
  if (value.kind === 'literal') return Boolean(value.value);
  if (value.kind !== 'choice') return isSurelyPresent(value) ? true : undefined;
  const first = value.options[0] && truthOf(value.options[0].value);
  return first !== undefined && value.options.every((option, place) => place === 0 || truthOf(option.value) === first)
    ? first
    : undefined;
}

function isSurelyPresent(value: Value): boolean {
  if (value.kind === 'object') return (value.home !== undefined && !value.collection) || value.isCaughtFailure === true;
  return value.kind === 'closure' || value.kind === 'task' || value.kind === 'type';
}

export const negate = (value: Value): Value =>
  mapChoice(value, (option) => {
    const truth = truthOf(option);
    return truth === undefined ? test({ is: 'not', of: option }, taintOf(option)) : literal(!truth);
  });

/** An unknown value computed from others. */
export function derived(inputs: readonly Value[], at: Span): Obj {
  const objects = optionsIn(inputs).filter((input) => input.kind === 'object');
  const randomAt = objects.find((input) => input.randomAt)?.randomAt;
  const unseen = objects.find((input) => input.unseen)?.unseen;
  return new Obj({ at, inputs, randomAt, unseen, taint: derivedTaint(inputs) });
}

export function isPresent(value: Value): Value {
  return mapChoice(value, (option) => {
    if (option.kind === 'literal') return literal(option.value !== null);
    if (option.kind !== 'object') return literal(true);
    if (option.home ?? option.isCaughtFailure ?? option.native) return literal(true);
    const { taint } = option;
    return taint?.isItem
      ? test({ is: 'present', locations: taint.locations })
      : test({ is: 'unknown', key: `${option.id} present` }, taint);
  });
}

const mirrored: Record<Comparison, Comparison> = { '==': '==', '!=': '!=', '<': '>', '<=': '>=', '>': '<', '>=': '<=' };
export const isComparison = (operator: BinaryOperator): operator is Comparison => operator in mirrored;

function compute(operator: BinaryOperator, left: Primitive, right: Primitive): Primitive | undefined {
  if (operator === '==') return left === right;
  if (operator === '!=') return left !== right;
  if (operator === '+' && (typeof left === 'string' || typeof right === 'string')) return `${left ?? ''}${right ?? ''}`;
  if (typeof left !== 'number' || typeof right !== 'number') return undefined;
  const results: Partial<Record<BinaryOperator, Primitive>> = {
    '<': left < right,
    '<=': left <= right,
    '>': left > right,
    '>=': left >= right,
    '+': left + right,
    '-': left - right,
    '*': left * right,
  };
  return results[operator];
}

/** Compares a number that is either zero or at least one. */
function compareCount(operator: Comparison, isPositive: Value, limit: Primitive): Value | undefined {
  const [atZero, atOne, atMany] = [0, 1, Number.MAX_SAFE_INTEGER].map((count) => compute(operator, count, limit));
  if (atZero === atOne || atOne !== atMany) return undefined;
  return atOne ? isPositive : negate(isPositive);
}

function compareWithLiteral(operator: Comparison, value: Value, constant: Primitive): Value {
  const taint = taintOf(value);
  if (operator === '==' || operator === '!=') {
    const asked = (holds: Value) => (operator === '==' ? holds : negate(holds));
    if (constant === null) return asked(negate(isPresent(value)));
    if (typeof constant === 'boolean') return asked(constant ? value : negate(value));
  }
  if (value.kind !== 'object') return test({ is: 'unknown' }, taint);
  const isPositive = hasElements(value.sizeOf) ?? (value.counter && literal(true));
  const counted = isPositive && compareCount(operator, isPositive, constant);
  if (counted) return counted;
  if (operator === '!=') return negate(compareWithLiteral('==', value, constant));
  const isComparison = operator !== '==' && !isOfFailure(value);
  return test({ is: 'unknown', key: `${value.id}${operator}${constant}`, isComparison }, taint);
}

function compare(operator: Comparison, left: Value, right: Value): Value {
  // `result === TIMED_OUT`
  if (left === right && left.kind === 'object' && (operator === '==' || operator === '!='))
    return literal(operator === '==');
  // `outcome == Failed`, where the outcome is another of Kotlin's objects.
  const [first, second] = [left, right].map((side) => side.kind === 'object' && side.home && !side.unseen && side.decl);
  if (first && second && first !== second && (operator === '==' || operator === '!='))
    return literal(operator === '!=');
  // `await Task.WhenAny(work, delay) == work`
  if (left.kind === 'task' && right.kind === 'task')
    return literal(
      (left.ids.length === right.ids.length && left.ids.every((id) => right.ids.includes(id))) === (operator === '=='),
    );
  if (right.kind === 'literal') return compareWithLiteral(operator, left, right.value);
  if (left.kind === 'literal') return compareWithLiteral(mirrored[operator], right, left.value);
  // `level == logrus.PanicLevel`, where the caller has passed that very constant.
  const isSameConstant = left.kind === 'object' && right.kind === 'object' && left.path && left.path === right.path;
  if (isSameConstant && (operator === '==' || operator === '!=')) return literal(operator === '==');
  // An error's status or text says what kind it is, and counts nothing.
  const isComparison = operator !== '==' && operator !== '!=' && !isOfFailure(left) && !isOfFailure(right);
  return test({ is: 'unknown', isComparison }, derivedTaint([left, right]));
}

function arithmetic(operator: BinaryOperator, left: Value, right: Value, at: Span): Value {
  const result = derived([left, right], at);
  const [base, constant] = operator === '+' && left.kind === 'literal' ? [right, left] : [left, right];
  const added = constant.kind === 'literal' && typeof constant.value === 'number' ? constant.value : undefined;
  if (base.kind === 'object' && added !== undefined && (operator === '+' || operator === '-'))
    result.sum = sumOf(base, operator === '+' ? added : -added);
  if (result.taint?.facet !== 'position') return result;
  const amount = primitiveOf(taintOf(left)?.facet === 'position' ? right : left);
  const sign = operator === '+' ? 1 : operator === '-' ? -1 : NaN;
  const delta = (result.taint.delta ?? 0) + sign * (typeof amount === 'number' ? amount : NaN);
  result.taint = { ...result.taint, delta, addedAt: at };
  return result;
}

const MAX_COMBINATIONS = 16;

/** Any operator that evaluates both of its sides. */
export function binary(operator: BinaryOperator, left: Value, right: Value, at: Span): Value {
  const limitTest =
    isComparison(operator) &&
    (compareWithLimit(operator, left, right) ?? compareWithLimit(mirrored[operator], right, left));
  if (limitTest) return limitTest;
  // `err != nil` stays exact, however many callees may have given the error.
  const isNullCheck = isNull(left) || isNull(right);
  if (!isNullCheck && optionsOf(left).length * optionsOf(right).length > MAX_COMBINATIONS)
    return derived([left, right], at);
  return mapChoice(left, (first) =>
    mapChoice(right, (second) => {
      const known =
        first.kind === 'literal' && second.kind === 'literal'
          ? compute(operator, first.value, second.value)
          : undefined;
      if (known !== undefined) return literal(known);
      return isComparison(operator) ? compare(operator, first, second) : arithmetic(operator, first, second, at);
    }),
  );
}

/** `left ?? right`. An unseen value stays unseen, unless it is an environment variable that nothing sets. */
export function orElse(left: Value, right: () => Value): Value {
  if (truthOf(isPresent(left)) === true) return left;
  const fallback = right();
  return mapChoice(left, (option) => {
    const variable = option.kind === 'object' && isDefault(fallback) ? option.unsetVariable : undefined;
    return isNull(option) ? fallback : (variable?.giveWayTo(fallback) ?? option);
  });
}

import type { Span } from '../../report/span';
import { assuming } from '../assumptions';
import type { Cell } from '../cells';
import { taintOf } from '../taint';
import { Obj, optionsOf, test, type Condition, type Value } from '../values';

/**
 * Counters, such as a retry loop's. A test of one against a limit is left to the paths, which count exactly
 * (`flow/paths/counts.ts`), so that `for (i = 0; i < 3; i++) … if (i == 3) throw` is seen never to throw.
 */

export type Comparison = '==' | '!=' | '<' | '<=' | '>' | '>=';

/** Stands for any limit that the code does not show, so that `max` and `max - 1` stay one apart. */
const UNSEEN_LIMIT = 1_000_000;

/** A counter's value after a step of `by`, or of an unknown size. */
export const steppedCounter = (cell: Cell, isFalling: boolean, by: number | undefined, at: Span): Obj =>
  new Obj({ at, counter: { cell: cell.identity, isFalling, by } });

/** `value + amount`, for a value that is not known. */
export const sumOf = (value: Obj, amount: number): Obj['sum'] => ({
  base: value.sum?.base ?? value,
  amount: (value.sum?.amount ?? 0) + amount,
});

const baseOf = (object: Obj): Obj => object.sum?.base ?? object;

/** The option of a value that is a counter, or a counter plus a constant. */
function counterIn(value: Value): Obj | undefined {
  const counters = optionsOf(value).filter(
    (option): option is Obj => option.kind === 'object' && baseOf(option).counter !== undefined,
  );
  // A semaphore's permits go up and down, so a step up does not say that there are any.
  return counters.find((each) => baseOf(each).counter?.isFalling) ?? counters[0];
}

function numberFor(limit: Value): { number: number; isSeen: boolean } {
  const options = optionsOf(limit);
  const [unseen] = options.filter((option) => option.kind === 'object');
  const [seen] = options.flatMap((option) => (option.kind === 'literal' ? Number(option.value) : []));
  return unseen || seen === undefined || Number.isNaN(seen)
    ? { number: assuming('unseenLimit', UNSEEN_LIMIT) + (unseen?.sum?.amount ?? 0), isSeen: false }
    : { number: seen, isSeen: true };
}

/** The counts at which `count OPERATOR limit` holds, and whether the answer is to be turned round. */
function countsFor(
  operator: Comparison,
  limit: number,
  isFalling: boolean,
): [from: number, to: number, isNot: boolean] {
  if (operator === '==' || operator === '!=') return [limit, limit, operator === '!='];
  const isBelow = operator === '<' || operator === '<=';
  const firstAbove = operator === '<' || operator === '>=' ? limit : limit + 1;
  return isFalling ? [-Infinity, firstAbove - 1, !isBelow] : [firstAbove, Infinity, isBelow];
}

/** Undefined where `value` is no counter. */
export function compareWithLimit(operator: Comparison, value: Value, limit: Value): Value | undefined {
  const counted = counterIn(value);
  const counter = counted && baseOf(counted).counter;
  if (!counter) return undefined;
  const { number, isSeen } = numberFor(limit);
  // `failures > 0` only asks whether there has been a step, which the path knows from the assignment.
  if (number === 0 && !counter.isFalling && !counted.sum) return undefined;
  const [from, to, isNot] = countsFor(operator, number - (counted.sum?.amount ?? 0), counter.isFalling);
  const first = optionsOf(value).find((option) => option.kind === 'literal')?.value;
  const isInclusive = operator === (counter.isFalling ? '>=' : '<=');
  const condition: Condition = {
    is: 'spent',
    counter: counter.cell,
    isFalling: counter.isFalling,
    from,
    to,
    rounds: isSeen && typeof first === 'number' ? Math.abs(number - first) + Number(isInclusive) : undefined,
    isOfItems: optionsOf(limit).some((option) => option.kind === 'object' && taintOf(baseOf(option).sizeOf)),
  };
  return isNot ? test({ is: 'not', of: test(condition) }) : test(condition);
}

/** What a `set` step says of a value that a counter may take. */
export function countOf(value: Value): { isReset: boolean; amount?: number } {
  if (value.kind === 'object' && value.counter) return { isReset: false, amount: value.counter.by };
  return {
    isReset: true,
    amount: value.kind === 'literal' && typeof value.value === 'number' ? value.value : undefined,
  };
}

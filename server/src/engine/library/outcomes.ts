import { getOrInsert } from '../../support/memo';
import { Cell } from '../cells';
import type { Evaluator } from '../evaluate/evaluator';
import { truthOf } from '../evaluate/operators';
import type { Call } from '../extension';
import {
  literal,
  nothing,
  test,
  type Choice,
  type Closure,
  type Collection,
  type Outcome,
  type Value,
} from '../values';
import { setFlag, whereSet } from './flags';

/** A list of results, one for each item. A path remembers which kinds of result have gone in. */

const MAX_OUTCOMES = 4;

export function noteOutcome(ev: Evaluator, collection: Collection, element: Value): void {
  const result = element.kind === 'task' ? element.result : element;
  if (result.kind !== 'choice' || !result.gate || result.options.length > MAX_OUTCOMES) return;
  const outcomes = (collection.outcomes ??= new Map<object, Outcome>());
  for (const { site, value } of result.options) {
    const { flag } = getOrInsert(outcomes, site, () => ({ value, flag: new Cell(ev.root) }));
    const options = result.options.map((option) => ({ site: option.site, value: literal(option.site === site) }));
    const isThisOne: Choice = { ...result, options };
    ev.branch(
      isThisOne,
      () => (setFlag(ev, flag), true),
      () => true,
    );
  }
}

/** `answer` on the paths where the test gives that for some element; otherwise it is not known. */
export function whereSomeElement(
  ev: Evaluator,
  { outcomes }: Collection,
  asks: Closure,
  answer: boolean,
  { at }: Call,
): Value {
  const gives = (value: Value) => {
    let given: Value = nothing;
    ev.maybe(() => (given = ev.callBack(asks, [value], at)));
    return truthOf(given) === answer;
  };
  return [...(outcomes?.values() ?? [])]
    .filter(({ value }) => gives(value))
    .reduce<Value>((otherwise, { flag }) => whereSet(flag, literal(answer), otherwise), test({ is: 'unknown' }));
}

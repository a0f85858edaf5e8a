import type { Span } from '../../report/span';
import { Cell } from '../cells';
import { nothing, type Value } from '../values';
import type { Evaluator } from './evaluator';
import { isPresent } from './operators';

/** A value that depends on a test which the path decides. */

interface Side {
  /** What a path remembers this side by. */
  readonly site: object;
  readonly make: () => Value;
}

export function valueOfBranch(ev: Evaluator, condition: Value, then: Side, otherwise: Side): Value {
  const result = new Cell(ev.region);
  const taking =
    ({ site, make }: Side) =>
    () => (ev.assign(result, make(), { site }), true);
  ev.branch(condition, taking(then), taking(otherwise));
  return result.readAny() ?? nothing;
}

/** The same, where the place of the test is all that tells the sides apart. */
export function either(ev: Evaluator, condition: Value, at: Span, then: () => Value, otherwise: () => Value): Value {
  const side = (make: () => Value, purpose: string) => ({
    site: ev.frame.callContext.stable(at, purpose, () => ({})),
    make,
  });
  return valueOfBranch(ev, condition, side(then, 'then'), side(otherwise, 'otherwise'));
}

/** What `make` gives, which runs only on the paths where `value` is null. */
export function unlessPresent(ev: Evaluator, value: Value, make: () => Value): Value {
  let made: Value = nothing;
  ev.branch(
    isPresent(value),
    () => true,
    () => ((made = make()), true),
  );
  return made;
}

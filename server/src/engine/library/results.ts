import { derived } from '../evaluate/operators';
import type { Call } from '../extension';
import { literal, objectsOf, type Obj, type Value } from '../values';
import { anyOf } from './table';
import { mapChoice } from '../choices';

/** Result types of libraries, such as FluentResults' and Vavr's: `Result.Fail(error)` says so when it is asked. */

const types = anyOf('(Unit)?Result Results Either Try Outcome Fin ErrorOr Error');
const failures = anyOf('[fF]ail(ure|ed)? [eE]rr(or)? [lL]eft Unexpected');
const successes = anyOf('[oO]k [sS]ucc(ess)? [rR]ight');
const asksSuccess = anyOf('[iI]s_?([sS]ucc(ess(ful)?)?|[oO]k|[rR]ight) Succeeded');
const asksFailure = anyOf('[iI]s_?([fF]ail(ure|ed)?|[eE]rr(or)?|[lL]eft|Faulted)');
const packages = anyOf('neverthrow ts-results(-es)? oxide\\.ts fp-ts/.* result returns(\\.\\w+)?');

const hasSucceeded = new WeakMap<Obj, boolean>();

/** Undefined for a call that makes no result. */
export function makeResult({ name, receiver, args, at, module, declared }: Call): Value | undefined {
  const isSuccess = successes.test(name);
  if (declared ?? !(isSuccess || failures.test(name))) return undefined;
  const [owner] = objectsOf(receiver);
  if (!(owner?.path !== undefined && types.test(owner.name ?? owner.path)) && !packages.test(module ?? ''))
    return undefined;
  const result = derived(args, at);
  hasSucceeded.set(result, isSuccess);
  return result;
}

const asksOutcome = (name: string): boolean => asksSuccess.test(name) || asksFailure.test(name);

/** What `result.IsSuccess` gives, where some path has made the result. `otherwise` asks any other object. */
export function outcomeOf(result: Value, name: string, otherwise: (option: Value) => Value): Value | undefined {
  if (!objectsOf(result).some((object) => hasSucceeded.has(object)) || !asksOutcome(name)) return undefined;
  return mapChoice(result, (option) => {
    const isSuccess = option.kind === 'object' ? hasSucceeded.get(option) : undefined;
    return isSuccess === undefined ? otherwise(option) : literal(isSuccess === asksSuccess.test(name));
  });
}

/** Whether `Match` runs its first callback for this one of a result's values. Undefined where nothing says. */
export function isFirstKind(option: Value, result: Value): Value | undefined {
  if (option.kind !== 'object') return undefined;
  // `OneOf<Receipt, Refusal>` lists its callbacks in the order of its types.
  const kinds = objectsOf(result).find(({ type }) => type?.args.length === 2)?.type;
  const place = kinds?.name === 'OneOf' ? kinds.args.findIndex(({ name }) => name === option.type?.name) : -1;
  if (place >= 0) return literal(place === 0);
  const isSuccess = option.isCaughtFailure ? false : hasSucceeded.get(option);
  return isSuccess === undefined ? undefined : literal(isSuccess);
}

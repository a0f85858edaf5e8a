import type { Evaluator } from '../../engine/evaluate/evaluator';
import { derived, isPresent, negate } from '../../engine/evaluate/operators';
import type { Call } from '../../engine/extension';
import { failable, raiseAgain } from '../../engine/library/failures-as-values';
import { anyOf } from '../../engine/library/table';
import { nothing, Obj, objectsOf, type Value } from '../../engine/values';
import { closuresIn } from '../../engine/contents';

/** Vavr's `Try`, and the `Either` or `Option` made of one, which hold a failure until the code asks for it. */

type Outcome = ReturnType<typeof failable>;

const makers = anyOf('of(Supplier|Callable)? run(Runnable)?');
const steps = anyOf('(map|flatMap|andThen)(Try)?');
const fallbacks = anyOf('recover(With)? orElse orElseRun getOrElse(Get|Try)? getOrNull');
const outcomes = new WeakMap<Obj, Outcome>();

function unwrap(ev: Evaluator, call: Call, { result, failure }: Outcome): Value {
  ev.branch(
    isPresent(failure),
    () => raiseAgain(ev, call.at),
    () => true,
  );
  return result;
}

function attempt(ev: Evaluator, call: Call, run: () => Value): Obj {
  const outcome = failable(ev, call.at, () => {
    const given = run();
    const [inner] = objectsOf(given).flatMap((each) => outcomes.get(each) ?? []);
    return inner ? unwrap(ev, call, inner) : given;
  });
  const object: Obj = new Obj({ at: call.at, native: { call: (next) => callOn(ev, next, object, outcome) } });
  outcomes.set(object, outcome);
  return object;
}

function callOn(ev: Evaluator, call: Call, self: Obj, outcome: Outcome): Value {
  const { name, args, at } = call;
  const { result, failure } = outcome;
  const [first, second] = closuresIn(args);
  const run = (value: Value, fn = first) => (fn ? ev.callBack(fn, [value], at) : nothing);
  const either = (failed?: () => Value, succeeded?: () => Value) =>
    ev.branch(
      isPresent(failure),
      () => (failed?.(), true),
      () => (succeeded?.(), true),
    );

  if (/^is(?:Failure|Empty|Left)$/.test(name)) return isPresent(failure);
  if (/^is(?:Success|Right|Defined)$/.test(name)) return negate(isPresent(failure));
  if (name === 'getCause' || name === 'getLeft') return failure;
  if (steps.test(name))
    return attempt(ev, call, () => {
      const given = run(unwrap(ev, call, outcome));
      return name.startsWith('andThen') ? result : given;
    });
  if (name.startsWith('recover')) return attempt(ev, call, () => (either(() => run(failure)), result));
  if (/^(?:onFailure|peekLeft|onEmpty)$/.test(name) || fallbacks.test(name)) either(() => run(failure));
  else if (/^(?:onSuccess|peek|forEach)$/.test(name)) either(undefined, () => run(result));
  else if (name === 'fold')
    either(
      () => run(failure),
      () => run(result, second),
    );
  else if (name.startsWith('andFinally')) run(nothing);
  // What else takes the failure over, such as `get`, is taken to pass it on.
  else if (!/^(?:mapFailure|mapLeft|toEither|toOption)$/.test(name)) return unwrap(ev, call, outcome);
  return /^(?:get|fold)/.test(name) ? derived([result], at) : self;
}

export function callTry(call: Call, ev: Evaluator): Value | undefined {
  const { name, receiver, args, at } = call;
  if (receiver?.kind !== 'object' || receiver.path !== 'Try' || !makers.test(name)) return undefined;
  const [fn] = closuresIn(args);
  return fn && attempt(ev, call, () => ev.callBack(fn, [], at));
}

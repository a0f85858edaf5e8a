import { either } from '../../engine/evaluate/branch-values';
import type { Evaluator } from '../../engine/evaluate/evaluator';
import { isPresent, negate } from '../../engine/evaluate/operators';
import type { Call, Native } from '../../engine/extension';
import { failable, raiseAgain } from '../../engine/library/failures-as-values';
import { derivedTaint } from '../../engine/taint';
import { isNull, nothing, Obj, objectsOf, optionsOf, type Value } from '../../engine/values';
import { runGiven, runOn, scopeFunctions } from './lambdas';
import { mapChoice } from '../../engine/choices';

/** `Result` and `runCatching`, and Arrow's `Either.catch`, which hold a failure until the code asks for it. */

class Outcome implements Native {
  /** The object that was made for it. What comes out of a collection is a copy of that. */
  holder?: Obj;

  /** `failure` is null on the paths where it succeeded. */
  constructor(
    readonly result: Value,
    readonly failure: Value,
  ) {}

  member(name: string): Value | undefined {
    if (name === 'isFailure') return isPresent(this.failure);
    return name === 'isSuccess' ? negate(isPresent(this.failure)) : undefined;
  }
}

function resultOf({ at, receiver }: Call, { result, failure }: Pick<Outcome, 'result' | 'failure'>): Obj {
  const native = new Outcome(result, failure);
  const taint = derivedTaint([result]);
  const name = objectsOf(receiver).some(({ type, path }) => (type?.name ?? path) === 'Either') ? 'Either' : 'Result';
  return (native.holder = new Obj({ at, native, taint, type: { name, args: [] } }));
}

const outcomeIn = (value: Value): Outcome | undefined =>
  value.kind === 'object' && value.native instanceof Outcome ? value.native : undefined;

const arrowNames = new Map(
  Object.entries({
    onLeft: 'onFailure',
    tapLeft: 'onFailure',
    onRight: 'onSuccess',
    orNull: 'getOrNull',
    leftOrNull: 'exceptionOrNull',
    getOrHandle: 'getOrElse',
    bind: 'getOrThrow',
  }),
);

function callOnResult(ev: Evaluator, call: Call, receiver: Value): Value | undefined {
  const { name, args, syntax, at } = call;
  const isEither = objectsOf(receiver).some(({ type }) => type?.name === 'Either');
  const result = mapChoice(receiver, (option) => outcomeIn(option)?.result ?? option);
  const failure = mapChoice(receiver, (option) => outcomeIn(option)?.failure ?? nothing);
  const run = (value: Value, fn = args[0]) => runGiven(ev, call, fn, [value]);
  const caught = () =>
    objectsOf(failure).find((each) => each.isCaughtFailure) ?? new Obj({ at, isCaughtFailure: true });
  const pick = (failed: () => Value, succeeded: () => Value, place = at) =>
    either(ev, isPresent(failure), place, failed, succeeded);
  const unwrap = () => (
    ev.branch(
      isPresent(failure),
      () => raiseAgain(ev, at),
      () => true,
    ),
    result
  );
  const recovered = () =>
    pick(
      () => run(caught()),
      () => result,
    );
  const named = (key: string, place: number) => args[syntax.findIndex((arg) => arg.name === key)] ?? args[place];

  switch (isEither ? (arrowNames.get(name) ?? name) : name) {
    case 'isLeft':
      return isPresent(failure);
    case 'isRight':
      return negate(isPresent(failure));
    case 'mapLeft':
      return (
        pick(
          () => run(caught()),
          () => nothing,
        ),
        receiver
      );
    case 'getOrThrow':
      return unwrap();
    case 'getOrNull':
    case 'getOrDefault':
      return pick(
        () => args[0] ?? nothing,
        () => result,
      );
    case 'getOrElse':
      return recovered();
    case 'exceptionOrNull':
      return failure;
    case 'onFailure':
      return (
        ev.branch(
          isPresent(failure),
          () => (run(caught()), true),
          () => true,
        ),
        receiver
      );
    case 'onSuccess':
      return (
        ev.branch(
          isPresent(failure),
          () => true,
          () => (run(result), true),
        ),
        receiver
      );
    case 'fold': {
      const failed = isEither ? named('ifLeft', 0) : named('onFailure', 1);
      const succeeded = isEither ? named('ifRight', 1) : named('onSuccess', 0);
      return pick(
        () => run(caught(), failed),
        () => run(result, succeeded),
      );
    }
    case 'map':
      return resultOf(call, {
        result: pick(
          () => nothing,
          () => run(result),
        ),
        failure,
      });
    case 'mapCatching':
      return resultOf(
        call,
        failable(ev, at, () => run(unwrap())),
      );
    case 'recover':
      return resultOf(call, { result: recovered(), failure: nothing });
    case 'recoverCatching':
      return resultOf(call, failable(ev, { ...at }, recovered));
    default:
      return undefined;
  }
}

export function callResult(ev: Evaluator, call: Call): Value | undefined {
  const {
    name,
    receiver,
    args: [first = nothing],
    at,
  } = call;
  if (name === 'runCatching') {
    const run = () => (receiver ? runOn(ev, call, first, receiver) : runGiven(ev, call, first));
    return resultOf(call, failable(ev, at, run));
  }
  if (!receiver) return undefined;
  if (name === 'catch' && receiver.kind === 'object' && receiver.path === 'Either' && call.args.length === 1)
    return resultOf(
      call,
      failable(ev, at, () => runGiven(ev, call, first)),
    );
  if (receiver.kind === 'object' && receiver.path === 'Result' && (name === 'success' || name === 'failure')) {
    const failure = first.kind === 'object' && first.isCaughtFailure ? first : new Obj({ at, home: ev.region });
    return resultOf(call, name === 'success' ? { result: first, failure: nothing } : { result: nothing, failure });
  }
  const options = optionsOf(receiver).filter((option) => !isNull(option));
  if (!options.some(outcomeIn)) return undefined;
  // A list of results does not keep which record each is for.
  if (options.some((option) => (outcomeIn(option)?.holder ?? option) !== option))
    ev.doubt(at, { reason: 'outcome', subject: 'runCatching' });
  const result = callOnResult(ev, call, receiver);
  // `flatMap` and the like may pass the failure on, or drop it.
  if (!result && !scopeFunctions.test(name) && name !== 'to') ev.doubt(at, { reason: 'outcome', subject: name });
  return result;
}

import type { Evaluator } from '../../program/evaluate/evaluator';
import type { Call } from '../../program/extension';
import { actsIn } from '../../program/flow';
import { callLibrary } from '../../program/library/calls';
import { iterate } from '../../program/library/iteration';
import { Obj, objectsOf, type Value } from '../../program/values';

/** A client can be gone over too, but it has methods. */
export const isGenerator = (value: Value): boolean =>
  objectsOf(value).some(({ native }) => native?.iterate !== undefined && native.call === undefined);

/** Unseen code that is given a generator runs it, and works on each element. */
export function drain(ev: Evaluator, call: Call): Value | undefined {
  const { args, at } = call;
  const generator = args.find(isGenerator);
  const isWork = generator && actsIn(ev.capture(() => callLibrary(ev, call))).some(({ kind }) => kind === 'call');
  if (!isWork) return undefined;
  iterate(ev, generator, at, (element) => {
    callLibrary(ev, { ...call, args: args.map((arg) => (arg === generator ? element : arg)) });
  });
  return new Obj({ at, unseen: ev.quote(at) });
}

import type { Evaluator } from '../../program/evaluate/evaluator';
import type { Call } from '../../program/extension';
import { actsIn } from '../../program/flow';
import { callLibrary } from '../../program/library/calls';
import { isGenerator } from '../../program/library/generators';
import { iterate } from '../../program/library/iteration';
import { Obj, type Value } from '../../program/values';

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

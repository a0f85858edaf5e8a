import type { Evaluator } from '../../engine/evaluate/evaluator';
import type { Call } from '../../engine/extension';
import { eventsIn } from '../../flow/flow';
import { callLibrary } from '../../engine/library/calls';
import { isGenerator } from '../../engine/library/generators';
import { iterate } from '../../engine/library/iteration';
import { Obj, type Value } from '../../engine/values';

/** Unseen code that is given a generator runs it, and works on each element. */
export function drain(ev: Evaluator, call: Call): Value | undefined {
  const { args, at } = call;
  const generator = args.find(isGenerator);
  const isWork = generator && eventsIn(ev.capture(() => callLibrary(ev, call))).some(({ kind }) => kind === 'call');
  if (!isWork) return undefined;
  iterate(ev, generator, at, (element) => {
    callLibrary(ev, { ...call, args: args.map((arg) => (arg === generator ? element : arg)) });
  });
  return new Obj({ at, unseen: ev.quote(at) });
}

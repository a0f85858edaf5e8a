import type { Evaluator } from '../../../engine/evaluate/evaluator';
import type { Call } from '../../../engine/extension';
import { raiseAgain } from '../../../engine/library/failures-as-values';
import { nothing, type Value } from '../../../engine/values';
import type { CallRow } from './description';
import type { Platform } from './project';

/** Gives a call the meaning that a row of a description's `calls` has for it. */
export function playCall(ev: Evaluator, { streams }: Platform, { does }: CallRow, call: Call): Value | undefined {
  const { at, name, args } = call;
  const work = () => ev.waitFor(ev.callLibrary({ ...call, use: 'awaited' }));
  switch (does) {
    case 'startsStream':
      return streams?.of(ev.start(at, name, 'task', work), at);
    case 'startsTask':
      return ev.start(at, name, 'task', work);
    case 'givesFailedStream':
      return streams?.deferring(() => (raiseAgain(ev, at), nothing), at);
    case 'callsFirst':
      return ev.callValue(args[0] ?? nothing, { ...call, args: args.slice(1), syntax: call.syntax.slice(1) });
    case 'nothing':
      return nothing;
    default:
      ev.start(at, does.handsTo, 'detached', work);
      return { kind: 'task', ids: [], result: nothing };
  }
}

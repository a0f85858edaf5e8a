import type { Evaluator } from '../../engine/evaluate/evaluator';
import type { Call } from '../../engine/extension';
import { eventsIn, type FlowEvent } from '../../flow/flow';
import { isGenerator } from '../../engine/library/generators';
import { iterate } from '../../engine/library/iteration';
import { hasContent, taintOf } from '../../engine/taint';
import { Obj, type Value } from '../../engine/values';
import { purposeOf } from '../../engine/verbs';
import { contains } from '../../report/span';

/** Unseen code that is given a generator runs it, and works on each element. */
export function drain(ev: Evaluator, call: Call): Value | undefined {
  const { args, at } = call;
  const generator = args.find(isGenerator);
  const isWork = generator && eventsIn(ev.capture(() => ev.callLibrary(call))).some(({ kind }) => kind === 'call');
  if (!isWork) return undefined;
  const run = (isInDoubt: boolean) =>
    iterate(ev, generator, at, (element) => {
      if (isInDoubt) ev.doubt(at, { reason: 'generator', subject: call.name, taint: taintOf(element) });
      ev.callLibrary({ ...call, args: args.map((arg) => (arg === generator ? element : arg)) });
    });
  // `helpers.bulk(client, records())` asks for many elements before it writes any, and asking may move the offset.
  const { recentWork } = ev;
  const usesClient = eventsIn(ev.maybe(() => run(false)).flow).some(
    (event) => 'client' in event && !('taint' in event),
  );
  ev.recentWork = recentWork;
  run(usesClient);
  return new Obj({ at, unseen: ev.quote(at) });
}

function isWrite(event: FlowEvent): boolean {
  if (event.kind === 'send') return hasContent(event.taint);
  const purpose = event.kind === 'call' && hasContent(event.taint) ? purposeOf(event.call) : undefined;
  return purpose === 'stores' || purpose === 'events';
}

/** `saved = map(store.save, batch)` is evaluated where it stands, but writes only when something goes over `saved`. */
export function keepLazily(ev: Evaluator, { args: [lazy], at }: Call): Value | undefined {
  const rounds = ev.steps.filter((step) => step.op === 'each' && contains(at, step.at));
  if (eventsIn(rounds).some(isWrite)) ev.doubt(at, { reason: 'lazy', subject: ev.quote(at) });
  return lazy;
}

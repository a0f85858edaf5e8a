import { assuming } from '../../engine/assumptions';
import { fire } from '../../engine/concurrency/signals';
import type { Evaluator } from '../../engine/evaluate/evaluator';
import { eventsIn } from '../../flow/flow';
import { guarded } from '../../engine/library/failures-as-values';
import { derivedTaint } from '../../engine/taint';
import { lineagesOf, nothing, Obj, objectsOf, textOf, type Value } from '../../engine/values';
import { argumentsOf, contentsOf } from '../effects/contents';
import { ofKind, type ClientCall } from './events';
import { move } from './consumer-calls';
import { closuresIn } from '../../engine/contents';

/** What each call on a producer puts into the flow. */

const transactionSteps = { init: 'init', begin: 'begin', commitTransaction: 'commit', abort: 'abort' } as const;

function send(ev: Evaluator, made: ClientCall, confirms: 'task' | 'callback'): Value {
  const { call } = made;
  const { at } = call;
  const [destination] = call.args;
  const taint = derivedTaint(call.args);
  const reportsFailure = contentsOf(argumentsOf(call)).some(({ value }) =>
    lineagesOf(value).some((link) => link.isCaughtFailure),
  );
  const details = {
    ...made,
    taint,
    reportsFailure,
    topic: textOf(destination) ?? textOf(objectsOf(destination)[0]?.inputs?.[0]),
  };
  const report = new Obj({ at, name: call.name });
  ev.noteWork(taint);
  if (confirms === 'task')
    return ev.start(at, call.name, 'task', () => (ev.emitEvent('send', at, { ...details, isConfirmed: true }), report));

  const [callback] = closuresIn(call.args);
  const isUnseenCallback = !callback && (made.hasCallback ?? call.args.length > 2);
  const onReport = callback
    ? ev.maybe(() => ev.callBack(callback, [report], at)).flow
    : isUnseenCallback
      ? []
      : undefined;
  const signals = ofKind(eventsIn(onReport ?? []), 'signal');
  const [first] = signals;
  // A callback that signals lets the code wait for the delivery.
  if (first) {
    const deliver = () => (
      ev.emitEvent('send', at, { ...details, isConfirmed: true }),
      fire(ev, first.signal, at, 'complete')
    );
    const fail = () =>
      signals.some(({ does }) => does === 'fail')
        ? fire(ev, first.signal, at, 'fail')
        : ev.emitEvent('stop', at, { how: assuming('deliveryReport', 'exit') });
    ev.start(at, call.name, 'task', () => (guarded(ev, at, deliver, fail), nothing));
    return nothing;
  }
  // An offset that moves in the callback moves after the delivery.
  const movesOnReport = eventsIn(onReport ?? []).some((event) => event.kind === 'move');
  ev.emitEvent('send', at, { ...details, isConfirmed: movesOnReport, onReport });
  if (movesOnReport) ev.steps.push(...(onReport ?? []));
  return nothing;
}

export function callProducer(ev: Evaluator, made: ClientCall): Value {
  const { call, spec } = made;
  switch (spec.role) {
    case 'send':
      return send(ev, made, spec.confirms);
    case 'flush':
      ev.emitEvent('flush', call.at, made);
      break;
    case 'close':
    case 'dispose':
      ev.emitEvent('close', call.at, { ...made, commits: spec.role === 'close' });
      break;
    case 'sendOffsets':
      move(ev, made, 'transaction', call.args[0] ?? nothing);
      break;
    case 'init':
    case 'begin':
    case 'commitTransaction':
    case 'abort':
      ev.emitEvent('transaction', call.at, { ...made, step: transactionSteps[spec.role] });
      break;
    default:
      ev.emitEvent('inert', call.at, made);
  }
  return new Obj({ at: call.at, name: call.name });
}

import type { ClientCall } from '../../model/events';
import type { Client } from '../../model/client';
import { callConsumer, move } from '../../model/consumer-calls';
import { runHostedLoop } from '../../model/hosted/loop';
import { poll } from '../../model/polls';
import { callProducer } from '../../model/producer-calls';
import { Resolver } from '../../../engine/concurrency/signals';
import { allocate } from '../../../engine/evaluate/construction';
import type { Evaluator } from '../../../engine/evaluate/evaluator';
import { unwrittenCall, type Call } from '../../../engine/extension';
import { failable } from '../../../engine/library/failures-as-values';
import { isNull, nothing, Obj, primitiveOf, textOf, type Closure, type Value } from '../../../engine/values';
import { summaryOf } from '../../../ir/walk';
import type { Span } from '../../../report/span';
import { headOf } from '../intercepts';
import { moveTo, seek, startOf } from './offsets';
import { listen, runLater, resolved } from './shared';
import { capturedBy, closuresIn } from '../../../engine/contents';

/** The calls, events and callbacks of node-rdkafka's interface. */

/** The calls that add each consumer's `data` listeners. */
const listeners = new WeakMap<Client, Call[]>();

function addListener(ev: Evaluator, { client, call }: ClientCall): void {
  const known = listeners.get(client) ?? [];
  if (!ev.isFirstPass && known.every(({ syntax }) => syntax !== call.syntax))
    listeners.set(client, [...known, headOf(call)]);
}

/** Records reach the listeners one after another, and nothing waits for them. */
export function feedListeners(ev: Evaluator, made: ClientCall, callback?: Closure): void {
  const { client, call } = made;
  runLater(ev, made, () => {
    const added = listeners.get(client) ?? [];
    const [first] = added;
    const fn = closuresIn(first?.args ?? [])[0]?.fns[0];
    const handle = (record: Value) => {
      // A listener that cannot be seen may well have the consumer too, and commit on it.
      const hear = (listener: Value, at: Span) => {
        const args = closuresIn([listener]).length > 0 ? [record] : [record, new Obj({ native: client })];
        ev.callValue(listener, unwrittenCall('the data listener', at, args));
      };
      for (const { args, at } of added) hear(args[1] ?? nothing, at);
      if (callback) ev.callBack(callback, [nothing, record], call.at);
      else if (!first) hear(nothing, call.at);
      return nothing;
    };
    runHostedLoop(ev, {
      behaviour: { delivers: 'record', acknowledges: 'never', dropsResult: true, onFailure: { does: 'stop' } },
      poll: { ...made, listener: fn && first && call.name === 'consume' ? { fn, call: first } : undefined },
      host: call.name,
      handle,
    });
  });
}

/** `setInterval(() => consumer.consume(10, async …))`: the callback waits, and neither asks for the next batch nor reports its end. */
function mayOverlap({ frame: { callContext } }: Evaluator, callback: Closure): boolean {
  const [own] = callback.fns.map(summaryOf);
  const asksAgain = callContext.chain.some(({ fn }) => fn && own?.mentions.has(fn.name));
  return own?.awaits === true && !asksAgain && Resolver.in(capturedBy(callback)).length === 0;
}

function consume(ev: Evaluator, made: ClientCall): void {
  const { args } = made.call;
  const [callback] = closuresIn(args);
  const polling = { ...made, call: headOf(made.call) };
  if (callback && args.length > 1) {
    const batch = poll(ev, polling, primitiveOf(args[0]) === 1 ? 'partition' : 'batch');
    if (mayOverlap(ev, callback)) ev.doubt(polling.call.at, { reason: 'overlap', subject: made.call.name });
    ev.waitFor(ev.callBack(callback, [nothing, batch], polling.call.at));
  } else feedListeners(ev, polling, callback);
}

function onConsumer(ev: Evaluator, made: ClientCall): void {
  const { client, call, spec } = made;
  const [first] = call.args.filter((arg) => !isNull(arg) && arg.kind !== 'closure');
  if (spec.role === 'commit' || spec.role === 'store') {
    if (first) moveTo(ev, made, spec.role, first, { adds: Number(call.name.startsWith('commitMessage')) });
    else move(ev, made, spec.role, undefined);
  } else if (spec.role === 'assign') {
    const start = startOf(first, client.profile.offsets.resuming);
    ev.emitEvent('assign', call.at, { ...made, topics: [], start, isOnePartition: false });
  } else if (spec.role === 'seek') seek(ev, made);
  else callConsumer(ev, made);
}

function onProducer(ev: Evaluator, made: ClientCall): void {
  const [offsets] = made.call.args;
  if (made.spec.role === 'sendOffsets' && offsets) moveTo(ev, made, 'transaction', offsets, {});
  else callProducer(ev, made);
}

export const PROMISIFIED = 'Async';

/** What the callback would have got is the promise's value. */
function callPromisified(ev: Evaluator, made: ClientCall): Value {
  const { call, spec } = made;
  if (spec.role === 'poll') return resolved(poll(ev, made, primitiveOf(call.args[0]) === 1 ? 'partition' : 'batch'));
  const plain = { ...call, name: call.name.slice(0, -PROMISIFIED.length) };
  if (spec.role === 'send') return send(ev, { ...made, spec: { ...spec, confirms: 'task' } }, undefined);
  return resolved(callbackCalls(ev, { ...made, call: plain }));
}

export function callbackCalls(ev: Evaluator, made: ClientCall): Value {
  const { client, call, spec } = made;
  if (call.name.endsWith(PROMISIFIED)) return callPromisified(ev, made);
  const [callback] = closuresIn(call.args);
  const isEvent = call.name === 'on' || call.name === 'once';
  if (isEvent && textOf(call.args[0]) === 'data') {
    addListener(ev, made);
  } else if (isEvent) {
    listen(ev, made);
  } else if (spec.role === 'poll') {
    consume(ev, made);
  } else if (spec.role === 'position') {
    return callConsumer(ev, made);
  } else if (spec.role === 'send') {
    return send(ev, made, callback);
  } else {
    const event = () => ((client.origin.side === 'consumer' ? onConsumer : onProducer)(ev, made), nothing);
    const failure = callback && spec.role === 'commitTransaction' ? failable(ev, call.at, event).failure : event();
    if (callback) ev.callBack(callback, [failure, new Obj({ at: call.at })], call.at);
    return spec.role === 'inert' && call.name !== 'connect'
      ? new Obj({ at: call.at, name: call.name })
      : (call.receiver ?? nothing);
  }
  return call.receiver ?? nothing;
}

/** The high-level producer's callback gets the delivery report. */
function send(ev: Evaluator, made: ClientCall, callback: Closure | undefined): Value {
  const { call } = made;
  const sending = { ...made, call: { ...call, args: [call.args[0] ?? nothing, outgoing(ev, call)] } };
  if (!callback) return callProducer(ev, sending);
  const spec = { ...made.spec, role: 'send', confirms: 'task' } as const;
  const deliver = () => ev.waitFor(callProducer(ev, { ...sending, spec }));
  ev.start(call.at, call.name, 'task', () => {
    const { failure, result } = failable(ev, call.at, deliver);
    return ev.waitFor(ev.callBack(callback, [failure, result], call.at));
  });
  return nothing;
}

/** `produce`'s partition, value and key, as the record that KafkaJS would be given. */
function outgoing(ev: Evaluator, { args, syntax, at }: Call): Obj {
  const record = allocate(ev, undefined, undefined, at);
  ['partition', 'value', 'key'].forEach((name, index) => {
    const [value, valueAt] = [args[index + 1], syntax[index + 1]?.value.at];
    if (value) ev.writeMember(record, name, value, { site: at, at: valueAt, valueAt });
  });
  return record;
}

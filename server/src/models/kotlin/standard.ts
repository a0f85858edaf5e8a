import { either } from '../../engine/evaluate/branch-values';
import { allocate } from '../../engine/evaluate/construction';
import type { Evaluator } from '../../engine/evaluate/evaluator';
import { derived } from '../../engine/evaluate/operators';
import { unwrittenCall, type Call } from '../../engine/extension';
import { anyOf, rows, rowsFor } from '../../engine/library/table';
import { spawn, taskModels } from '../../engine/library/tasks';
import { absorb, taintOf } from '../../engine/taint';
import { literal, nothing, Obj, objectsOf, primitiveOf, ready, type Value } from '../../engine/values';
import type { Span } from '../../report/span';
import { CoroutineScope } from './coroutines';
import { runGiven, runOn } from './lambdas';
import { pairOf, partOfPair } from './maps';
import { capturedBy } from '../../engine/contents';
import { mapChoice } from '../../engine/choices';
import { converted } from '../../engine/library/value-calls';

/** Kotlin's standard library, apart from its collections, and the libraries whose lambdas only fill in a request. */

/** `x?.let { save(it) } ?: skip()` does not skip because `save` gives nothing. */
const unit = literal('Unit');
const orUnit = (result: Value): Value => mapChoice(result, (option) => (option === nothing ? unit : option));

function closing(ev: Evaluator, call: Call, resource: Value, fn: Value | undefined): Value {
  const { at, receiverAt } = call;
  let result: Value = nothing;
  const body = ev.capture(() => (result = runGiven(ev, call, fn, [resource])));
  const close = { ...call, at: receiverAt ?? at, name: 'close', args: [], syntax: [], isImplicit: true };
  ev.emit({
    op: 'try',
    body,
    handlers: [],
    cleanup: ev.capture(() => ev.callMember(resource, { ...close, use: 'dropped' })),
  });
  return orUnit(result);
}

/** `order.copy(state = PAID)` */
function copyOf(ev: Evaluator, { args, syntax, at }: Call, receiver: Value): Value | undefined {
  const [original] = objectsOf(receiver);
  if (!original || syntax.some(({ name }) => name === undefined)) return undefined;
  const copy = original.home ? allocate(ev, original.type, original.decl, at) : derived([original], at);
  if (original.home) ev.copyFields(ready(original), copy);
  else Object.assign(copy, { type: original.type, decl: original.decl });
  syntax.forEach(({ name = '', value }, place) =>
    ev.writeMember(copy, name, args[place] ?? nothing, { site: value, at, valueAt: value.at }),
  );
  return copy;
}

function startThread(ev: Evaluator, call: Call): Value | undefined {
  const fn = call.args.at(-1);
  if (fn?.kind !== 'closure') return undefined;
  const thread = new Obj({
    at: call.at,
    home: ev.region,
    type: { name: 'Thread', args: [] },
    inputs: [fn],
    started: new Set(),
  });
  if (primitiveOf(call.args[call.syntax.findIndex(({ name }) => name === 'start')]) === false) return thread;
  for (const id of spawn(ev, fn, [], call, 'detached').ids)
    thread.started?.add(Object.assign(id, { survivesFailure: true }));
  return thread;
}

type Model = (ev: Evaluator, call: Call, receiver: Value, fn: Value | undefined) => Value | undefined;

const keeps =
  (wanted: boolean): Model =>
  (ev, call, receiver, fn) => {
    const sides = [() => receiver, () => nothing] as const;
    return either(ev, runGiven(ev, call, fn, [receiver]), call.at, sides[wanted ? 0 : 1], sides[wanted ? 1 : 0]);
  };

const models = {
  let: (ev, call, receiver, fn) => fn && orUnit(runGiven(ev, call, fn, [receiver])),
  also: (ev, call, receiver, fn) => fn && (runGiven(ev, call, fn, [receiver]), receiver),
  run: (ev, call, receiver, fn) => fn && orUnit(runOn(ev, call, fn, receiver)),
  apply: (ev, call, receiver, fn) => fn && (runOn(ev, call, fn, receiver), receiver),
  with: (ev, call, _, fn) => fn && orUnit(runOn(ev, call, fn, call.args[0] ?? nothing)),
  takeIf: keeps(true),
  takeUnless: keeps(false),
  use: (ev, call, receiver, fn) => fn && closing(ev, call, receiver, fn),
  using: (ev, call, _, fn) => fn && closing(ev, call, call.args[0] ?? nothing, fn),
  runsBlock: (ev, call, _, fn) => fn && orUnit(runGiven(ev, call, fn)),
  measures: (ev, call, _, fn) => fn && (runGiven(ev, call, fn), new Obj({ at: call.at })),
  pair: (ev, call, receiver) => {
    const key = { value: { kind: 'unknown', at: call.receiverAt ?? call.at, parts: [] } } as const;
    return call.args.length === 1
      ? pairOf(ev, { ...call, args: [receiver, ...call.args], syntax: [key, ...call.syntax] })
      : undefined;
  },
  copy: copyOf,
  converts: (_, { args, at }, receiver) =>
    args.length > 0 || taintOf(receiver)
      ? undefined
      : mapChoice(receiver, (option) => (option.kind === 'literal' ? converted(option) : derived([option], at))),
  sameText: (_, { args }, receiver) => (args.length === 0 && receiver.kind !== 'object' ? receiver : undefined),
  pure: (_, { args, at }, receiver) => derived([receiver, ...args], at),
  exit: (ev, call) => taskModels.exit(ev, call),
  thread: startThread,
  // `buildString { append(order.id) }`
  builds: (ev, call, _, fn) => {
    const text = new Obj({ at: call.at, home: ev.region, type: { name: 'StringBuilder', args: [] } });
    return fn && (runOn(ev, call, fn, text), derived([text], call.at));
  },
  // `Orders.insert { it[id] = order.id }` writes what its lambda has captured.
  fillsRequest: (ev, call, receiver, fn) => {
    if (fn?.kind !== 'closure' || !usesAny(ev, requestBuilders)) return undefined;
    const request = new Obj({ at: call.at });
    absorb(request, capturedBy(fn));
    const args = call.args.map((arg) => (arg.kind === 'closure' ? request : arg));
    return ev.callLibrary({ ...call, receiver, args });
  },
} satisfies Record<string, Model>;

const requestBuilders = /^(?:org\.jetbrains\.exposed|org\.ktorm|io\.ktor\.client)\b/;

const usesAny = ({ index, frame }: Evaluator, packages: RegExp): boolean =>
  index.modules.module(frame.file)?.uses.some((each) => packages.test(each)) === true;

const withReceiver = rows<keyof typeof models>([
  ...(['let', 'also', 'run', 'apply', 'takeIf', 'takeUnless', 'use', 'copy'] as const).map(
    (name) => [name, name] as const,
  ),
  ['runsBlock', 'withLock withPermit measure timed'],
  ['runsBlock', 'read write', { on: anyOf('\\w*ReadWriteLock') }],
  ['pair', 'to'],
  ['converts', 'to(Int|Long|Short|Boolean|BooleanStrict)(OrNull)? to(Java|Kotlin)Duration'],
  ['sameText', 'trimIndent trimMargin lowercase uppercase'],
  [
    'pure',
    'decodeToString encodeToByteArray orEmpty isNullOr(Empty|Blank) isNotBlank coerce\\w+ removePrefix removeSuffix',
  ],
  [
    'fillsRequest',
    '(batch)?([iI]nsert|[uU]psert|[uU]pdate|[rR]eplace)\\w* deleteWhere new post put patch delete get request submitForm',
  ],
]);

const bare = rows<keyof typeof models>([
  ['with', 'with'],
  ['using', 'using'],
  ['runsBlock', 'run synchronized withLoggingContext with(MDC|Mdc|Span) (newSuspended|suspended|suspend)Transaction'],
  ['measures', 'measureTime(Millis)? measureNanoTime measureTimedValue'],
  ['pure', 'maxOf minOf'],
  ['exit', 'exitProcess'],
  ['thread', 'thread'],
  ['builds', 'buildString'],
]);

/** Java has methods named `run` and `apply` too, which take no lambda. */
export function callStandard(ev: Evaluator, call: Call): Value | undefined {
  const { name, receiver, args } = call;
  const last = args.at(-1);
  const isFunction = last?.kind === 'closure' || (name !== 'run' && name !== 'apply');
  // `Failsafe.with(policy).run { … }` is that library's own.
  const isOfPolicy =
    name === 'run' && objectsOf(receiver).some((each) => each.name === 'with' || each.name === 'compose');
  const [row] = isOfPolicy ? [] : rowsFor(receiver ? withReceiver : bare, name, receiver);
  return row && models[row.role](ev, call, receiver ?? nothing, isFunction ? last : undefined);
}

const millisecondsIn = new Map(
  Object.entries({ milliseconds: 1, seconds: 1e3, minutes: 6e4, hours: 36e5, days: 864e5 }),
);

export function standardProperty(ev: Evaluator, value: Value, name: string, at: Span): Value | undefined {
  const [amount, length] = [primitiveOf(value), millisecondsIn.get(name)];
  if (typeof amount === 'number' && length) return literal(amount * length, at);
  if (value.kind === 'literal' && (name === 'name' || name === 'inWholeMilliseconds')) return value;
  if (value.kind === 'type' && /^(?:simple|canonical|qualified)?[nN]ame$/.test(name))
    return literal(value.type.name, at);
  const part = partOfPair(value, name);
  if (part) return ev.readMember(value, part, at);
  const isMap = value.kind === 'object' && value.collection?.isKeyed === true;
  if (isMap && name === 'entries') return value;
  if (isMap && name === 'keys') return ev.callMember(value, { ...unwrittenCall('keySet', at), use: 'used' });
  return value.kind === 'object' && value.collection ? undefined : CoroutineScope.member(name, value);
}

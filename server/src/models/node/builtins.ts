import type { Evaluator } from '../../engine/evaluate/evaluator';
import { binary } from '../../engine/evaluate/operators';
import type { Call } from '../../engine/extension';
import { collectionModels, type Model } from '../../engine/library/collection-calls';
import { addElement, addElements, newList, writeElement } from '../../engine/library/collections';
import { entryOf, iterate } from '../../engine/library/iteration';
import { spawn } from '../../engine/library/tasks';
import { taintOf } from '../../engine/taint';
import { literal, nothing, Obj, objectsIn, objectsOf, test, type Value } from '../../engine/values';
import { dispatching } from './dispatch';
import { withResolvers } from './promises';
import { closuresIn, collectionIn, tasksIn } from '../../engine/contents';
import { oneOf } from '../../engine/choices';
import { converted } from '../../engine/library/value-calls';

/** Built-in functions that no role of the library table describes. */

const onCollection =
  (model: Model): Model =>
  (ev, call) =>
    collectionIn(call.receiver) && model(ev, call);

/** `Object.values(x)` as the method `x.values()`. */
const asMethod =
  (name: string): Model =>
  (ev, call) => {
    const [receiver, ...args] = call.args;
    const rest = { ...call, name, args, syntax: call.syntax.slice(1), receiverAt: call.syntax[0]?.value.at };
    return receiver && collectionIn(receiver) && ev.callMember(receiver, rest);
  };

/** The values of an object literal or of a module, each as `elementOf` gives it. */
function membersOf(
  ev: Evaluator,
  { args, at }: Call,
  elementOf: (value: Value, name: string) => Value = (value) => value,
): Value | undefined {
  const [record] = objectsOf(args[0]).filter(({ home, unseen, isModule }) => isModule ?? (home && !unseen));
  const names = record?.native?.names?.() ?? [...(record?.fields.keys() ?? [])];
  if (!record || names.length === 0) return undefined;
  const list = newList(ev, at);
  for (const name of names) {
    const element = elementOf(ev.readMember(record, name, at), name);
    addElement(ev, list, element, record.field(name) ?? element, at);
  }
  return list;
}

/** `Object.entries` of settings or of handlers. */
function pairsOf(ev: Evaluator, call: Call): Value | undefined {
  const pairOf = (value: Value, name: string) => entryOf(ev, value, literal(name), call.at);
  return taintOf(call.args[0]) ? undefined : membersOf(ev, call, pairOf);
}

function entriesOf(ev: Evaluator, { receiver = nothing, at }: Call): Value {
  const source = collectionIn(receiver);
  if (source?.collection.isKeyed) return source;
  const pairOf = (element: Value) =>
    new Obj({ at, taint: taintOf(element), native: { member: (name) => (name === '1' ? element : new Obj({ at })) } });
  const each = (body: (element: Value) => void) => iterate(ev, receiver, at, (element) => void body(pairOf(element)));
  return new Obj({ at, native: { iterate: each } });
}

function assign(ev: Evaluator, { args: [target, ...sources] }: Call): Value | undefined {
  for (const object of objectsOf(target)) for (const source of objectsIn(sources)) ev.copyFields(source, object);
  return target;
}

/** Runs a callback for each element, with `before` as its first arguments, and gives its last result. */
function visit(ev: Evaluator, { receiver, args, at }: Call, before: readonly Value[]): Value | undefined {
  const [fn] = closuresIn(args);
  let result: Value | undefined;
  if (fn && receiver) iterate(ev, receiver, at, (element) => (result = ev.callBack(fn, [...before, element], at)));
  return result;
}

/** In `reduce((last, record) => last.then(() => save(record)), Promise.resolve())` a round is given the task of the one before. */
function reduce(ev: Evaluator, call: Call): Value | undefined {
  const first = call.args[1] ?? new Obj({ at: call.at });
  let earlier: Value | undefined;
  if (tasksIn(first).length > 0) ev.maybe(() => (earlier = visit(ev, call, [first])));
  return visit(ev, call, [oneOf([first, ...tasksIn(earlier)])]);
}

/** If nothing waits for the promises that a callback gives, this call is where to. */
function dropping({ at }: Call, promises: Value | undefined): Value | undefined {
  for (const activity of tasksIn(promises).flatMap(({ ids }) => ids)) activity.droppedAt ??= at;
  return promises;
}

function forEach(ev: Evaluator, call: Call): Value | undefined {
  const { receiver = nothing, at } = call;
  const values = collectionIn(receiver)?.collection.isKeyed ? ev.readMember(receiver, 'values', at) : receiver;
  return dropping(call, visit(ev, { ...call, receiver: values }, [])) && nothing;
}

/** Unlike the library's `put`, it gives the map. */
function set(ev: Evaluator, call: Call): Value | undefined {
  const { receiver, args, syntax, at } = call;
  const [map, [key = nothing, value = nothing]] = [collectionIn(receiver), args];
  const origin = { site: at, at, keyAt: syntax[0]?.value.at, valueAt: syntax[1]?.value.at };
  if (map) writeElement(ev, map, key, value, origin, call);
  return map;
}

/** A debounced or throttled function runs later, if at all, and gives nothing to wait for. */
const postponing: Model = (_, { args, at }) => {
  const [fn] = closuresIn(args.slice(0, 1));
  const call = (made: Call, ev: Evaluator) =>
    fn && made.isOfValue ? (spawn(ev, fn, made.args, made, 'detached'), nothing) : undefined;
  return fn && new Obj({ at, native: { call } });
};

const asking =
  (role: 'any' | 'every'): Model =>
  (ev, call) =>
    collectionIn(call.receiver)?.collection.outcomes
      ? collectionModels[role](ev, call)
      : test({ is: 'unknown' }, taintOf(visit(ev, call, [])));

const toNumber: Model = (_, { args: [value] }) => (value?.kind === 'literal' ? converted(value) : undefined);

/** Arithmetic of big-number libraries, on an offset. */
const sum =
  (operator: '+' | '-'): Model =>
  (_, { receiver, args: [amount], at }) =>
    receiver && amount && !collectionIn(receiver) && taintOf(receiver)?.facet === 'position'
      ? binary(operator, receiver, amount, at)
      : undefined;

const forward: Model = (ev, call) => {
  const [, ...args] = call.args;
  const [callee] = closuresIn([call.receiver ?? nothing]);
  const spread = call.name === 'apply' ? [...(collectionIn(args[0])?.collection.added.values() ?? args)] : args;
  // Where the function is not entered, the call must not read as `apply` once more.
  const direct = { ...call, name: callee?.fns[0]?.name ?? '', receiver: undefined, args: spread, syntax: [] };
  return callee && ev.callValue(call.receiver ?? nothing, direct);
};

/** By `Owner.name` for a static function, else by the bare name. */
export const builtins = new Map<string, Model>(
  Object.entries({
    ...dispatching,
    'Object.assign': assign,
    'Object.freeze': (_, { args }) => args[0],
    'Object.values': (ev, call) => asMethod('values')(ev, call) ?? membersOf(ev, call),
    'Object.entries': (ev, call) => asMethod('entries')(ev, call) ?? pairsOf(ev, call),
    'Reflect.apply': (ev, call) => forward(ev, { ...call, receiver: call.args[0], args: call.args.slice(1) }),
    'Array.from': (ev, call) =>
      asMethod(call.args.length > 1 ? 'map' : 'slice')(ev, call) ??
      // `Array.from({ length: 4 }, worker)`
      (call.args.length > 1 ? collectionModels.map(ev, { ...call, receiver: call.args[0] }) : undefined),
    'Promise.withResolvers': withResolvers,
    'lodash.each': asMethod('forEach'),
    'lodash.forEach': asMethod('forEach'),
    'lodash.map': asMethod('map'),
    promisify: (_, { args: [fn], at }) => new Obj({ at, name: objectsOf(fn)[0]?.name, isAsyncFunction: true }),
    promisifyAll: (_, { args }) => args[0],
    chunk: asMethod('chunks'),
    Number: toNumber,
    BigInt: toNumber,
    parseInt: toNumber,
    add: sum('+'),
    plus: sum('+'),
    subtract: sum('-'),
    call: forward,
    apply: forward,
    values: onCollection((ev, { receiver = nothing, at }) => ev.readMember(receiver, 'values', at)),
    entries: onCollection(entriesOf),
    set,
    get: onCollection((ev, call) => oneOf([collectionModels.lookUp(ev, call) ?? nothing, nothing])),
    some: onCollection(asking('any')),
    every: onCollection(asking('every')),
    reduce: onCollection((ev, call) => collectionModels.fold(ev, call) ?? reduce(ev, call)),
    forEach: onCollection(forEach),
    map: onCollection((ev, call) => dropping(call, collectionModels.map(ev, call))),
    push: onCollection((ev, call) => (call.syntax[0]?.isSpread ? collectionModels.addAll(ev, call) : undefined)),
    debounce: postponing,
    throttle: postponing,
    splice: onCollection((ev, call) => {
      const taken = newList(ev, call.at);
      addElements(ev, taken, call.receiver ?? nothing, call.at);
      collectionModels.clear(ev, call);
      return taken;
    }),
  } satisfies Record<string, Model>),
);

import { argumentsAfter } from '../../engine/concurrency/pools';
import { allocate } from '../../engine/evaluate/construction';
import type { Evaluator } from '../../engine/evaluate/evaluator';
import { derived } from '../../engine/evaluate/operators';
import { declarationOf } from '../../engine/evaluate/typing';
import type { Call } from '../../engine/extension';
import { typeRef } from '../../ir/ir';
import { lastName } from '../../ir/walk';
import { listOf } from '../../engine/library/code-lists';
import { collectionModels, type Model } from '../../engine/library/collection-calls';
import { addElement, newList } from '../../engine/library/collections';
import { hasElements } from '../../engine/library/emptiness';
import { iterate, repeat } from '../../engine/library/iteration';
import type { CollectionRole } from '../../engine/library/table';
import { taintOf } from '../../engine/taint';
import {
  holdsCode,
  literal,
  nothing,
  Obj,
  objectsOf,
  optionsOf,
  primitiveOf,
  test,
  textOf,
  type Value,
} from '../../engine/values';
import { byName, picking } from './arguments';
import { keysIfDict, newDict } from './dicts';
import { withOwnClients } from './own-clients';
import { closuresIn, collectionIn } from '../../engine/contents';
import { mapChoice, oneOf } from '../../engine/choices';
import { converted } from '../../engine/library/value-calls';

/** The functions that need no import. */

const pure: Model = (_, call) => derived(call.args, call.at);

/** Calls a special method, where the workspace declares it for this value. */
export function callSpecial(
  ev: Evaluator,
  call: Call,
  value: Value,
  names: string,
  args: readonly Value[] = [],
): Value | undefined {
  const decl = objectsOf(value).map((object) => declarationOf(ev, object))[0];
  const name = decl && names.split(' ').find((each) => ev.index.methods(decl, each).length > 0);
  return name === undefined
    ? undefined
    : ev.waitFor(ev.callMember(value, { ...call, name, args, syntax: [], use: 'awaited', isOfValue: false }));
}

/** A collection is true while it holds something. A buffer that is replaced by a new one counts as one. */
export const truthOfValue = (value: Value): Value =>
  mapChoice(value, (option) => {
    if (option.kind !== 'object' || !option.collection) return option;
    if (option.home && option.fields.size > 0) return literal(true);
    const isCarrying = taintOf(collectionIn(value)?.collection.element) !== undefined;
    return isCarrying
      ? test({ is: 'present', locations: taintOf(value)?.locations ?? [] })
      : ((option.collection.failures && hasElements(option)) ?? option);
  });

const length: Model = (ev, { args: [value], at }) => {
  if (!collectionIn(value)) return new Obj({ at, unseen: ev.quote(at) });
  const [only, other] = objectsOf(value);
  return new Obj({ at, sizeOf: other ? new Obj({ at, taint: taintOf(value) }) : only });
};

export function elementsOf(ev: Evaluator, call: Call): Value {
  const [source = nothing] = call.args;
  // A tuple is otherwise an object with numbered parts.
  const parts = source.kind === 'object' && !source.collection && source.field('0') ? [...source.fields.values()] : [];
  const handlers = parts.flatMap((cell) => cell.read() ?? []);
  if (handlers.length > 0 && !taintOf(source) && handlers.every((each) => holdsCode(each)))
    return listOf(ev, handlers, call.at);
  const iterator = callSpecial(ev, call, source, '__iter__ __aiter__') ?? source;
  const decl = objectsOf(iterator)[0]?.decl;
  if (!decl || !['__next__', '__anext__'].some((name) => ev.index.methods(decl, name).length > 0))
    return withOwnClients(keysIfDict(iterator, call.at));
  const rounds = (body: (element: Value) => void) => {
    repeat(ev, call.at, () => {
      body(callSpecial(ev, call, iterator, '__next__ __anext__') ?? nothing);
    });
  };
  return new Obj({ at: call.at, native: { iterate: rounds } });
}

/** The first argument, or the one at `place`, is the receiver of a collection's method. */
const asMethod =
  (role: CollectionRole, place = 0): Model =>
  (ev, call) => {
    const receiver = elementsOf(ev, picking(call, [place]));
    const rest = place === 0 ? argumentsAfter(call, Infinity) : picking(call, [0]);
    return collectionModels[role](ev, { ...rest, receiver }) ?? pure(ev, call);
  };

export const flatten = asMethod('flatMap');

const copy: Model = (ev, call) => (call.args.length > 0 ? asMethod('copy')(ev, call) : newList(ev, call.at));

/** A function from outside is called for each element just as one of the workspace is. */
const mapUnseen: Model = (ev, call) => {
  const [fn = nothing, source] = call.args;
  const name = call.syntax[0] && lastName(call.syntax[0].value);
  if (!name || builtins.has(name) || !taintOf(source)) return pure(ev, call);
  const results = newList(ev, call.at);
  iterate(ev, elementsOf(ev, picking(call, [1])), call.at, (element) => {
    const result = ev.callValue(fn, { ...call, name, args: [element], syntax: [], use: 'used' });
    addElement(ev, results, result, call.at, call.at);
  });
  return results;
};

/** `map` is lazy, so where its result is dropped the work is never finished. */
const map: Model = (ev, call) => {
  const run = () => (closuresIn(call.args).length > 0 ? asMethod('map', 1) : mapUnseen)(ev, call) ?? nothing;
  return call.use === 'dropped' ? ev.start(call.at, 'the lazy map', 'task', run) : run();
};

/** Goes over the argument that carries records, and gives a tuple that `partsOf` makes of each element. */
const tuples =
  (partsOf: (element: Value, call: Call, place: number) => Value[]): Model =>
  (ev, call) => {
    const place = Math.max(
      0,
      call.args.findIndex((arg) => taintOf(arg) ?? objectsOf(arg)[0]?.native),
    );
    const source = elementsOf(ev, picking(call, [place]));
    const rounds = (body: (element: Value) => void, _: Evaluator, at: Call['at']) => {
      iterate(ev, source, at, (element) => {
        const tuple = allocate(ev, undefined, undefined, call.at);
        for (const [index, part] of partsOf(element, call, place).entries())
          ev.writeMember(tuple, String(index), part, { site: call.at });
        body(tuple);
      });
    };
    return new Obj({ at: call.at, native: { iterate: rounds } });
  };

const number: Model = (ev, call) => {
  const [given = literal(0)] = call.args;
  return taintOf(given)?.facet === 'position' ? given : taintOf(given) ? pure(ev, call) : mapChoice(given, converted);
};

export const leave: Model = (ev, { at }) => {
  ev.emit({ op: 'throw', types: ['SystemExit'], rethrows: false, at, callContext: ev.frame.callContext });
  return nothing;
};

/** A file has a buffer, unless `buffering` says otherwise. */
const open: Model = (ev, call) => {
  const file = ev.callLibrary(call);
  const isBuffered = !call.syntax.some(({ name }, place) => name === 'buffering' || (!name && place === 2));
  for (const object of isBuffered ? objectsOf(file) : []) object.type = typeRef('TextIOWrapper');
  return file;
};

export const builtins = byName<Model>({
  dict: newDict,
  open,
  'list set tuple frozenset sorted': copy,
  reversed: asMethod('reversed'),
  'iter aiter': elementsOf,
  'next anext': (ev, call) => {
    const [source = nothing] = call.args;
    const next = {
      ...argumentsAfter(call, Infinity),
      name: '__next__',
      receiver: source,
      receiverAt: call.syntax[0]?.value.at,
    };
    return objectsOf(source)[0]?.native?.call?.(next, ev) ?? asMethod('pick')(ev, call);
  },
  len: length,
  'max min': (ev, call) =>
    (call.args.length - closuresIn(call.args).length === 1 ? asMethod('extreme') : pure)(ev, call),
  map,
  filter: asMethod('filter', 1),
  enumerate: tuples((element, { at }) => [new Obj({ at }), element]),
  zip: tuples((element, call, place) =>
    call.args.map((arg, index) =>
      index === place ? element : (collectionIn(arg)?.collection.element ?? derived([arg], call.at)),
    ),
  ),
  bool: (_, { args }) =>
    mapChoice(truthOfValue(args[0] ?? nothing), (each) =>
      each.kind === 'literal' ? literal(Boolean(each.value), each.at) : each,
    ),
  'int float': number,
  str: (ev, call) => (primitiveOf(call.args[0]) === undefined ? pure(ev, call) : call.args[0]),
  isinstance: (ev, call) => {
    const [[object], [type]] = [objectsOf(call.args[0]), call.args.slice(1)];
    const name = type?.kind === 'type' ? type.type.name : objectsOf(type)[0]?.name;
    return object?.isCaughtFailure && name ? test({ is: 'failure', type: typeRef(name) }) : pure(ev, call);
  },
  getattr: (ev, call) => {
    const [holder = nothing, key = nothing, fallback] = call.args;
    const name = textOf(key);
    if (name !== undefined) return ev.readMember(holder, name, call.at);
    const found = optionsOf(holder).flatMap((each) => ev.memberByName(each, key, call.at) ?? []);
    return found.length > 0 ? oneOf([...found, ...(fallback ? [fallback] : [])]) : pure(ev, call);
  },
  'exit quit': leave,
  'print input': (ev, call) => ev.callLibrary({ ...call, name: 'print' }),
  'abs all any bytearray bytes callable chr divmod format hasattr hash hex id issubclass ord pow range repr round setattr sum super type vars':
    pure,
});

/** `x in (a, b)`, where all are constants. */
export function isAmong({ receiver, args: [asked] }: Call): Value | undefined {
  const { collection, home } = collectionIn(receiver) ?? {};
  const [known, constant] = [[...(collection?.added.values() ?? [])].map(primitiveOf), primitiveOf(asked)];
  const isDecided = home && known.length > 0 && !known.includes(undefined) && constant !== undefined;
  return isDecided ? literal(known.includes(constant)) : undefined;
}

import { either } from '../evaluate/branch-values';
import type { Evaluator } from '../evaluate/evaluator';
import { derived } from '../evaluate/operators';
import type { Call } from '../extension';
import { carriedBy, taintOf } from '../taint';
import {
  holdsCode,
  literal,
  nothing,
  Obj,
  objectsOf,
  optionsIn,
  test,
  type Activity,
  type Closure,
  type Collection,
  type Value,
} from '../values';
import { listOf, reverseInPlace } from './code-lists';
import { addElement, addElements, anyElement, isMixed, newList, readElement, writeElement } from './collections';
import { hasElements, noteClearing } from './emptiness';
import { tellsOutcome } from './failures-as-values';
import { iterate, repeat, takeFrom } from './iteration';
import { copyKeys, filterKeys, mapKeys } from './key-lists';
import { whereSomeElement } from './outcomes';
import type { CollectionRole } from './table';
import { closuresIn, codeIn, collectionIn, lengthOfCode, type CollectionObject } from '../contents';
import { oneOf } from '../choices';

export type Model = (ev: Evaluator, call: Call) => Value | undefined;

const unknown = (): Value => test({ is: 'unknown' });

const onCollection =
  (model: (ev: Evaluator, call: Call, object: CollectionObject) => Value | undefined): Model =>
  (ev, call) => {
    const object = collectionIn(call.receiver);
    return object && model(ev, call, object);
  };

/** Sequence operators also run on payloads and generators, but an outside service's method of that name is its own. */
const onSequence =
  (model: (ev: Evaluator, call: Call, source: Value, fn?: Closure) => Value | undefined): Model =>
  (ev, call) => {
    const { receiver, args } = call;
    const [fn] = closuresIn(args);
    const isSequence = collectionIn(receiver) ?? fn ?? taintOf(receiver) ?? objectsOf(receiver)[0]?.native?.iterate;
    return receiver && isSequence ? model(ev, call, receiver, fn) : undefined;
  };

function partitionsOf(source: Value): Pick<Collection, 'isByPartition' | 'isOnePartition'> {
  const { isByPartition, isOnePartition } = collectionIn(source)?.collection ?? {};
  return { isByPartition, isOnePartition };
}

function copy(ev: Evaluator, call: Call, source: Value): Value {
  const original = collectionIn(source);
  if (!original && !objectsOf(source)[0]?.native?.iterate) return source;
  const result = newList(ev, call.at, { ...partitionsOf(source), isKeyed: original?.collection.isKeyed });
  if (original) {
    ev.copyFields(original, result);
    addElements(ev, result, source, call.at);
  } else {
    iterate(ev, source, call.at, (element) => {
      addElement(ev, result, element, call.at, call.at);
    });
  }
  call.syntax.forEach((arg, index) => {
    const more = collectionIn(call.args[index]);
    if (more) addElements(ev, result, more, arg.value.at);
  });
  return result;
}

/** A query on something outside keeps its source, and derives from what its predicate looks at. */
function query(ev: Evaluator, call: Call, source: Value, fn: Closure | undefined): Value {
  const looked = fn ? ev.callBack(fn, [derived([source], call.at)], call.at) : nothing;
  return Object.assign(derived([source, looked], call.at), { parent: objectsOf(source)[0] });
}

function mapped(
  ev: Evaluator,
  call: Call,
  source: Value,
  fn: Closure | undefined,
  add: (into: CollectionObject, value: Value, element: Value) => void,
): Value {
  const result = newList(ev, call.at, partitionsOf(source));
  result.parent = objectsOf(source)[0];
  iterate(ev, source, call.at, (element) => {
    add(result, fn ? ev.callBack(fn, [element], call.at) : element, element);
  });
  return result;
}

function group(ev: Evaluator, call: Call, source: Value, fn: Closure | undefined): Value {
  const members = newList(ev, call.at, {}, 'group');
  const groups = mapped(ev, call, source, fn, (into, key, element) => {
    into.collection.isByPartition = taintOf(key)?.facet === 'partition';
    members.collection.isOnePartition = into.collection.isByPartition || into.collection.isOnePartition;
    ev.cellOf(members, ev.dialect.library.pair[0]).define({ site: call, value: key, region: members.home ?? ev.root });
    addElement(ev, members, element, call.at, call.at);
    addElement(ev, into, members, call.at, call.at);
  });
  return groups;
}

/** `steps.reduce((next, step) => step(next), handler)`. The function and the first value come in either order. */
function fold(ev: Evaluator, { args, at }: Call, list: CollectionObject): Value | undefined {
  const code = codeIn(list);
  const isStep = (arg: Value) => closuresIn([arg]).some(({ fns }) => fns.some(({ params }) => params.length >= 2));
  const place = ev.dialect.library.foldsFrom === 'first' ? Math.min(1, args.length - 1) : 0;
  const [step] = closuresIn(args.slice(place, place + 1).filter(isStep));
  if (!code || !step) return undefined;
  const values = [...args.slice(0, 2).filter((_, position) => position !== place), ...code];
  return values.reduce((result, element) => ev.callBack(step, [result, element], at));
}

function give(ev: Evaluator, call: Call, value: Value): Value {
  const out = call.syntax.find((arg) => arg.isOut);
  if (!out) return value;
  ev.assignTo(out.value, value, { site: out, at: out.value.at });
  const locations = taintOf(value)?.locations;
  return locations ? test({ is: 'present', locations }) : unknown();
}

const isTaskOfItem = (value: Value): boolean => value.kind === 'task' && value.taint !== undefined;

const originOf = (call: Call) => ({
  site: call.at,
  at: call.at,
  keyAt: call.syntax[0]?.value.at,
  valueAt: call.syntax[1]?.value.at,
});

export const collectionModels: Record<CollectionRole, Model> = {
  add: onCollection((ev, call, object) => {
    if (object.collection.isKeyed && call.args.length > 1) return collectionModels.put(ev, call);
    addElement(ev, object, call.args.find((arg) => taintOf(arg)) ?? call.args[0] ?? nothing, call.at, call.at, call);
    return object.collection.isQueue ? literal(true) : test({ is: 'unknown' }, taintOf(call.args[0]));
  }),
  addAll: onCollection((ev, call, object) => {
    addElements(ev, object, call.args[0] ?? nothing, call.at, call);
    return nothing;
  }),
  // An immutable collection gives its changed copy, for which the same one stands.
  changed: onCollection((ev, call, object) => {
    collectionModels[call.args.length === 0 ? 'clear' : collectionIn(call.args[0]) ? 'addAll' : 'add'](ev, call);
    return object;
  }),
  put: onCollection((ev, call, object) => {
    const [key = nothing, value = nothing] = call.args;
    writeElement(ev, object, key, value, originOf(call), call);
    return collectionIn(value) ?? test({ is: 'unknown' }, taintOf(key));
  }),
  // `GetOrAdd(key, k => new Batch())`
  putMade: onCollection((ev, call) => {
    const [key = nothing, given = nothing] = call.args;
    const value = given.kind === 'closure' ? ev.callBack(given, [key], call.at) : given;
    const result = collectionModels.put(ev, { ...call, args: [key, value] });
    return holdsCode(value) ? value : result;
  }),
  reversed: onSequence((ev, call, source) => {
    const [code, list] = [codeIn(source), collectionIn(source)];
    if (!code || !list) return copy(ev, call, source);
    return call.use === 'dropped' ? (reverseInPlace(list), list) : listOf(ev, code.toReversed(), call.at);
  }),
  fold: onCollection(fold),
  clear: onCollection((ev, call, object) => {
    ev.emitEvent('hold', call.at, { location: object.collection.location, replaces: true });
    noteClearing(ev, object.collection);
    return nothing;
  }),
  // It only takes note, and leaves the call to the rows after it.
  remove: onCollection((_, { args }, { collection }) => {
    if (!collection.isKeyed && !collection.isQueue && taintOf(args[0])?.isItem) collection.location.isPickedFrom = true;
    return undefined;
  }),
  copy: onSequence(
    (ev, call, source) => (call.args.length === 0 && copyKeys(ev, call, source)) || copy(ev, call, source),
  ),
  chunk: onCollection((ev, call, object) => group(ev, call, object, undefined)),
  listOf: (ev, call) => {
    const list = newList(ev, call.at);
    for (const arg of call.args) addElement(ev, list, arg, arg, call.at);
    return list;
  },
  map: onSequence(
    (ev, call, source, fn) =>
      fn &&
      (mapKeys(ev, call, source, fn) ??
        mapped(ev, call, source, fn, (into, value) => void addElement(ev, into, value, call.at, call.at))),
  ),
  flatMap: onSequence((ev, call, source, fn) =>
    mapped(ev, call, source, fn, (into, value) => {
      into.collection.isByPartition = false;
      addElements(ev, into, value, call.at);
    }),
  ),
  filter: onSequence((ev, call, source, fn) => {
    if (!collectionIn(source) && !objectsOf(source)[0]?.native?.iterate) return query(ev, call, source, fn);
    const keys = fn && filterKeys(ev, call, source, fn);
    return (
      keys ??
      mapped(ev, call, source, fn, (into, kept, element) => {
        into.collection.isOnePartition ||= taintOf(kept)?.facet === 'partition';
        const keep = () => (addElement(ev, into, element, call.at, call.at), true);
        // `results.filter((r) => r.status === 'rejected')` holds the record only where its task failed.
        if (tellsOutcome(kept)) ev.branch(kept, keep, () => true);
        else keep();
      })
    );
  }),
  group: onSequence(group),
  toMap: onSequence((ev, call, source, fn) => {
    const [, valueOf] = closuresIn(call.args);
    const result = mapped(ev, call, source, fn, (into, key, element) => {
      into.collection.isKeyed = true;
      writeElement(ev, into, key, valueOf ? ev.callBack(valueOf, [element], call.at) : element, originOf(call));
    });
    // Copying a map by its own keys keeps its entries.
    const [original, copied] = [objectsOf(source)[0], objectsOf(result)[0]];
    if (original && copied && original.fields.size > 0) {
      copied.unseen = undefined;
      ev.copyFields(original, copied);
    }
    return result;
  }),
  pick: onSequence((ev, call, source, fn) => {
    const object = collectionIn(source);
    if (object?.collection.isQueue && optionsIn([object.collection.element ?? nothing]).some(isTaskOfItem))
      ev.doubt(call.at, { reason: 'peek', subject: call.name, threadOf: [object.collection.location] });
    // `results.find((r) => r.status === 'rejected')`
    if (fn && object?.collection.outcomes) {
      const isFound = whereSomeElement(ev, object.collection, fn, true, call);
      return either(
        ev,
        isFound,
        call.at,
        () => new Obj({ at: call.at, home: ev.region, unseen: ev.quote(call.at), taint: taintOf(object) }),
        () => nothing,
      );
    }
    return object ? give(ev, call, anyElement(object, call.at)) : query(ev, call, source, fn);
  }),
  extreme: onCollection((ev, call, object) => {
    const [fn] = closuresIn(call.args);
    const element = anyElement(object, call.at);
    const locations = taintOf(object)?.locations;
    const chosen = fn ? ev.callBack(fn, [element], call.at) : element;
    return locations ? carriedBy(chosen, { locations, isOneOf: isMixed(object) }) : chosen;
  }),
  lowest: (ev, call) => {
    const found = collectionModels.extreme(ev, call);
    const taint = taintOf(found);
    const isOfItems = taint?.facet === 'position' && closuresIn(call.args).length > 0;
    return found && isOfItems ? carriedBy(found, { locations: taint.locations, isLowest: true }) : found;
  },
  lookUp: onCollection((ev, call, object) => {
    const [key = nothing, fallback] = call.args;
    const found = readElement(ev, object, key, call.at);
    const element = fallback && holdsCode(fallback) ? oneOf([found, fallback]) : found;
    return call.syntax.some((arg) => arg.isOut)
      ? (give(ev, call, element), test({ is: 'unknown' }, taintOf(call.args[0])))
      : element;
  }),
  forEach: onSequence((ev, call, source, fn) => {
    if (fn) iterate(ev, source, call.at, (element) => void ev.callBack(fn, [element], call.at));
    return fn && nothing;
  }),
  forEachAtOnce: (ev, call) => {
    const [fn] = closuresIn(call.args);
    const [source] = call.args;
    if (!fn || !source) return undefined;
    const isAsync = ev.dialect.library.asynchronous.test(call.name);
    const each = (element: Value) => () => {
      const result = ev.callBack(fn, [element], call.at);
      return isAsync ? ev.waitFor(result) : result;
    };
    const ids: Activity[] = [];
    const all = { kind: 'task', ids, result: nothing } as const;
    // A stream has no end to wait for, so its elements go to a pool of readers.
    if (objectsOf(source)[0]?.streamOf) {
      const read = () => (iterate(ev, source, call.at, (element) => each(element)()), nothing);
      repeat(ev, call.at, () => ids.push(...ev.start(call.at, call.name, 'task', read).ids));
    } else {
      iterate(ev, source, call.at, (element) => ids.push(...ev.start(call.at, call.name, 'task', each(element)).ids));
    }
    return isAsync ? all : ev.waitFor(all);
  },
  any: onCollection((ev, call, object) => {
    const [asks] = closuresIn(call.args);
    if (asks) return whereSomeElement(ev, object.collection, asks, true, call);
    return (call.args.length === 0 ? hasElements(object) : undefined) ?? unknown();
  }),
  every: onCollection((ev, call, { collection }) => {
    const [asks] = closuresIn(call.args);
    return asks && collection.outcomes && whereSomeElement(ev, collection, asks, false, call);
  }),
  // The predicate runs in place, and what it says of the whole is not worked out.
  testsEach: onSequence((ev, call, source, fn) => fn && derived([collectionModels.map(ev, call) ?? source], call.at)),
  size: onCollection((_, { at, args }, object) =>
    args.length === 0 ? (lengthOfCode(object) ?? new Obj({ at, sizeOf: object })) : new Obj({ at }),
  ),
  take: onCollection((ev, call, object) => give(ev, call, takeFrom(ev, object.collection, call.at))),
  stream: onCollection((_, call, object) => {
    const iterate = (body: (element: Value) => void, ev: Evaluator) => {
      repeat(ev, call.at, () => {
        body(takeFrom(ev, object.collection, call.at));
      });
    };
    return new Obj({ at: call.at, native: { iterate }, streamOf: object.collection });
  }),
  inspect: onCollection((_, call) => Object.assign(derived(call.args, call.at), { name: call.name })),
  // What goes into the source comes out of the target. Several targets share the items out between them.
  link: onCollection((_, call, source) => {
    const target = collectionIn(call.args[0])?.collection;
    if (!target || closuresIn(call.args).length > 0) return undefined;
    target.isShard ||= source.collection.isLinked === true && source.collection !== target;
    source.collection = Object.assign(target, { isLinked: true });
    return nothing;
  }),
  newQueue: (ev, call) =>
    newList(ev, call.at, { isQueue: true, whenFull: ev.dialect.library.queues?.whenFull(call.args) }),
};

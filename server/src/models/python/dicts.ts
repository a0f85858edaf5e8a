import { argumentsAfter } from '../../engine/concurrency/pools';
import { allocate, namedArguments } from '../../engine/evaluate/construction';
import type { Evaluator } from '../../engine/evaluate/evaluator';
import { derived } from '../../engine/evaluate/operators';
import type { Call } from '../../engine/extension';
import { collectionModels } from '../../engine/library/collection-calls';
import { addElements, readElement, writeElement } from '../../engine/library/collections';
import { absorb, derivedTaint, taintOf } from '../../engine/taint';
import { literal, nothing, Obj, objectsIn, objectsOf, ready, test, textOf, type Value } from '../../engine/values';
import type { Span } from '../../report/span';
import { byName } from './arguments';
import { collectionIn } from '../../engine/contents';
import { mapChoice, oneOf } from '../../engine/choices';

/** Dicts, which serve as settings, as payloads, as tables of handlers and as buffers. */

const isDict = (object: Obj): boolean =>
  object.collection?.isKeyed ?? (object.home !== undefined && !object.type && !object.native && !object.collection);

/** Lets a record be added to and gone over. One that holds a payload stays a plain value, and is no buffer. */
export function asDict(ev: Evaluator, record: Obj, at: Span): Obj {
  const values = record.taint ? [] : [...record.fields.values()].flatMap((cell) => cell.read() ?? []);
  values.push(...(record.collection?.added.values() ?? []));
  const added = new Map(values.map((value) => [value, value]));
  const element = values.length > 0 ? oneOf(values) : undefined;
  record.collection = { location: ev.locationAt(at, 'dict'), added, element, isKeyed: true };
  ev.emitEvent('hold', at, { location: record.collection.location, replaces: true, isCreation: true });
  return record;
}

function merge(ev: Evaluator, into: Obj, source: Value, at: Span): void {
  const sources = objectsOf(source).map(ready);
  const copying = (from: Obj) => () => {
    ev.copyFields(from, into);
    if (!from.home || !isDict(from)) into.unseen ??= ev.quote(from.at ?? at);
    return true;
  };
  if (sources.length > 0) ev.alternatives(sources.map(copying));
  if (!into.collection || !sources.some((from) => taintOf(from.collection?.element))) return;
  addElements(ev, into, source, at);
  // The copy shares the lists in the original, which may have been filled after they were put there.
  if (collectionIn(into.collection.element))
    ev.emitEvent('hold', at, {
      location: into.collection.location,
      from: taintOf(source),
      replaces: false,
      isKeyed: true,
      isExplicit: true,
    });
}

function update(ev: Evaluator, call: Call, dict: Obj): Obj {
  const [first] = call.syntax;
  if (first && first.name === undefined && !first.isNamedSpread) merge(ev, dict, call.args[0] ?? nothing, call.at);
  merge(ev, dict, namedArguments(ev, call), call.at);
  if (!taintOf(dict.collection?.element)) absorb(dict, call.args);
  return dict;
}

/** `dict(…)`. A plain copy keeps the place of its original, where a fix can add an entry. */
export function newDict(ev: Evaluator, call: Call): Obj {
  const [original, other] = call.args.length === 1 ? objectsOf(call.args[0]) : [];
  const isCopy = original?.home && !other && call.syntax[0]?.name === undefined;
  const dict = asDict(ev, allocate(ev, undefined, undefined, (isCopy ? original.at : undefined) ?? call.at), call.at);
  if (dict.collection) dict.collection.isByPartition = original?.collection?.isByPartition;
  return update(ev, call, dict);
}

export function newDefaultDict(ev: Evaluator, call: Call): Obj {
  const dict = newDict(ev, argumentsAfter(call, 0));
  const made = ev.callValue(call.args[0] ?? nothing, {
    ...argumentsAfter(call, Infinity),
    name: '',
    at: { ...call.at },
  });
  const inner = collectionIn(made);
  const index = (key: Value, _: Evaluator, at: Span) => {
    if (inner) writeElement(ev, dict, derived([key], at), inner, { site: call.at, at });
    return inner;
  };
  return Object.assign(dict, { native: { index } });
}

const viewOf = (dict: Obj, at: Span, isKeyed: boolean): Value =>
  dict.collection?.element
    ? new Obj({ at, home: dict.home, collection: { ...dict.collection, isKeyed } })
    : derived([dict], at);

function keysOf(dict: Obj, at: Span): Value {
  const { collection } = dict;
  const taint = taintOf(dict);
  if (!collection?.element || !taint) return derived([dict], at);
  const key = new Obj({
    at,
    taint: { locations: taint.locations, facet: collection.isByPartition ? 'partition' : 'part' },
  });
  const element = collection.key?.kind === 'task' ? collection.key : key;
  return new Obj({ at, collection: { ...collection, isKeyed: false, element } });
}

/** Undefined where the code does not show whether the key is there. */
function has(dict: Obj, key: Value | undefined): boolean | undefined {
  const name = textOf(key);
  const cell = name === undefined ? undefined : dict.fields.get(name);
  if (cell?.reaching().isSure) return true;
  const isFilledLater = dict.fields.size === 0 && dict.collection !== undefined;
  return name === undefined || cell || !dict.home || dict.unseen || taintOf(dict) || isFilledLater ? undefined : false;
}

function lookUp(ev: Evaluator, { args: [key = nothing, fallback = nothing], at }: Call, dict: Obj): Value {
  const isThere = has(dict, key);
  if (isThere === false) return fallback;
  const found = readElement(ev, dict, key, at);
  return isThere || found.kind === 'object' ? found : oneOf([found, fallback]);
}

/** The default that was just made is dropped if the key is there, and the earlier list then keeps what it holds. */
function madeOnlyIfMissing(ev: Evaluator, fallback: Value): void {
  const location = collectionIn(fallback)?.collection.location;
  const place = ev.steps.findLastIndex((step) => step.op !== 'event' || step.kind !== 'note');
  const making = ev.steps[place];
  if (making?.op === 'event' && making.kind === 'hold' && making.isCreation && making.location === location)
    ev.steps[place] = { op: 'branch', test: test({ is: 'unknown' }), then: [making], otherwise: [] };
}

const methods = byName<(ev: Evaluator, call: Call, dict: Obj) => Value | undefined>({
  get: lookUp,
  pop: (ev, call, dict) => {
    const found = lookUp(ev, call, dict);
    if (has(dict, call.args[0])) dict.fields.delete(textOf(call.args[0]) ?? '');
    return found;
  },
  setdefault: (ev, call, dict) => {
    const [key = nothing, value = nothing] = call.args;
    const name = textOf(key);
    madeOnlyIfMissing(ev, value);
    if (name === undefined || collectionIn(value)) return collectionModels.put(ev, call);
    const origin = { site: call.at, at: call.at, keyAt: call.syntax[0]?.value.at, valueAt: call.syntax[1]?.value.at };
    if (!dict.fields.has(name) && !dict.unseen) ev.writeMember(dict, name, value, origin);
    return readElement(ev, dict, key, call.at);
  },
  update: (ev, call, dict) => (update(ev, call, dict), nothing),
  copy: (ev, call, dict) =>
    newDict(ev, { ...call, args: [dict], syntax: [{ value: { kind: 'unknown', at: call.at, parts: [] } }] }),
  items: (_, call, dict) => viewOf(dict, call.at, true),
  values: (_, call, dict) => viewOf(dict, call.at, false),
  keys: (_, call, dict) => keysOf(dict, call.at),
  __contains__: (_, call, dict) => {
    const isThere = has(dict, call.args[0]);
    return isThere === undefined ? undefined : literal(isThere);
  },
});

export function callDict(ev: Evaluator, call: Call): Value | undefined {
  const [receiver] = objectsOf(call.receiver);
  const method = receiver && !call.isOfValue ? methods.get(call.name) : undefined;
  // Settings that come from a file still take the entries that the code adds.
  const isAddedTo =
    call.name === 'update' && !receiver?.type && objectsIn(call.args).every(isDict) && !derivedTaint(call.args);
  return receiver && (isDict(receiver) || isAddedTo) ? method?.(ev, call, receiver) : undefined;
}

export const keysIfDict = (value: Value, at: Span): Value =>
  mapChoice(value, (option) => (option.kind === 'object' && option.collection?.isKeyed ? keysOf(option, at) : option));

import type { Span } from '../../report/span';
import { putJob } from '../concurrency/workers';
import type { Origin } from '../evaluate/assignment';
import type { Evaluator } from '../evaluate/evaluator';
import { derived } from '../evaluate/operators';
import { asType } from '../evaluate/typing';
import type { Call } from '../extension';
import { absorb, carriedBy, hasContent, noteSpread, taintOf } from '../taint';
import {
  holdsCode,
  isNull,
  nothing,
  Obj,
  objectsOf,
  optionsOf,
  primitiveOf,
  ready,
  textOf,
  type Collection,
  type Value,
} from '../values';
import { noteAddition } from './emptiness';
import { doubtIfFilledLate } from './late-fills';
import { noteOutcome } from './outcomes';
import { roleOfType } from './table';
import { codeIn, collectionIn, isCollection, type CollectionObject } from '../contents';
import { notePlaceInChain } from '../evaluate/activations';
import { oneOf } from '../choices';

/** Collections: what goes in, and what comes out. */

export function newList(
  ev: Evaluator,
  at: Span,
  traits: Partial<Collection> = {},
  purpose = 'collection',
): CollectionObject {
  const collection = { ...traits, location: ev.locationAt(at, purpose), added: new Map<object, Value>() };
  ev.emitEvent('hold', at, { location: collection.location, replaces: true, isCreation: true });
  return Object.assign(new Obj({ at, home: ev.region }), { collection });
}

const mayDrop = (ev: Evaluator, { whenFull }: Collection, call: Call | undefined): boolean =>
  whenFull === 'drops' ||
  (whenFull === 'waits' && call?.use === 'dropped' && ev.dialect.library.queues?.offers.test(call.name) === true);

/** Notes what picking these collections by this key says of their elements. */
function pickedBy(key: Value, value: Value | undefined): void {
  const taint = taintOf(key);
  if (!taint) return;
  // A worker that is picked brings its queue with it.
  const queuesOf = ({ fields }: Obj) =>
    [...fields.values()].flatMap((cell) => objectsOf(cell.read())).filter((each) => each.collection?.isQueue);
  const picked = objectsOf(value).flatMap((object) => (object.decl ? [object, ...queuesOf(object)] : object));
  for (const { collection } of picked.filter(isCollection)) {
    if (taint.facet === 'partition') collection.isOnePartition = true;
    else if (hasContent(taint)) collection.isShard = true;
  }
}

export function addElement(ev: Evaluator, object: Obj, value: Value, site: object, at: Span, call?: Call): void {
  const queue =
    object.collection?.isQueue && call && !mayDrop(ev, object.collection, call) ? object.collection : undefined;
  if (queue && call) putJob(ev, queue.location, value, call, at, () => keep(ev, object, value, site, at, call));
  else keep(ev, object, value, site, at, call);
}

function keep(ev: Evaluator, object: Obj, value: Value, site: object, at: Span, call?: Call): void {
  const { collection } = object;
  if (!collection) {
    absorb(object, [value]);
    return;
  }
  // A list of pairs can stand for a map.
  const [key, paired] = ev.dialect.library.pair.map(
    (part) => objectsOf(value)[0]?.fields.get(part)?.reaching().definitions[0],
  );
  const isPair = roleOfType(ev.dialect.library, objectsOf(value)[0]?.type) === 'pair';
  const name = isPair ? textOf(key?.value) : undefined;
  if (name !== undefined && paired)
    ev.writeMember(object, name, paired.value, { site, at, keyAt: key?.valueAt, valueAt: paired.valueAt });
  else if (isPair && !taintOf(value)) object.unseen ??= `the key in ${ev.quote(at)}`;
  const elementType = object.type?.args.at(-1);
  if (elementType?.partNames) asType(ev, value, elementType);
  if (call) collection.isListed = false;
  for (const inner of objectsOf(value).filter(isCollection)) inner.collection.keptIn = collection.location;
  // The same syntax, reached through other calls, adds another element.
  const slot = ev.frame.callContext.stable(site, `element ${collection.location.id}${ev.round}`, () =>
    collection.added.has(site) ? {} : site,
  );
  const from = taintOf(value);
  doubtIfFilledLate(ev, object, from, at);
  if (from) noteSpread();
  collection.element = oneOf([...collection.added.set(slot, value).values()]);
  collection.mayBeFilledLater = !from && value.kind === 'object' && value.home !== undefined && !collection.isQueue;
  if (!from && call) noteAddition(ev, collection);
  if (!collection.isQueue && !collection.isKeyed) noteOutcome(ev, collection, value);
  if (from)
    ev.emitEvent('hold', at, {
      location: collection.location,
      from,
      replaces: false,
      isQueue: collection.isQueue,
      isListed: collection.isListed,
      isKeyed: collection.isKeyed,
      isLookedInto: collection.isLookedInto,
      isOnePartition: collection.isOnePartition,
      isShard: collection.isShard,
      mayDrop: mayDrop(ev, collection, call),
      isExplicit: call !== undefined || collection.isKeyed,
      call,
    });
}

export function addElements(ev: Evaluator, object: Obj, source: Value, at: Span, call?: Call): void {
  const code = codeIn(source);
  for (const each of code ?? []) {
    // `new Map([['placed', onPlaced]])`
    const [key, value, other] = (object.collection?.isKeyed && objectsOf(each)[0]?.collection?.added.values()) || [];
    if (key && value && !other) writeElement(ev, object, key, value, { site: each, at });
    else addElement(ev, object, each, each, at);
  }
  if (code) return;
  // `tasks.push(...plan(order))`, where `plan` returns one of several lists.
  const elements = objectsOf(source).flatMap(({ collection }) => collection?.element ?? []);
  const element = elements.length > 0 ? oneOf(elements) : derived([source], at);
  const from = taintOf(source);
  const outcomes = collectionIn(source)?.collection.outcomes;
  if (object.collection && outcomes) object.collection.outcomes ??= outcomes;
  addElement(ev, object, from ? carriedBy(element, { locations: from.locations }) : element, at, at, call);
}

export function writeElement(ev: Evaluator, object: Obj, key: Value, value: Value, origin: Origin, call?: Call): void {
  const name = textOf(key);
  const at = origin.at ?? object.at;
  if (
    name === undefined &&
    at &&
    ev.dialect.isDynamic &&
    object.home &&
    !object.inputs &&
    object.decl?.kind !== 'class'
  )
    object.collection ??= { location: ev.locationAt(object.at ?? at, 'collection'), added: new Map(), isKeyed: true };
  if (name !== undefined) ev.writeMember(object, name, value, origin);
  else if (object.collection?.isKeyed && !taintOf(key)) object.unseen ??= at && `the key in ${ev.quote(at)}`;
  if (!at) return;
  if (object.collection) object.collection.key = key;
  if (object.collection && taintOf(key)?.facet === 'partition') object.collection.isByPartition = true;
  if (object.collection) pickedBy(key, value);
  // `next[partition] = records.minOf { it.offset() }` says where a batch starts, and so is past none of its items.
  const taint = taintOf(value);
  const isStart = taint?.isLowest && !taint.mayBeNext && (taint.delta ?? 0) === 0 && object.collection?.isKeyed;
  addElement(ev, object, isStart ? new Obj({ at }) : value, origin.site, at, call);
}

/** Whether one element says nothing of the other partitions in the collection. */
export const isMixed = ({ collection }: Obj): boolean => !collection?.isOnePartition && !collection?.isByPartition;

/** Some element, it is not known which. */
export function anyElement(object: Obj, at: Span): Value {
  const element = object.collection?.element;
  if (!element) return Object.assign(derived([object], at), { parent: object });
  const locations = taintOf(object)?.locations;
  // An inner collection stays itself, so that adding to it is seen.
  return !locations || collectionIn(element) ? element : carriedBy(element, { locations, isOneOf: isMixed(object) });
}

export function readElement(ev: Evaluator, target: Value, key: Value, at: Span): Value {
  if (target.kind !== 'object') return isNull(target) ? nothing : derived([target], at);
  const modelled = ready(target).native?.index?.(key, ev, at);
  if (modelled) return modelled;
  pickedBy(key, target.collection?.element);
  if (target.collection?.isKeyed && hasContent(taintOf(key))) target.collection.isLookedInto = true;
  const place = objectsOf(key)[0]?.indexOf;
  if (place?.items === target) return place.element;
  const name = primitiveOf(key);
  if (name !== undefined && target.fields.has(String(name))) return ev.cellOf(target, String(name)).read() ?? nothing;
  const code = typeof name === 'number' ? codeIn(target) : undefined;
  if (code) return (notePlaceInChain(ev, code[Number(name)], at), code.at(Number(name)) ?? nothing);
  if (typeof name === 'string' && target.collection?.isKeyed && !taintOf(target))
    return new Obj({ at, unseen: ev.quote(at) });
  // An object that is used as a table of handlers.
  const handlers = [...(target.home && name === undefined ? target.fields.values() : [])].flatMap(
    (cell) => cell.read() ?? [],
  );
  const isTable = !target.decl && !target.taint && handlers.some((each) => holdsCode(each));
  const added = target.collection?.element ?? [];
  if (isTable) return oneOf([...handlers, ...[added].flat().flatMap(optionsOf)]);
  return (target.collection ? undefined : ev.memberByName(target, key, at)) ?? anyElement(target, at);
}

import type { Span } from '../../report/span';
import { takeJob } from '../concurrency/workers';
import type { Evaluator } from '../evaluate/evaluator';
import { derived } from '../evaluate/operators';
import { emptyings, eventsIn, flowsIn, repeated, type Step } from '../../flow/flow';
import { carriedBy, taintOf } from '../taint';
import { holdsCode, isNull, nothing, Obj, objectsOf, optionsOf, type Collection, type Value } from '../values';
import { isMixed } from './collections';
import { noteUse } from './late-fills';
import { collectionIn } from '../contents';
import { oneOf } from '../choices';

export function repeat(ev: Evaluator, at: Span, run: () => void): void {
  ev.emit(repeated(ev.maybe(run).flow, { at, callContext: ev.frame.callContext }));
}

/** Takes the next element off a collection. A queue may be filled by code that is yet to be evaluated. */
export function takeFrom(ev: Evaluator, collection: Collection, at: Span): Value {
  const { element, isQueue, isByPartition, isOnePartition } = collection;
  const job = isQueue ? takeJob(ev, collection.location, at) : undefined;
  if (job) return job;
  // `steps.shift()` gives nothing once the chain is at its end, and `waiters.shift()` when nobody waits.
  const isCallable =
    element && (holdsCode(element) || objectsOf(element).some(({ native }) => native?.call !== undefined));
  if (isCallable && !isQueue && ev.dialect.isDynamic && !taintOf(element)) return oneOf([element, nothing]);
  if (!taintOf(element) && !(isQueue && !element)) return element ?? new Obj({ at });
  const location = ev.locationAt(at, 'take');
  ev.emitEvent('take', at, { from: collection.location, location, isByPartition, isOnePartition });
  const taken = element
    ? carriedBy(element, { locations: [location] })
    : new Obj({ at, taint: { locations: [location], facet: 'whole', isItem: true } });
  ev.recentWork = undefined;
  return taken;
}

export function entryOf(ev: Evaluator, value: Value, key: Value, at: Span): Obj {
  const entry = new Obj({ at, home: ev.region, taint: taintOf(value) });
  const [keyName, valueName] = ev.dialect.library.pair;
  ev.cellOf(entry, keyName).define({ site: entry, value: key, region: ev.region });
  ev.cellOf(entry, valueName).define({ site: entry, value, region: ev.region });
  return entry;
}

const startsIn = (step: Step): Step[] => (step.op === 'start' ? [step] : flowsIn(step).flat().flatMap(startsIn));

/** Runs `body` for each element of `source`. */
export function iterate(ev: Evaluator, source: Value, at: Span, body: (element: Value) => void): void {
  const objects = objectsOf(source);
  const object = objects.find((each) => taintOf(each)) ?? objects[0];
  const collection = object?.collection;
  if (object?.native?.iterate) {
    object.native.iterate(body, ev, at);
    return;
  }
  const taint = taintOf(source);
  if (!collection?.element || !taint) {
    noteUse(ev, [source]);
    const element = collection?.element ?? unseenElement(source, at);
    repeat(ev, at, () => {
      body(collection?.isKeyed ? entryOf(ev, element, new Obj({ at }), at) : element);
    });
    return;
  }
  const cursor = ev.locationAt(at, 'cursor');
  const element = carriedBy(collection.element, { locations: [cursor], isOneOf: false });
  const { recentWork } = ev;
  ev.recentWork = undefined;
  const { flow } = ev.maybe(() => {
    const key = () => new Obj({ at, taint: { locations: [cursor], facet: 'partition' } });
    body(collection.isKeyed ? entryOf(ev, element, key(), at) : element);
  });
  const { locations } = taint;
  ev.recentWork = (ev.recentWork as typeof recentWork) ? { locations, facet: 'whole' } : recentWork;
  // What a started callee gathered for one partition is not there for the next.
  const started = collection.isByPartition ? flow.flatMap(startsIn) : [];
  const filled = new Set(
    eventsIn(started).flatMap((event) => (event.kind === 'hold' && event.from ? event.location : [])),
  );
  const stale = emptyings(started, ({ location }) => filled.has(location));
  ev.emit({
    op: 'each',
    over: locations,
    cursor,
    isOverItems: taint.isItem === true && !collectionIn(element),
    isByPartition: collection.isByPartition ?? false,
    isMixed: object !== undefined && isMixed(object),
    body: [...stale, ...flow],
    at,
    callContext: ev.frame.callContext,
  });
}

function unseenElement(source: Value, at: Span): Value {
  const element = derived(
    optionsOf(source).filter((option) => !isNull(option)),
    at,
  );
  element.parent = objectsOf(source)[0];
  // What comes off a queue that is yet to be filled is taken for an item. If the code goes over it, it is a batch of them.
  if (element.taint && taintOf(source)?.isItem) element.taint = { ...element.taint, isItem: true };
  return element;
}

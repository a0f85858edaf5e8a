import type { Span } from '../report/span';
import { Cell } from './cells';
import { Obj, type Collection, type Value } from './values';
import { mapChoice } from './choices';

/**
 * Taint tracking: which records a value derives from, and how much of them it holds. `record.Message.Value` holds content,
 * so a call that is given it is work. `record.Offset + 1` is a position with a delta, so a commit of it passes that record.
 */

/** Something that may stand for a followed item at run time: a read's result, a loop's element, a collection. */
export interface AbstractLocation {
  readonly id: number;
  /** The code removes chosen items from this collection, and which ones is not followed. */
  isPickedFrom?: boolean;
  /** It is a variable that keeps an item, or its task, for a loop's next round. */
  isOfPreviousRound?: boolean;
}

let locationCount = 0;
export const newLocation = (): AbstractLocation => ({ id: ++locationCount });

/**
 * How much of the item a value holds: all of its content, a part of it, the partition in which it came (items are ordered
 * within a partition), its position in that partition, or other facts about it.
 */
export type Facet = 'whole' | 'part' | 'position' | 'partition' | 'about';

const strength: Record<Facet, number> = { whole: 4, part: 3, position: 2, partition: 1, about: 0 };

/** Says which items a value derives from. */
export interface Taint {
  readonly locations: readonly AbstractLocation[];
  readonly facet: Facet;
  /** What was added to a position; NaN where that is not known. */
  readonly delta?: number;
  /** The last sum that changed `delta`, and the expression that read the position. */
  readonly addedAt?: Span;
  readonly readAt?: Span;
  /** It also holds a position, beside stronger content. */
  readonly hasPosition?: boolean;
  /** On another path it is the position after an item's, whatever `delta` says. */
  readonly mayBeNext?: boolean;
  /** It is the lowest of several items' positions, before `delta`. */
  readonly isLowest?: boolean;
  /** It stands for one element of its location, not for all. */
  readonly isOneOf?: boolean;
  /** It is what work on the item gave back. */
  readonly isOutcome?: boolean;
  /** It is the item as it was handed over, not something computed from it. */
  readonly isItem?: boolean;
}

export const hasContent = (taint: Taint | undefined): taint is Taint & { facet: 'whole' | 'part' } =>
  !!taint && strength[taint.facet] >= strength.part;

export function mergeTaints(taints: readonly (Taint | undefined)[]): Taint | undefined {
  let strongest: Taint | undefined;
  let count = 0;
  for (const taint of taints) {
    if (taint) count++;
    if (taint && (!strongest || strength[taint.facet] > strength[strongest.facet])) strongest = taint;
  }
  if (!strongest || count === 1) return strongest;
  const { facet, delta, addedAt, readAt, isOneOf, isItem } = strongest;
  const locations: AbstractLocation[] = [];
  let isOutcome = true;
  let hasPosition = false;
  let mayBeNext = false;
  let isLowest = true;
  for (const taint of taints) {
    hasPosition ||= taint?.facet === 'position' || taint?.hasPosition === true;
    if (!taint || (hasContent(strongest) ? !hasContent(taint) : taint.facet !== facet)) continue;
    mayBeNext ||= taint.delta === 1 || taint.mayBeNext === true;
    isLowest &&= taint.isLowest === true;
    isOutcome &&= taint.isOutcome === true;
    for (const location of taint.locations) if (!locations.includes(location)) locations.push(location);
  }
  return { locations, facet, delta, addedAt, readAt, hasPosition, mayBeNext, isLowest, isOneOf, isOutcome, isItem };
}

/** Numbers the calls of `taintOf`. Each looks into a collection once, or maps that hold each other would multiply its cost. */
let question = 0;
/** The collections that the current question has looked into. */
const visited: Collection[] = [];
/** Goes up whenever a record gets into an object or a collection. Until then, a large web of lists stays without one. */
let spreads = 0;
const MANY_COLLECTIONS = 16;

export const noteSpread = (): void => void spreads++;

export function taintOf(value: Value | undefined): Taint | undefined {
  question++;
  const taint = value && taintWithin(value);
  if (visited.length === 0) return taint;
  if (!taint && visited.length >= MANY_COLLECTIONS) for (const collection of visited) collection.cleanAt = spreads;
  visited.length = 0;
  return taint;
}

function taintWithin(value: Value): Taint | undefined {
  if (value.kind === 'choice') {
    let taints: Taint[] | undefined;
    for (const option of value.options) {
      const taint = taintWithin(option.value);
      if (taint) (taints ??= []).push(taint);
    }
    return taints && mergeTaints(taints);
  }
  if (value.kind === 'task' || value.kind === 'test') return value.taint;
  if (value.kind !== 'object') return undefined;
  const { collection } = value;
  if (!collection?.element || collection.cleanAt === spreads) return value.taint;
  if (collection.question !== question) {
    visited.push(collection);
    collection.question = question;
    collection.answer = undefined;
    collection.answer = taintWithin(collection.element);
  }
  const element = collection.answer;
  if (!element) return value.taint;
  // An inner collection or an object may be filled after it was put into this one.
  const isFilledLater =
    collection.element.kind === 'object' && (collection.element.collection ?? collection.mayBeFilledLater);
  const inner = isFilledLater ? element.locations : [];
  return { ...element, locations: [collection.location, ...inner] };
}

/** The taint of something computed from these values. */
export function derivedTaint(values: readonly (Value | undefined)[]): Taint | undefined {
  const taint = mergeTaints(values.map((value) => taintOf(value)));
  return taint?.isItem ? { ...taint, isItem: false } : taint;
}

/** A copy of an element that stands for whatever `locations` stand for, instead of what it was stored from. */
export function carriedBy(value: Value, change: Pick<Taint, 'locations' | 'isOneOf' | 'isLowest'>, depth = 0): Value {
  return mapChoice(value, (option) => {
    const taint = taintOf(option);
    if (!taint || depth > 3) return option;
    if (option.kind === 'task') return { ...option, taint: { ...taint, ...change } };
    if (option.kind !== 'object') return option;
    const { type, decl, typeFile, at, home, unseen, parent, name, native, inputs, collection } = option;
    const copy = new Obj({ type, decl, typeFile, at, home, unseen, parent, name, native, inputs });
    if (option.signal ?? option.started) Object.assign(copy, { signal: option.signal, started: option.started });
    const [location] = change.locations;
    if (collection && location) copy.collection = { ...collection, location };
    else copy.taint = { ...taint, ...change, isOneOf: change.isOneOf ?? taint.isOneOf };
    for (const [key, cell] of home ? option.fields : []) {
      const field = cell.read();
      const carried = taintOf(field) ? new Cell(cell.home, cell.type) : cell;
      if (field && carried !== cell) {
        carried.define({ site: cell, value: carriedBy(field, change, depth + 1), region: cell.home });
      }
      copy.fields.set(key, carried);
    }
    return copy;
  });
}

/** For `order.setCity(geo.locate(address))`, what the call gave. */
export const resultsPutInto = new WeakMap<Obj, readonly Value[]>();

/** The object now holds whatever these values hold of a record. */
export function absorb(object: Obj, values: readonly Value[]): void {
  const given = derivedTaint(values);
  if (given) noteSpread();
  object.taint = mergeTaints([object.taint, given]);
  if (given?.isOutcome) resultsPutInto.set(object, [...(resultsPutInto.get(object) ?? []), ...values]);
}

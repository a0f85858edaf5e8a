import type { ClientCall, Move, Start } from '../../model/events';
import { move } from '../../model/consumer-calls';
import type { Evaluator } from '../../../engine/evaluate/evaluator';
import { taintOf, type Taint } from '../../../engine/taint';
import { Obj, objectsIn, objectsOf, optionsOf, primitiveOf, type Value } from '../../../engine/values';
import type { Span } from '../../../report/span';
import { definitionIn } from './options';
import { collectionIn } from '../../../engine/contents';

/** Offsets, which the Node clients take inside object literals. */

const nestedIn = (offsets: Value | undefined) => definitionIn(offsets, 'topics') ?? definitionIn(offsets, 'partitions');

/** The object that has the `offset`, within lists and under `topics` and `partitions`. */
function entryIn(offsets: Value | undefined, depth = 0): Value | undefined {
  const inner = collectionIn(offsets)?.collection.element ?? nestedIn(offsets)?.value;
  return inner && depth < 6 ? entryIn(inner, depth + 1) : offsets;
}

const inputsOf = (object: Obj): Obj[] => objectsIn(object.inputs ?? []);
const isPosition = (value: Value) => taintOf(value)?.facet === 'position';

/** KafkaJS gives offsets as text, so `+ 1` appends a digit unless something has made a number of them. */
function isJoinedAsText(offset: Value, sumAt: Span | undefined): boolean {
  const isText = (object: Obj) =>
    object.inputs
      ? ['String', 'toString'].includes(object.name ?? '')
      : /^(?:first|last)?offset$/i.test(object.name ?? '');
  const search = (object: Obj): boolean =>
    inputsOf(object)
      .filter(isPosition)
      .some(object.at === sumAt ? isText : search);
  return objectsOf(offset).some(search);
}

interface Reading {
  /** What the call adds by itself. */
  readonly adds?: number;
  readonly areText?: boolean;
}

/** The position that `offset` stands for, as the call will take it. */
function positionOf(offset: Value, { adds = 0, areText }: Reading): Taint | undefined {
  const taint = taintOf(offset);
  if (!taint) return undefined;
  const { facet, isOutcome, isItem, addedAt, delta = 0 } = taint;
  if (facet !== 'position') return { ...taint, facet: 'position', delta: isItem ? adds : NaN, readAt: undefined };
  const isJoined = areText === true && delta > 0 && isJoinedAsText(offset, addedAt);
  return { ...taint, delta: isOutcome ? NaN : isJoined ? Infinity : delta + adds };
}

/** Emits a commit, a store or a transaction's offsets, given as an offset, a record, or a structure of them. */
export function moveTo(ev: Evaluator, made: ClientCall, how: Move['how'], offsets: Value, reading: Reading): void {
  const entry = entryIn(offsets) ?? offsets;
  const written = definitionIn(entry, 'offset');
  const position = positionOf(written?.value ?? entry, reading);
  const locations = (isGathered(offsets) ? taintOf(offsets) : position)?.locations;
  const readAt =
    written?.valueAt ??
    (taintOf(entry)?.isItem && entry === offsets ? made.call.syntax[0]?.value.at : position?.readAt);
  move(ev, made, how, new Obj({ taint: position && locations && { ...position, locations, readAt } }));
}

/** Some list on the way to the offset was filled by a loop, so it stands for all that went in. */
function isGathered(offsets: Value | undefined): boolean {
  const list = collectionIn(offsets);
  const nested = nestedIn(offsets);
  if (list) return !list.collection.isListed || isGathered(list.collection.element);
  return nested !== undefined && isGathered(nested.value);
}

/** Where a seek or an assignment starts. With no offset, that is the group's commit. */
export function startOf(target: Value | undefined, resuming: readonly number[]): Start {
  const offset = definitionIn(entryIn(target), 'offset');
  if (!offset) return { from: 'committed' };
  const fixed = optionsOf(offset.value).length === 1 ? primitiveOf(offset.value) : undefined;
  if (fixed === undefined) return { from: 'elsewhere' };
  return resuming.includes(Number(fixed)) ? { from: 'committed' } : { from: 'fixed', at: offset.valueAt };
}

export function seek(ev: Evaluator, made: ClientCall): void {
  const [target] = made.call.args;
  const to = taintOf(definitionIn(target, 'offset')?.value ?? target);
  const start = definitionIn(target, 'offset') ? startOf(target, made.client.profile.offsets.resuming) : undefined;
  ev.emitEvent('seek', made.call.at, { ...made, to, start: start ?? { from: 'elsewhere' } });
}

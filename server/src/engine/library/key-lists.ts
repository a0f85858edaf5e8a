import type { Evaluator } from '../evaluate/evaluator';
import { holdsRecord } from '../evaluate/frame';
import { truthOf } from '../evaluate/operators';
import type { Call } from '../extension';
import { optionsOf, textOf, type Closure, type Collection, type Value } from '../values';
import { addElement, newList } from './collections';
import { collectionIn, type CollectionObject } from '../contents';
import { oneOf } from '../choices';

/** Settings are often made from a list of their keys: `keys.Select(Read).Where(IsSet)`. Such a list is followed key by key. */

interface Entry {
  readonly value: Value;
  /** No filter may have left it out. */
  readonly isSure: boolean;
}

const MAX_KEYS = 48;

/** The lists that were made from a list of keys, as long as nothing is added to them. */
const madeLists = new WeakMap<Collection, readonly Entry[]>();

export function keysIn(ev: Evaluator, source: Value): Value[] | undefined {
  const list = source.kind === 'object' && source.home ? source.collection : undefined;
  if (!list || list.isKeyed === true || list.isListed === false || list.added.size > MAX_KEYS) return undefined;
  const keys = [...list.added.values()];
  const isOfSettings =
    keys.every((key) => textOf(key) !== undefined) &&
    keys.some((key) => ev.ask((each) => each.isSettingKey?.(textOf(key) ?? '') || undefined));
  return isOfSettings && !holdsRecord(ev.frame) ? keys : undefined;
}

function entriesIn(ev: Evaluator, source: Value): readonly Entry[] | undefined {
  const list = collectionIn(source)?.collection;
  const made = list?.isListed === false ? undefined : list && madeLists.get(list);
  return made ?? keysIn(ev, source)?.map((value) => ({ value, isSure: true }));
}

/** Undefined where the source is no list of keys. */
function remade(ev: Evaluator, { at }: Call, source: Value, change: (entry: Entry) => Entry[]): Value | undefined {
  const entries = entriesIn(ev, source);
  if (!entries) return undefined;
  const list: CollectionObject = newList(ev, at);
  const changed = entries.flatMap(change);
  for (const { value, isSure } of changed) {
    const add = () => addElement(ev, list, value, value, at);
    if (isSure) add();
    else ev.steps.push(...ev.maybe(add).flow);
  }
  madeLists.set(list.collection, changed);
  return list;
}

export const copyKeys = (ev: Evaluator, call: Call, source: Value): Value | undefined =>
  remade(ev, call, source, (entry) => [entry]);

export const mapKeys = (ev: Evaluator, call: Call, source: Value, fn: Closure): Value | undefined =>
  remade(ev, call, source, ({ value, isSure }) => [{ value: ev.callBack(fn, [value], call.at), isSure }]);

export const filterKeys = (ev: Evaluator, call: Call, source: Value, fn: Closure): Value | undefined =>
  remade(ev, call, source, ({ value, isSure }) => {
    const answers = optionsOf(value).map((option) => [option, truthOf(ev.callBack(fn, [option], call.at))] as const);
    const kept = answers.flatMap(([option, isKept]) => (isKept === false ? [] : option));
    return kept.length > 0 ? [{ value: oneOf(kept), isSure: isSure && answers.every(([, isKept]) => isKept) }] : [];
  });

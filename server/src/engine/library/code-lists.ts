import type { Span } from '../../report/span';
import type { Evaluator } from '../evaluate/evaluator';
import { taintOf } from '../taint';
import { holdsCode, isNull, literal, optionsOf, type Value } from '../values';
import { addElement, newList, type CollectionObject } from './collections';

/** A list of handlers or middleware is followed element by element, since their order decides what wraps what. */

/** The elements in order, if the code builds the list and each of them is code. */
export function codeIn(value: Value | undefined): Value[] | undefined {
  const [list, other] = value ? new Set(optionsOf(value).filter((option) => !isNull(option))) : [];
  const collection = list?.kind === 'object' && list.home && !other ? list.collection : undefined;
  if (!collection?.element || collection.isKeyed === true || collection.isQueue === true || taintOf(list))
    return undefined;
  const elements = [...collection.added.values()];
  return elements.length > 0 && elements.every((element) => holdsCode(element)) ? elements : undefined;
}

export function listOf(ev: Evaluator, elements: readonly Value[], at: Span): CollectionObject {
  const list = newList(ev, at);
  for (const element of elements) addElement(ev, list, element, element, at);
  return list;
}

/** Turns a list of code round in place. */
export function reverseInPlace({ collection: { added } }: CollectionObject): void {
  const entries = [...added].reverse();
  added.clear();
  for (const [site, element] of entries) added.set(site, element);
}

export function lengthOfCode(list: Value): Value | undefined {
  const code = codeIn(list);
  return code && literal(code.length);
}

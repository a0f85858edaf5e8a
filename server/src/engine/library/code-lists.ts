import type { Span } from '../../report/span';
import type { Evaluator } from '../evaluate/evaluator';
import type { Value } from '../values';
import { addElement, newList } from './collections';
import type { CollectionObject } from '../contents';

/** A list of handlers or middleware is followed element by element, since their order decides what wraps what. */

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

import type { Evaluator } from '../../engine/evaluate/evaluator';
import { derived } from '../../engine/evaluate/operators';
import type { Call } from '../../engine/extension';
import { writeElement } from '../../engine/library/collections';
import { iterate } from '../../engine/library/iteration';
import { taintOf } from '../../engine/taint';
import { nothing, Obj, objectsOf, textOf, type Value } from '../../engine/values';
import type { Span } from '../../report/span';
import { collectionIn, type CollectionObject } from '../../engine/contents';

/** Pairs, and the maps that are made of them. A pair is kept as a map's entry, with a key and a value. */

const PAIR = 'Pair';

export function pairOf(ev: Evaluator, { at, args, syntax }: Pick<Call, 'at' | 'args' | 'syntax'>): Obj {
  const pair = new Obj({ at, home: ev.region, type: { name: PAIR, args: [] } });
  ['key', 'value'].forEach((part, place) => {
    const site = syntax[place]?.value ?? ev.frame.callContext.stable(at, part, () => ({}));
    ev.writeMember(pair, part, args[place] ?? nothing, { site, at, valueAt: syntax[place]?.value.at });
  });
  return pair;
}

const isPair = ({ type, home }: Obj): boolean => type?.name === PAIR && home !== undefined;

export const partOfPair = (value: Value, name: string): string | undefined =>
  value.kind === 'object' && isPair(value)
    ? name === 'first'
      ? 'key'
      : name === 'second'
        ? 'value'
        : undefined
    : undefined;

/** Puts in a pair, or each of a list of pairs. */
export function putPairs(ev: Evaluator, map: CollectionObject, given: Value, at: Span): void {
  const list = collectionIn(given);
  if (list && taintOf(list)) return iterate(ev, list, at, (element) => putPairs(ev, map, element, at));
  for (const element of list?.collection.added.values() ?? []) putPairs(ev, map, element, at);
  if (list?.home) return;
  for (const pair of objectsOf(given)) {
    const [key, value] = ['key', 'value'].map((part) => pair.field(part)?.reaching().definitions[0]);
    if (!key || !value) {
      writeElement(ev, map, derived([pair], at), derived([pair], at), { site: at, at });
      continue;
    }
    const origin = { site: value.site, at: pair.at, keyAt: key.valueAt, valueAt: value.valueAt };
    const name = textOf(key.value);
    // Naming the parts of a record, as for a log line, puts nothing aside.
    if (name !== undefined && taintOf(value.value)) ev.writeMember(map, name, value.value, origin);
    else writeElement(ev, map, key.value, value.value, origin);
  }
}

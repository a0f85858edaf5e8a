import { memoizeWeak } from '../../support/memo';
import type { Cell } from '../cells';
import { unwrittenCall } from '../extension';
import type { ExprOf } from '../../ir/ir';
import { addElement } from '../library/collections';
import { hasContent, newLocation, taintOf } from '../taint';
import { literal, Obj, objectsOf, optionsOf, type Value } from '../values';
import type { Evaluator } from './evaluator';
import { mapChoice } from '../choices';

/** `lines += record.value` in a loop gathers records, as adding them to a list does. */

const TEXT = 'gathered text';

/** The text that a variable gathers. */
const textIn = memoizeWeak(
  (_: Cell) => new Obj({ name: TEXT, collection: { location: newLocation(), added: new Map() } }),
);

export const isGatheredText = ({ name }: Obj): boolean => name === TEXT;

const isText = (value: Value) => value.kind === 'literal' && typeof value.value === 'string';

/**
 * What a variable holds after `longer` has been made from its `old` value. Undefined unless that is text which an
 * earlier round of a loop may have made longer too.
 */
export function growText(
  ev: Evaluator,
  { at, value }: ExprOf<'assign'>,
  cell: Cell,
  old: Value,
  longer: Value,
): Value | undefined {
  const isMadeHere = (each: Obj) => each.at === at || each.at === value.at || isGatheredText(each);
  const isCarriedRound = objectsOf(old).some(isMadeHere);
  const isBytes = objectsOf(longer).some(({ name }) => name === 'concat');
  if (!isCarriedRound || !(isBytes || optionsOf(old).some(isText)) || !hasContent(taintOf(longer))) return undefined;
  const text = textIn(cell);
  const { location } = text.collection ?? {};
  if (!location) return undefined;
  // It starts afresh on the paths where the variable was given another value, such as `''`.
  const isFresh = mapChoice(old, (option) => literal(option.kind !== 'object' || !isMadeHere(option)));
  ev.branch(
    isFresh,
    () => (ev.emitEvent('hold', at, { location, replaces: true }), true),
    () => true,
  );
  const locations = taintOf(longer)?.locations.filter((each) => each !== location) ?? [];
  const added = new Obj({ at, taint: { locations, facet: 'part' } });
  addElement(ev, text, added, at, at, { ...unwrittenCall('the addition', at, [added]), receiver: text });
  return text;
}

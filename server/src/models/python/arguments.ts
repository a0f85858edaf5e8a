import type { Call } from '../../engine/extension';
import type { Value } from '../../engine/values';

/** Reading and passing on the arguments of a call. */

/** A table whose keys are names separated by spaces. */
export const byName = <Entry>(table: Readonly<Record<string, Entry>>): ReadonlyMap<string, Entry> =>
  new Map(Object.entries(table).flatMap(([names, entry]) => names.split(' ').map((name) => [name, entry] as const)));

/** Where the argument for a parameter stands, or -1. */
export function placeOf({ syntax }: Call, name: string, position = -1): number {
  const named = syntax.findIndex((arg) => arg.name === name);
  const plain = syntax[position];
  return named >= 0 || !plain || plain.name !== undefined || plain.isNamedSpread ? named : position;
}

export const argument = (call: Call, name: string, position?: number): Value | undefined =>
  call.args[placeOf(call, name, position)];

/** The call with only the arguments at these places, in this order. */
export const picking = (call: Call, places: readonly number[]): Call => ({
  ...call,
  args: places.flatMap((place) => call.args[place] ?? []),
  syntax: places.flatMap((place) => call.syntax[place] ?? []),
});

import type { Call } from '../../engine/extension';
import { anyOf, type CallRole, type Row } from '../../engine/library/table';
import { literal, primitiveOf, type Value } from '../../engine/values';

/** A `TimeSpan` of known length is its number of milliseconds. */

const units = { Days: 864e5, Hours: 36e5, Minutes: 6e4, Seconds: 1e3, Milliseconds: 1 };

export const durations: Row<CallRole>[] = Object.entries(units).map(([name, unit]) => ({
  role: 'duration',
  name: anyOf(`From${name}`),
  on: anyOf('TimeSpan'),
  unit,
}));

/** Three parts begin at hours, and more at days. */
export function constructDuration({ name, args, syntax, at }: Call): Value | undefined {
  if (name !== 'TimeSpan' || args.length < 3) return undefined;
  const inOrder = Object.entries(units).slice(args.length === 3 ? 1 : 0);
  const parts = args.map((arg, position) => {
    const given = syntax[position]?.name;
    const [, unit = 0] = (given ? inOrder.find(([part]) => part.toLowerCase() === given) : inOrder[position]) ?? [];
    return Number(primitiveOf(arg)) * unit;
  });
  const length = parts.reduce((sum, part) => sum + part);
  return Number.isNaN(length) ? undefined : literal(length, at);
}

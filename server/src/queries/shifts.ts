import type { Module } from '../ir/ir';
import type { Span } from '../report/span';
import { isLazy } from '../support/memo';

/** Moves places past an edit, so that an edit which only makes code move costs no analysis. */

/** All that differs between two texts, as one replaced stretch of the first. */
export interface Shift {
  readonly start: number;
  readonly end: number;
  /** How much longer the second text is. */
  readonly growth: number;
}

/** By file. */
export type Shifts = ReadonlyMap<string, Shift>;

export function shiftBetween(before: string, after: string): Shift {
  const shortest = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shortest && before[head] === after[head]) head++;
  while (tail < shortest - head && before[before.length - 1 - tail] === after[after.length - 1 - tail]) tail++;
  return { start: head, end: before.length - tail, growth: after.length - before.length };
}

type Fields = Readonly<Record<string, unknown>>;

const isObject = (data: unknown): data is Fields => typeof data === 'object' && data !== null;

const isSpan = (data: Fields): data is Fields & Span =>
  typeof data.file === 'string' && typeof data.start === 'number' && typeof data.end === 'number';

/** Text that is typed just before or after a span stays outside it. */
const movedSpan = <Place extends Span>(at: Place, { start, end, growth }: Shift): Place => ({
  ...at,
  start: at.start >= end ? at.start + growth : at.start,
  end: at.end > start || at.start >= end ? at.end + growth : at.end,
});

/** Plain data with its spans moved. Undefined if one begins or ends at an edit, since it might then go either way. */
export function moved<Data>(data: Data, shifts: Shifts): { readonly data: Data } | undefined {
  const touched: Span[] = [];
  function move(part: unknown): unknown {
    if (!isObject(part)) return part;
    if (isSpan(part)) {
      const shift = shifts.get(part.file);
      if (!shift) return part;
      if ([part.start, part.end].some((offset) => shift.start <= offset && offset <= shift.end)) touched.push(part);
      return movedSpan(part, shift);
    }
    const before = Object.values(part);
    const after = before.map(move);
    if (after.every((each, place) => each === before[place])) return part;
    return Array.isArray(part) ? after : Object.fromEntries(Object.keys(part).map((key, place) => [key, after[place]]));
  }
  const result = move(data) as Data;
  return touched.length === 0 ? { data: result } : undefined;
}

/** Lowering names a variable of its own making after its place, as in `subject 120` or `argument 120 147`. */
function isSameTemporary(old: unknown, now: unknown, shift: Shift): boolean {
  const parts = typeof old === 'string' ? /^(\S.*?) (\d+)(?: (\d+))?$/.exec(old) : null;
  if (!parts) return false;
  const [, purpose, first, second] = parts;
  const { start, end } = movedSpan({ file: '', start: Number(first), end: Number(second ?? first) }, shift);
  return now === (second === undefined ? `${purpose} ${start}` : `${purpose} ${start} ${end}`);
}

/** Whether a file's IR has only moved. A body that was never lowered cannot have mattered, so it may differ. */
export function hasOnlyMoved(before: Module, after: Module, shift: Shift): boolean {
  // A method points back to its class.
  const compared = new Map<object, unknown>();

  function agree(old: unknown, now: unknown): boolean {
    if (isLazy(old) && isLazy(now)) return !old.isMade || agree(old(), now());
    if (!isObject(old) || !isObject(now)) return Object.is(old, now) || isSameTemporary(old, now, shift);
    if (isSpan(old)) {
      const { start, end } = movedSpan(old, shift);
      return now.start === start && now.end === end;
    }
    // The user's text may read like such a name.
    if (old.kind === 'literal' && !Object.is(old.value, now.value)) return false;
    if (compared.get(old) === now) return true;
    compared.set(old, now);
    const keys = Object.keys(old);
    // Python's `variables` is a getter that lowers `main`, which is compared anyway if that has happened.
    const isDerived = (key: string) => old === (before as object) && !('value' in descriptorOf(old, key));
    return keys.length === Object.keys(now).length && keys.every((key) => isDerived(key) || agree(old[key], now[key]));
  }

  return agree(before, after);
}

const descriptorOf = (owner: object, key: string) => Object.getOwnPropertyDescriptor(owner, key) ?? {};

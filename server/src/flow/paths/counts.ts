import type { Cell } from '../../engine/cells';
import { visitSteps, type Flow, type StepOf } from '../flow';
import type { Condition, Value } from '../../engine/values';
import { idOf } from '../../support/ids';
import { getOrInsert, memoizeWeak } from '../../support/memo';
import type { Path } from './path';

/**
 * What a path knows of a counter. The limits that the flow tests cut the numbers into a few ranges, and the path keeps
 * the set of ranges in which the count may lie, one bit for each. So a loop of a thousand rounds takes as many paths as
 * one of three, and its last round is still told from the others.
 */

type Limit = Condition & { is: 'spent' };

/** More would not fit the bits of one number. */
const MAX_CUTS = 29;

export const countKey = memoizeWeak((cell: Cell): string => `#${idOf(cell)}`);

class Scale {
  /** Range `n` holds the numbers from `cuts[n - 1]` up to, but without, `cuts[n]`. */
  private readonly cuts: readonly number[];
  readonly isFalling: boolean;

  constructor(limits: readonly Limit[], starts: readonly number[]) {
    this.isFalling = limits.some(({ isFalling }) => isFalling);
    const cuts = [
      ...limits.flatMap(({ from, to }) => [from, to + 1]),
      ...starts.map((n) => n + Number(this.isFalling)),
    ];
    this.cuts = [...new Set(cuts.filter(Number.isFinite))].slice(0, MAX_CUTS).sort((a, b) => a - b);
  }

  /** The ranges that hold any number from `from` to `to`. */
  within(from: number, to: number): number {
    let ranges = 0;
    for (let range = 0; range <= this.cuts.length; range++)
      if (this.lowest(range) <= to && from <= this.highest(range)) ranges |= 1 << range;
    return ranges;
  }

  get all(): number {
    return this.within(-Infinity, Infinity);
  }

  /** A count that starts from an unseen number has all its way before it. */
  startingAt(start: number | undefined): number {
    const number = start ?? (this.isFalling ? Infinity : -Infinity);
    return this.within(number, number);
  }

  stepped(ranges: number, by: number | undefined): number {
    const [least, most] = by === undefined ? (this.isFalling ? [-Infinity, 0] : [0, Infinity]) : [by, by];
    let after = 0;
    for (let range = 0; range <= this.cuts.length; range++)
      if (ranges & (1 << range)) after |= this.within(this.lowest(range) + least, this.highest(range) + most);
    return after;
  }

  private lowest(range: number): number {
    return this.cuts[range - 1] ?? -Infinity;
  }

  private highest(range: number): number {
    return (this.cuts[range] ?? Infinity) - 1;
  }
}

const limitsIn = (value: Value | undefined): readonly Limit[] => (value ? knownLimits(value) : []);

const knownLimits = memoizeWeak((value: Value): readonly Limit[] => {
  if (value.kind === 'choice') return value.options.flatMap((option) => limitsIn(option.value));
  const condition = value.kind === 'test' ? value.condition : undefined;
  if (condition?.is === 'not') return limitsIn(condition.of);
  if (condition?.is === 'and' || condition?.is === 'or') return [condition.left, condition.right].flatMap(limitsIn);
  return condition?.is === 'spent' ? [condition] : [];
});

/** The counters that a flow tests. */
class Counts {
  private readonly scales = new Map<Cell, Scale>();

  constructor(flow: Flow) {
    const [limits, starts] = [new Map<Cell, Limit[]>(), new Map<Cell, number[]>()];
    const note = (test: Value | undefined) =>
      limitsIn(test).forEach((limit) => getOrInsert(limits, limit.counter, () => []).push(limit));
    visitSteps(flow, (step) => {
      if (step.op === 'branch') note(step.test);
      else if (step.op === 'try') for (const { filter } of step.handlers) note(filter);
      else if (step.op === 'set' && step.isReset && step.amount !== undefined)
        getOrInsert(starts, step.cell, () => []).push(step.amount);
    });
    for (const [cell, tested] of limits) this.scales.set(cell, new Scale(tested, starts.get(cell) ?? []));
  }

  /** The path after an assignment. */
  assigned<State>(path: Path<State>, { cell, site, isReset, amount }: StepOf<'set'>): Path<State> {
    const [after, scale] = [path.knowing(cell, site), this.scales.get(cell)];
    if (!scale) return after;
    const ranges = isReset ? scale.startingAt(amount) : scale.stepped(rangesOf(path, cell, scale), amount);
    return after.knowing(countKey(cell), ranges === scale.all ? undefined : ranges);
  }

  /** Each answer that the test can give on this path, with what it teaches. */
  decide<State>(limit: Limit, path: Path<State>): (readonly [boolean, Path<State>])[] {
    const { counter, from, to } = limit;
    const scale = getOrInsert(this.scales, counter, () => new Scale([limit], []));
    const [ranges, holding] = [rangesOf(path, counter, scale), scale.within(from, to)];
    return [false, true].flatMap((holds) => {
      const left = ranges & (holds ? holding : ~holding);
      return left === 0 ? [] : [[holds, path.knowing(countKey(counter), left)] as const];
    });
  }
}

export const countsOf = memoizeWeak(({ flow }: { readonly flow: Flow }) => new Counts(flow));

function rangesOf(path: Path<unknown>, cell: Cell, scale: Scale): number {
  const known = path.knows.get(countKey(cell));
  return typeof known === 'number' ? known : scale.all;
}

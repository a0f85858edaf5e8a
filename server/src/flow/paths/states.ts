import { getOrInsert } from '../../support/memo';
import type { Machine } from './machine';
import type { Path } from './path';

/** More than the steps of any exploration, and so than the things that it numbers. */
const MAX_PARTS = 2 ** 24;

/** Gives each distinct key a number, from 1. */
class Numbering {
  private readonly numbers = new Map<unknown, number>();
  private readonly next = (): number => this.numbers.size + 1;

  of(key: unknown): number {
    return getOrInsert(this.numbers, key, this.next);
  }
}

/** Numbers the states of one exploration, so that paths are compared without building a key each time. */
export class States<State> {
  private readonly keys = new Numbering();
  private readonly parts = new Numbering();
  private readonly outlines = new Map<number, number>();
  private readonly details = new Map<number, readonly number[]>();

  constructor(
    private readonly machine: Machine<State>,
    readonly isRough: boolean,
  ) {}

  numberOf(path: Path<State>): number {
    return (path.stateNumber ||= this.keys.of(this.machine.key(path.state)));
  }

  /** Equal for paths that differ only in their details. */
  outlineOf(path: Path<State>): number {
    const number = this.numberOf(path);
    const outline = getOrInsert(this.outlines, number, () =>
      this.parts.of(this.machine.outline?.(path.state) ?? number),
    );
    return this.pair(outline * 4 + Number(path.isStopping) * 2 + Number(!path.kept), path.failure?.class);
  }

  detailsOf(path: Path<State>): number[] {
    const { state, knows, failure, kept: failed } = path;
    const ofState = () => [...(this.machine.details?.(state) ?? [])].map(([name, value]) => this.pair(name, value));
    return getOrInsert(this.details, this.numberOf(path), ofState).concat(
      knows.facts.map((fact) => this.pair(fact, knows.get(fact))),
      this.pair('failure', failure?.types?.[0]),
      this.pair(failed?.id, failed?.failure.types?.[0] ?? failed?.failure.class),
    );
  }

  private pair(first: unknown, second: unknown): number {
    return this.parts.of(first) * MAX_PARTS + this.parts.of(second);
  }
}

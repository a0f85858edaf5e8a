/** What a path can know something about: a variable, a location, or the key of a test on an unseen value. */
export type Fact = object | string;

/**
 * What is known on a path beside the machine's state: which assignment came last, how tests came out.
 * It is small and copied at every change, which costs far less with lists than with a map.
 */
export class Knowledge {
  static readonly none = new Knowledge([], []);

  private constructor(
    readonly facts: readonly Fact[],
    private readonly values: readonly unknown[],
  ) {}

  get(fact: Fact): unknown {
    const place = this.facts.indexOf(fact);
    return place < 0 ? undefined : this.values[place];
  }

  with(fact: Fact, value: unknown): Knowledge {
    if (this.get(fact) === value) return this;
    const place = this.facts.indexOf(fact);
    const values = this.values.slice();
    values[place < 0 ? values.length : place] = value;
    return new Knowledge(place < 0 ? [...this.facts, fact] : this.facts, values);
  }

  without(isDropped: (fact: Fact) => boolean): Knowledge {
    if (!this.facts.some(isDropped)) return this;
    const facts = this.facts.filter((fact) => !isDropped(fact));
    return new Knowledge(
      facts,
      facts.map((fact) => this.get(fact)),
    );
  }

  isImpliedBy(other: Knowledge): boolean {
    return this === other || this.facts.every((fact, place) => other.get(fact) === this.values[place]);
  }
}

import type { Carrier } from '../../program/taint';

/** How a carrier stands to the followed record. One that has no relation carries only earlier records. */
export type Relation = 'this' | 'held' | 'later' | 'otherLane';

const nearness: Record<Relation, number> = { this: 3, held: 2, later: 1, otherLane: 0 };

interface Related {
  readonly carrier: Carrier;
  readonly relation: Relation;
}

const codeOf = (carrier: Carrier, relation: Relation | undefined): number =>
  carrier.id * 5 + (relation ? nearness[relation] : 4);

/** The relation of each carrier. Many paths make the same changes, so each is worked out once. */
export class Relations {
  static readonly none = new Relations([]);
  private changes?: Map<number, Relations>;
  private knownKey?: string;

  /** `all` is in the order of the carriers' ids. */
  private constructor(readonly all: readonly Related[]) {}

  get key(): string {
    return (this.knownKey ??= this.all.map(({ carrier, relation }) => codeOf(carrier, relation).toString(36)).join());
  }

  get ofThisRecord(): Relations {
    return new Relations(this.all.filter(({ relation }) => relation === 'this'));
  }

  get(carrier: Carrier): Relation | undefined {
    for (const each of this.all) if (each.carrier === carrier) return each.relation;
    return undefined;
  }

  nearestOf(carriers: readonly Carrier[]): Relation | undefined {
    let nearest: Relation | undefined;
    for (const carrier of carriers) {
      const relation = this.get(carrier);
      if (relation && (!nearest || nearness[relation] > nearness[nearest])) nearest = relation;
    }
    return nearest;
  }

  with(carrier: Carrier, relation: Relation | undefined): Relations {
    if (this.get(carrier) === relation) return this;
    const code = codeOf(carrier, relation);
    const known = this.changes?.get(code);
    if (known) return known;
    const all = this.all.filter((each) => each.carrier.id < carrier.id);
    if (relation) all.push({ carrier, relation });
    for (const each of this.all) if (each.carrier.id > carrier.id) all.push(each);
    const changed = new Relations(all);
    // What `none` remembered would never be freed.
    if (this !== Relations.none) (this.changes ??= new Map()).set(code, changed);
    return changed;
  }
}

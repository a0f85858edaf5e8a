import type { AbstractLocation } from '../../engine/taint';

/** How a location stands to the followed record. One that has no relation carries only earlier records. */
export type Relation = 'this' | 'held' | 'later' | 'otherPartition';

const nearness: Record<Relation, number> = { this: 3, held: 2, later: 1, otherPartition: 0 };

interface Related {
  readonly location: AbstractLocation;
  readonly relation: Relation;
}

const codeOf = (location: AbstractLocation, relation: Relation | undefined): number =>
  location.id * 5 + (relation ? nearness[relation] : 4);

/** Locations that have no relation of their own, each with those whose relation it takes. See `aliasesIn`. */
export type Aliases = ReadonlyMap<AbstractLocation, readonly AbstractLocation[]>;

/** The relation of each location. Many paths make the same changes, so each is worked out once. */
export class Relations {
  static readonly none = new Relations([], new Map());
  private changes?: Map<number, Relations>;
  private knownKey?: string;

  /** `all` is in the order of the locations' ids. */
  constructor(
    readonly all: readonly Related[],
    readonly aliases: Aliases,
  ) {}

  get key(): string {
    return (this.knownKey ??= this.all.map(({ location, relation }) => codeOf(location, relation).toString(36)).join());
  }

  get ofThisRecord(): Relations {
    return new Relations(
      this.all.filter(({ relation }) => relation === 'this'),
      this.aliases,
    );
  }

  get(location: AbstractLocation): Relation | undefined {
    for (const each of this.all) if (each.location === location) return each.relation;
    const anchors = this.aliases.get(location);
    return anchors && this.nearestOf(anchors);
  }

  nearestOf(locations: readonly AbstractLocation[]): Relation | undefined {
    let nearest: Relation | undefined;
    for (const location of locations) {
      const relation = this.get(location);
      if (relation && (!nearest || nearness[relation] > nearness[nearest])) nearest = relation;
    }
    return nearest;
  }

  with(location: AbstractLocation, relation: Relation | undefined): Relations {
    if (this.aliases.has(location) || this.get(location) === relation) return this;
    const code = codeOf(location, relation);
    const known = this.changes?.get(code);
    if (known) return known;
    const all = this.all.filter((each) => each.location.id < location.id);
    if (relation) all.push({ location, relation });
    for (const each of this.all) if (each.location.id > location.id) all.push(each);
    const changed = new Relations(all, this.aliases);
    // What `none` remembered would never be freed.
    if (this !== Relations.none) (this.changes ??= new Map()).set(code, changed);
    return changed;
  }
}

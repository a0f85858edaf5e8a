import { getOrInsert } from '../../../support/memo';
import type { Pair } from '../../source';
import {
  isNamed,
  isOpaque,
  type AvroType,
  type EnumType,
  type Field,
  type FixedType,
  type NamedType,
  type RecordType,
  type Schema,
} from '../model';

/** Why a reader cannot read what a writer wrote. */
type Cause =
  | { readonly kind: 'type'; readonly reader: AvroType; readonly writer: AvroType }
  | { readonly kind: 'name'; readonly reader: NamedType; readonly writer: NamedType }
  | { readonly kind: 'size'; readonly reader: FixedType; readonly writer: FixedType }
  | {
      readonly kind: 'symbols';
      readonly reader: EnumType;
      readonly writer: EnumType;
      readonly missing: readonly string[];
    }
  | { readonly kind: 'missing-field'; readonly reader: RecordType; readonly writer: RecordType; readonly field: Field }
  | {
      readonly kind: 'alias-clash';
      readonly reader: RecordType;
      readonly writer: RecordType;
      readonly field: Field;
      readonly matches: readonly Field[];
    };

export interface Failure {
  readonly cause: Cause;
  /** The fields that lead to it, outermost first. */
  readonly trail: readonly { readonly reader: Field; readonly writer: Field }[];
}

const promotions: Partial<Record<AvroType['kind'], readonly AvroType['kind'][]>> = {
  int: ['long', 'float', 'double'],
  long: ['float', 'double'],
  float: ['double'],
  string: ['bytes'],
  bytes: ['string'],
};

export const promotes = (writer: AvroType, reader: AvroType): boolean =>
  promotions[writer.kind]?.includes(reader.kind) ?? false;

const namesMatch = (reader: NamedType, writer: NamedType): boolean =>
  reader.name === writer.name || reader.aliases.includes(writer.fullName);

/** The branch that is meant for this type, whether or not it can read it. */
export function counterpartOf(writer: AvroType, readers: readonly AvroType[]): AvroType | undefined {
  const alike = readers.filter((reader) => reader.kind === writer.kind);
  if (!isNamed(writer)) return alike[0];
  const named = alike.filter(isNamed);
  return named.find((it) => it.fullName === writer.fullName) ?? named.find((it) => namesMatch(it, writer));
}

/** Avro's schema resolution, as its Java library applies it for the registry. Empty if everything can be read. */
export function findMismatches(
  reader: Schema,
  writer: Schema,
  readerType = reader.document.root,
  writerType = writer.document.root,
): Failure[] {
  const resolution = new Resolution(reader, writer);
  const mismatches = resolution.compare(readerType, writerType);
  // A clash throws in the registry, so it refuses the schema even where another union branch would do.
  return distinct([...mismatches, ...resolution.clashes.map(alone)]);
}

const alone = (cause: Cause): Failure => ({ cause, trail: [] });

/** A type that is used in several places is reported at the first. */
function distinct(mismatches: readonly Failure[]): Failure[] {
  const seen = new Set<Cause>();
  return mismatches.filter(({ cause }) => !seen.has(cause) && seen.add(cause));
}

class Resolution {
  readonly clashes: Cause[] = [];
  private readonly known = new Map<AvroType, Map<AvroType, Failure[]>>();

  constructor(
    private readonly readerSchema: Schema,
    private readonly writerSchema: Schema,
  ) {}

  compare(readerAsWritten: AvroType, writerAsWritten: AvroType): Failure[] {
    const reader = this.readerSchema.resolve(readerAsWritten);
    const writer = this.writerSchema.resolve(writerAsWritten);
    if (isOpaque(reader) || isOpaque(writer)) return [];
    if (writer.kind === 'union') return distinct(writer.branches.flatMap((branch) => this.compare(reader, branch)));
    if (reader.kind === 'union') return this.compareBranches(reader, reader.branches, writer);
    if (reader.kind !== writer.kind) return promotes(writer, reader) ? [] : [alone({ kind: 'type', reader, writer })];
    if ('element' in reader && 'element' in writer) return this.compare(reader.element, writer.element);
    return isNamed(reader) && isNamed(writer) ? this.compareOnce(reader, writer) : [];
  }

  private compareBranches(reader: AvroType, written: readonly AvroType[], writer: AvroType): Failure[] {
    const failures = new Map<AvroType, Failure[]>();
    for (const branch of written) {
      const mismatches = this.compare(branch, writer);
      if (mismatches.length === 0) return [];
      failures.set(this.readerSchema.resolve(branch), mismatches);
    }
    // The trouble inside the branch that was meant says more than "no branch fits".
    const values = [...failures.keys()].filter((branch) => branch.kind !== 'null');
    const sole = values.length === 1 && values[0]?.kind === writer.kind ? values[0] : undefined;
    const meant = counterpartOf(writer, values) ?? sole;
    return (meant && failures.get(meant)) ?? [alone({ kind: 'type', reader, writer })];
  }

  private compareOnce(reader: NamedType, writer: NamedType): Failure[] {
    const results = getOrInsert(this.known, reader, () => new Map());
    let mismatches = results.get(writer);
    if (!mismatches) {
      // A pair that is met again inside itself is taken to match.
      results.set(writer, []);
      mismatches = this.compareNamed(reader, writer);
      results.set(writer, mismatches);
    }
    return mismatches;
  }

  private compareNamed(reader: NamedType, writer: NamedType): Failure[] {
    const found = namesMatch(reader, writer) ? [] : [alone({ kind: 'name', reader, writer })];
    if (reader.kind === 'record' && writer.kind === 'record') return found.concat(this.compareFields(reader, writer));
    if (reader.kind === 'fixed' && writer.kind === 'fixed' && reader.size !== writer.size) {
      found.push(alone({ kind: 'size', reader, writer }));
    }
    if (reader.kind === 'enum' && writer.kind === 'enum' && reader.default === undefined) {
      const missing = symbolsMissingFrom(reader, writer);
      if (missing.length > 0) found.push(alone({ kind: 'symbols', reader, writer, missing }));
    }
    return found;
  }

  private compareFields(reader: RecordType, writer: RecordType): Failure[] {
    const sourcesOf = fieldMatcher(writer);
    return distinct(
      reader.fields.flatMap((field): Failure[] => {
        const matches = sourcesOf(field);
        const [match] = matches;
        if (!match) return field.default ? [] : [alone({ kind: 'missing-field', reader, writer, field })];
        if (matches.length > 1) {
          const clash: Cause = { kind: 'alias-clash', reader, writer, field, matches };
          this.clashes.push(clash);
          return [alone(clash)];
        }
        const step = { reader: field, writer: match };
        return this.compare(field.type, match.type).map(({ cause, trail }) => ({ cause, trail: [step, ...trail] }));
      }),
    );
  }
}

/** Gives the writer's fields that a reader's field answers to, by name first and then by alias. */
export function fieldMatcher(writer: RecordType): (reader: Field) => Field[] {
  const byName = new Map(writer.fields.map((field) => [field.name, field]));
  return (reader) => [reader.name, ...reader.aliases].flatMap((name) => byName.get(name) ?? []);
}

export function symbolsMissingFrom(reader: EnumType, writer: EnumType): string[] {
  const known = new Set(reader.symbols);
  return writer.symbols.filter((symbol) => !known.has(symbol));
}

/** Whether the new field could take the old one's values, were the two matched. */
export const canRead = (schemas: Pair<Schema>, fields: Pair<Field>): boolean =>
  findMismatches(schemas.after, schemas.before, fields.after.type, fields.before.type).length === 0;

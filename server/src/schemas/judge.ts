import { capitalised } from '../support/casing';
import type { LinkedSchema, Mismatch, SchemaFormat } from './format';
import type { Lineage, Version } from './history';
import {
  checksDirection,
  compatibilityModes,
  isTransitive,
  type CompatibilityMode,
  type Direction,
  type Rollout,
} from './settings';
import { hasError, type SchemaProblem } from './source';

/** Something that stands between the new schema and an earlier version. */
export interface Break<Schema extends LinkedSchema = LinkedSchema> extends Mismatch<Schema> {
  readonly direction: Direction;
  readonly version: Version<Schema>;
}

export interface Judgement<Schema extends LinkedSchema = LinkedSchema> extends Lineage<Schema> {
  readonly schema: Schema;
  readonly problems: readonly SchemaProblem[];
  /** Only `changed` is checked by a registry: it takes a first version, and one that it knows, as they come. */
  readonly status: 'invalid' | 'first' | 'unchanged' | 'reverted' | 'changed';
  readonly accepted: Readonly<Record<CompatibilityMode, boolean>>;
  readonly rollout: Rollout;
  /** Against every version, newest first. */
  readonly breaks: readonly Break<Schema>[];
}

export function judge<Schema extends LinkedSchema>(
  format: SchemaFormat<Schema>,
  schema: Schema,
  lineage: Lineage<Schema>,
): Judgement<Schema> {
  const problems = format.problemsOf(schema);
  const status = hasError(problems) ? 'invalid' : statusOf(format, schema, lineage);
  const { versions, previous } = lineage;
  const differs = status === 'changed' || status === 'reverted';
  const breaks = differs ? versions.toReversed().flatMap((version) => breaksAgainst(format, schema, version)) : [];
  const verdicts = compatibilityModes.map((mode) => [
    mode,
    status !== 'invalid' && refusalsUnder(mode, { status, breaks, versions }).length === 0,
  ]);
  return {
    ...lineage,
    schema,
    problems,
    status,
    breaks,
    accepted: Object.fromEntries(verdicts) as Record<CompatibilityMode, boolean>,
    rollout: status === 'invalid' ? 'neither' : rolloutOf(breaks.filter((it) => it.version === previous)),
  };
}

export const stopsReaders = ({ effect }: Mismatch): boolean => effect !== 'formal';

/** The reasons for which a registry in this mode refuses the change. */
export function refusalsUnder(
  mode: CompatibilityMode,
  { status, breaks, versions }: Pick<Judgement, 'status' | 'breaks' | 'versions'>,
): Break[] {
  if (status !== 'changed') return [];
  return breaks.filter(
    ({ effect, direction, version }) =>
      effect !== 'unnoticed' && checksDirection(mode, direction) && (isTransitive(mode) || version === versions.at(-1)),
  );
}

/** Who fails to read what, and why, as a sentence without its full stop. */
export function describeBreak({ previous }: Judgement, it: Break): string {
  const old = it.version === previous ? undefined : `version ${it.version.number} (${it.version.label})`;
  const { reason } = it.explain();
  if (it.effect === 'formal') return old ? `Against ${old}, ${reason}` : capitalised(reason);
  const who =
    it.direction === 'backward'
      ? `New consumers cannot read ${old ? `records of ${old}` : 'old records'}`
      : `${old ? `Consumers on ${old}` : 'Old consumers'} cannot read new records`;
  return `${who}, because ${reason}`;
}

function statusOf(format: SchemaFormat, schema: LinkedSchema, { versions, previous }: Lineage): Judgement['status'] {
  if (!previous) return 'first';
  const form = format.canonicalFormOf(schema);
  const isSame = (version: Version) => version.format === format && format.canonicalFormOf(version.schema) === form;
  if (isSame(previous)) return 'unchanged';
  return versions.some(isSame) ? 'reverted' : 'changed';
}

function breaksAgainst<Schema extends LinkedSchema>(
  format: SchemaFormat<Schema>,
  schema: Schema,
  version: Version<Schema>,
): Break<Schema>[] {
  const mismatchesOf = (direction: Direction) =>
    version.format === format
      ? format.mismatchesOf({ before: version.schema, after: schema }, direction)
      : [changeOfFormat(version.format, format, schema)];
  return (['backward', 'forward'] as const).flatMap((direction) =>
    mismatchesOf(direction).map((mismatch) => ({ ...mismatch, version, direction })),
  );
}

function changeOfFormat(before: SchemaFormat, after: SchemaFormat, schema: LinkedSchema): Mismatch {
  const { at } = after.overviewOf(schema);
  const reason = `the format changes from ${before.name} to ${after.name}`;
  return { effect: 'refused', explain: () => ({ at, origin: at, reason, key: 'format' }), fixes: () => [] };
}

function rolloutOf(breaks: readonly Break[]): Rollout {
  const works = (direction: Direction) => !breaks.some((it) => it.direction === direction && stopsReaders(it));
  if (works('backward')) return works('forward') ? 'either' : 'consumers-first';
  return works('forward') ? 'producers-first' : 'neither';
}

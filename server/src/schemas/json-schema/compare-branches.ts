import { distinctBy, groupBy } from '../../support/groups';
import { memoizeWeak } from '../../support/memo';
import { member, stringOf, valueOf } from '../json';
import { printedKeyword } from './compare-values';
import { differ, isRefused, type Difference, type Shapes } from './difference';
import { sharesValues } from './overlap';
import { refOf, type JsonSchema } from './references';
import type { Shape } from './shapes';

/** `allOf`, `anyOf` and `oneOf`. */

/** The first that has no difference at all, else the first that the registry accepts. */
function best(branches: readonly Shape[], compare: (branch: Shape) => readonly Difference[]) {
  const accepted = branches
    .map((branch) => ({ branch, differences: compare(branch) }))
    .filter((it) => !isRefused(it.differences));
  return accepted.find(({ differences }) => differences.length === 0) ?? accepted[0];
}

/** A plain schema against a combinator. Undefined where no branch stands in for the whole. */
export function compareWithBranch(shapes: Shapes): readonly Difference[] | undefined {
  const { writer, reader } = shapes;
  if (reader.branches && (reader.branches.length === 1 || reader.kind !== 'allOf')) {
    const match = best(reader.branches, (branch) => shapes.compare(writer, branch));
    return match && [...match.differences, ...newOverlaps(shapes, new Map([[match.branch, writer]]))];
  }
  const standsIn = writer.branches && (writer.branches.length === 1 || writer.kind === 'allOf');
  return standsIn ? best(writer.branches, (branch) => shapes.compare(branch, reader))?.differences : undefined;
}

/** The branches of an implied combinator share a node, and differ in kind. */
const fingerprintOf = memoizeWeak((shape: Shape): string => {
  const { kind, type, isWhole, keywords, branches, document, node } = shape;
  if (isWhole) return valueOf(document.source, node);
  return JSON.stringify([
    kind,
    type,
    [...keywords.keys()].map((it) => [it, printedKeyword(shape, it)]),
    branches?.map(fingerprintOf),
  ]);
});

export function compareCombinators(shapes: Shapes): readonly Difference[] {
  const { writer, reader } = shapes;
  const isSingle = ({ branches }: Shape) => branches?.length === 1;
  const canSwap =
    reader.kind === 'anyOf' ||
    (isSingle(writer) && (isSingle(reader) || reader.kind === 'oneOf')) ||
    (isSingle(reader) && writer.kind === 'allOf');
  if (writer.kind !== reader.kind && !canSwap) return differ(shapes, 'type');

  const [written = [], read = []] = [writer, reader].map(({ branches = [] }) => distinctBy(branches, fingerprintOf));
  const pairs = pairUp(shapes, written, read);
  const paired = new Set(pairs.values());
  const [lone, unmet] = [written.filter((it) => !paired.has(it)), read.filter((it) => !pairs.has(it))];
  const isOutnumbered =
    written.length < read.length ? reader.kind === 'allOf' : written.length > read.length && writer.kind !== 'allOf';
  const differences = [...pairs].flatMap(([branch, former]) => shapes.compare(former, branch));
  if (!isOutnumbered && (lone.length === 0 || unmet.length === 0))
    return [...differences, ...newOverlaps(shapes, pairs)];
  return [...differences, ...explainUnpaired(shapes, lone, unmet, isOutnumbered)];
}

/**
 * Pairs as many branches as can be, one to one and in any order, by the usual search for augmenting paths. Pairs
 * without any difference are made first. Gives the writer's branch for each of the reader's.
 */
function pairUp(shapes: Shapes, written: readonly Shape[], read: readonly Shape[]): Map<Shape, Shape> {
  const pairs = new Map<Shape, Shape>();
  const twins = new Map(read.map((it) => [fingerprintOf(it), it]));
  function place(writer: Shape, fits: (differences: readonly Difference[]) => boolean, tried: Set<Shape>): boolean {
    const tryOn = (reader: Shape) => {
      if (tried.has(reader) || !fits(shapes.compare(writer, reader))) return false;
      tried.add(reader);
      const holder = pairs.get(reader);
      if (holder && !place(holder, fits, tried)) return false;
      pairs.set(reader, writer);
      return true;
    };
    // Most branches are unchanged, and trying the twin first keeps a long list from costing its square.
    const twin = twins.get(fingerprintOf(writer));
    return (twin !== undefined && tryOn(twin)) || read.some(tryOn);
  }
  const left = written.filter((writer) => !place(writer, (differences) => differences.length === 0, new Set()));
  for (const writer of left) place(writer, (differences) => !isRefused(differences), new Set());
  return pairs;
}

/** The trouble inside the branch that was meant says more than "no branch fits". */
function explainUnpaired(
  shapes: Shapes,
  lone: readonly Shape[],
  unmet: readonly Shape[],
  isOutnumbered: boolean,
): readonly Difference[] {
  const labelOf = ({ kind, node, isWhole }: Shape) =>
    [kind, isWhole && (refOf(node) ?? stringOf(member(node, 'title')))].join();
  const inside = lone.flatMap((writer) => {
    const meant =
      unmet.find((it) => labelOf(it) === labelOf(writer)) ?? (lone.length + unmet.length === 2 ? unmet[0] : undefined);
    return meant ? shapes.compare(writer, meant) : [];
  });
  if (isRefused(inside) && !isOutnumbered) return inside;
  const isImplied = shapes.writer.isImplied === true || shapes.reader.isImplied === true;
  return [...inside, ...differ(shapes, isImplied ? 'type' : 'branch', shapes.reader.kind)];
}

/** A `oneOf` fails a value that two branches take, which the registry overlooks. */
function newOverlaps(shapes: Shapes, pairs: ReadonlyMap<Shape, Shape>): Difference[] {
  const { reader, writer, schemas } = shapes;
  if (reader.kind !== 'oneOf') return [];
  const overlaps = (one: Shape, other: Shape, schema: JsonSchema) =>
    sharesValues({ schema: schemas.writer, shape: one }, { schema, shape: other });
  const written = groupBy(writer.kind === 'oneOf' ? (writer.branches ?? []) : [], fingerprintOf);
  return [...groupBy(reader.branches ?? [], fingerprintOf).values()].flatMap(([branch, twin]) => {
    const former = pairs.get(branch);
    // The registry counts a branch that is written twice as one.
    const isNewlyDoubled = former && twin && !written.get(fingerprintOf(former))?.[1];
    if (isNewlyDoubled) return differ({ writer: former, reader: twin }, 'overlap', '', 'unnoticed');
    const wasExclusive = former !== undefined && writer.kind === 'oneOf';
    if (wasExclusive && fingerprintOf(former) === fingerprintOf(branch)) return [];
    const isTaken = (it: Shape) =>
      it !== former && overlaps(it, branch, schemas.reader) && !(wasExclusive && overlaps(it, former, schemas.writer));
    const victim = [...pairs.values()].find(isTaken);
    return victim ? differ({ writer: victim, reader: branch }, 'overlap', '', 'unnoticed') : [];
  });
}

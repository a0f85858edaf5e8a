import { member, membersOf } from '../json';
import { compareExactly, compareLimits, compareUnchecked } from './compare-values';
import { contentModelOf, coverOf, everyItemOf, isOpen, matchesPattern, namesIn, requiredBy } from './content-model';
import { differ, unnoticed, type Difference, type Shapes } from './difference';
import { inner, type Shape } from './shapes';

/** Objects and arrays. The registry treats the positions of a tuple as it does properties. */

export function compareObjects(shapes: Shapes): Difference[] {
  const isClosed =
    contentModelOf(shapes.writer).rest?.kind === 'false' && contentModelOf(shapes.writer).patterns.size === 0;
  return [
    ...compareRequired(shapes),
    ...compareContent(shapes, 'unevaluatedProperties'),
    ...compareDependencies(shapes),
    ...compareLimits(shapes, ['minProperties', 'maxProperties']),
    ...comparePatterns(shapes),
    ...(isClosed && !shapes.writer.keywords.has('propertyNames') ? [] : compareUnchecked(shapes, 'propertyNames')),
  ];
}

export function compareArrays(shapes: Shapes): Difference[] {
  const [written, read] = [everyItemOf(shapes.writer), everyItemOf(shapes.reader)];
  const items = read && (written ? shapes.compare(written, read) : differ(shapes, 'keyword', 'items'));
  const counts = compareLimits(shapes, ['minContains', 'maxContains'], containsLimitOf);
  return [
    ...(items ?? []),
    ...compareContent(shapes, 'unevaluatedItems'),
    ...compareLimits(shapes, ['minItems', 'maxItems']),
    ...compareExactly(shapes, 'uniqueItems'),
    ...counts,
    ...(counts.length > 0 ? [] : compareUnchecked(shapes, 'contains')),
  ];
}

/** From 2019 on a `contains` asks for one match unless it says otherwise. Before, these are custom keywords. */
function containsLimitOf({ node, document, keywords, isWhole }: Shape, keyword: string): number | undefined {
  const isNewer = document.draft === 2020;
  if (isNewer ? !keywords.has('contains') : !isWhole) return undefined;
  const stated = member(node, keyword);
  return stated?.type === 'number' ? Number(stated.value) : isNewer && keyword === 'minContains' ? 1 : undefined;
}

/** From 2019 on, the registry does not take `null` for a default. */
function hasDefault({ node, document }: Shape): boolean {
  const value = member(node, 'default');
  return value !== undefined && (value.type !== 'null' || document.draft < 2020);
}

/** The registry lets a property become required if it has a default, says nothing of its value, or is not declared. */
function compareRequired(shapes: Shapes): Difference[] {
  const [written, read] = [contentModelOf(shapes.writer), contentModelOf(shapes.reader)];
  return [...requiredBy(shapes.reader)].flatMap((name) => {
    if (requiredBy(shapes.writer).has(name)) return [];
    const property = read.listed.get(name);
    const isAddedToOpen = !written.listed.has(name) && isOpen(written);
    const isChecked = property && (isAddedToOpen ? property.kind !== 'empty' : !hasDefault(property));
    return differ(shapes, 'required', name, isChecked ? 'refused' : 'unnoticed');
  });
}

/** An addition is judged by the writer's model, and a removal by the reader's. */
function compareContent(shapes: Shapes, unevaluatedKeyword: string): Difference[] {
  const [written, read] = [contentModelOf(shapes.writer), contentModelOf(shapes.reader)];
  const under = (name: string, writer: Shape, reader: Shape) =>
    shapes.compare(writer, reader).map((it) => ({ ...it, trail: [{ name, writer, reader }, ...it.trail] }));
  const differences: Difference[] = [];
  for (const [name, writer] of written.listed) {
    const reader = read.listed.get(name) ?? coverOf(read, name);
    if (reader) differences.push(...under(name, writer, reader));
    else if (!isOpen(read) && writer.kind !== 'false') {
      // An object that only has patterns still takes other names, though the registry calls it closed.
      const isShut = [read.rest, read.unevaluated].some((it) => it?.kind === 'false');
      differences.push(...differ(shapes, 'absent-from-closed', name, isShut ? 'refused' : 'formal'));
    }
  }
  for (const [name, reader] of read.listed) {
    if (written.listed.has(name)) continue;
    const writer = coverOf(written, name);
    const isToldAsRequired = requiredBy(shapes.reader).has(name) && !requiredBy(shapes.writer).has(name);
    if (writer) differences.push(...under(name, writer, reader));
    else if (isOpen(written) && reader.kind !== 'empty' && !isToldAsRequired)
      differences.push(...differ(shapes, 'added-to-open', name, 'formal'));
  }
  return [
    ...differences,
    ...compareRest(shapes, read.restKeyword, written.rest, read.rest),
    ...compareRest(shapes, unevaluatedKeyword, written.unevaluated, read.unevaluated),
  ];
}

function compareRest(
  shapes: Shapes,
  keyword: string,
  writer: Shape | undefined,
  reader: Shape | undefined,
): readonly Difference[] {
  if (!reader || writer?.kind === 'false') return [];
  if (!writer || reader.kind === 'false')
    return differ(shapes, 'keyword', keyword, reader.kind === 'empty' ? 'formal' : 'refused');
  const isNarrowed = keyword.startsWith('unevaluated') && writer.kind === 'empty' && reader.kind !== 'empty';
  return isNarrowed ? differ(shapes, 'keyword', keyword) : shapes.compare(writer, reader);
}

const dependencyKeywords = ['dependencies', 'dependentRequired', 'dependentSchemas'];

function compareDependencies(shapes: Shapes): Difference[] {
  const entriesOf = ({ keywords }: Shape) =>
    dependencyKeywords.flatMap((keyword) => {
      const node = keywords.get(keyword);
      return node ? [...membersOf(node)].map(([name, value]) => ({ keyword, name, value })) : [];
    });
  const written = entriesOf(shapes.writer);
  return entriesOf(shapes.reader).flatMap(({ keyword, name, value }) => {
    const isList = value.type === 'array';
    const former = written.find((it) => it.name === name && (it.value.type === 'array') === isList)?.value;
    if (former && !isList) return shapes.compare(inner(shapes.writer, former), inner(shapes.reader, value));
    const asksForMore = !isList || namesIn(value).some((it) => !namesIn(former).includes(it));
    return asksForMore ? differ(shapes, 'keyword', keyword) : [];
  });
}

/** The registry uses patterns to judge added and removed properties, and never compares them with each other. */
function comparePatterns(shapes: Shapes): Difference[] {
  const [written, read] = [contentModelOf(shapes.writer), contentModelOf(shapes.reader)];
  const fails = (writer: Shape | undefined, reader: Shape | undefined) =>
    reader !== undefined && reader.kind !== 'empty' && (!writer || shapes.compare(writer, reader).length > 0);
  const differences: Difference[] = [];
  let isStricter = [...written.patterns].some(
    ([pattern, writer]) => !read.patterns.has(pattern) && fails(writer, read.rest ?? read.unevaluated),
  );
  for (const [pattern, reader] of read.patterns) {
    const same = written.patterns.get(pattern);
    if (same) differences.push(...unnoticed(shapes.compare(same, reader)));
    else {
      const listed = [...written.listed].flatMap(([name, writer]) => (matchesPattern(pattern, name) ? writer : []));
      isStricter ||= [written.rest ?? written.unevaluated, ...listed].some((writer) => fails(writer, reader));
    }
  }
  return isStricter ? [...differences, ...differ(shapes, 'keyword', 'patternProperties', 'unnoticed')] : differences;
}

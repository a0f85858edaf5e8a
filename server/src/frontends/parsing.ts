import type { Node, Parser, Point, Range, Tree } from 'web-tree-sitter';
import type { FrontEnd, Stretch } from './language';

/** Parses a text without the stretches that its compiler skips, or that its grammar lacks. Offsets stay as they are. */

export function pointAt(text: string, offset: number): Point {
  const lines = text.slice(0, offset).split('\n');
  return { row: lines.length - 1, column: lines.at(-1)?.length ?? 0 };
}

function rangesAround(text: string, gaps: readonly Stretch[]): Range[] {
  let [offset, point] = [0, { row: 0, column: 0 }];
  const advanceTo = (target: number): Point => {
    const step = pointAt(text.slice(offset, target), target - offset);
    point = { row: point.row + step.row, column: step.column + (step.row === 0 ? point.column : 0) };
    offset = target;
    return point;
  };
  const ranges: Range[] = [];
  for (const { start, end } of [
    ...gaps.toSorted((a, b) => a.start - b.start),
    { start: text.length, end: text.length },
  ]) {
    if (start >= offset)
      ranges.push({ startIndex: offset, startPosition: point, endIndex: start, endPosition: advanceTo(start) });
    if (end > offset) advanceTo(end);
  }
  return ranges;
}

/** The outermost nodes that the grammar could not place, and the tokens that it missed. */
export const errorsIn = (node: Node): Node[] =>
  node.isError || node.isMissing ? [node] : node.hasError ? node.children.flatMap(errorsIn) : [];

/** The matches of `pattern` on the lines that have an error. */
function matchesNear(errors: readonly Node[], pattern: RegExp, text: string): Stretch[] {
  const lines = errors.map(({ startIndex, endIndex }) => ({
    start: text.lastIndexOf('\n', startIndex),
    end: text.includes('\n', endIndex) ? text.indexOf('\n', endIndex) : text.length,
  }));
  return Array.from(text.matchAll(pattern), ({ index, 0: match }) => ({
    start: index,
    end: index + match.length,
  })).filter(({ start, end }) => lines.some((line) => start <= line.end && line.start <= end));
}

const sizeOf = (errors: readonly Node[]): number =>
  errors.reduce((sum, { startIndex, endIndex }) => sum + 1 + endIndex - startIndex, 0);

/** The second tree if it passes the test, else the first. The other is freed. */
function better(
  first: Tree | undefined,
  second: Tree | undefined,
  passes: (second: Tree) => boolean,
): Tree | undefined {
  const [kept, dropped] = second && passes(second) ? [second, first] : [first, second];
  dropped?.delete();
  return kept;
}

/** One respelling may bring the next to light, as each `catch` on a line of its own does. */
const MAX_RESPELLINGS = 6;

function parseRespelled(parser: Parser, language: FrontEnd, text: string): Tree | undefined {
  // Kotlin's scanner never returns from an annotation at the very end of a text.
  const written = text.endsWith('\n') ? text : `${text}\n`;
  let read = written;
  // A tree asks this function for the text of its nodes too, which by then is the text as written.
  const chunkAt = (offset: number) => read.slice(offset, offset + 4096);
  let tree: Tree | undefined;
  for (let round = 0, parsed = ''; parsed !== read && round < MAX_RESPELLINGS; round++) {
    tree?.delete();
    tree = parser.parse(chunkAt) ?? undefined;
    parsed = read;
    for (const { start, text: other } of (tree && language.respellingsIn?.(parsed, tree.rootNode)) ?? [])
      read = read.slice(0, start) + other + read.slice(start + other.length);
  }
  read = written;
  return tree;
}

/** `previous` is the tree of an earlier text, already edited to fit this one. */
export function parse(parser: Parser, language: FrontEnd, text: string, previous?: Tree): Tree | undefined {
  if (language.respellingsIn) return parseRespelled(parser, language, text);
  const skipped = language.skipped?.(text) ?? [];
  const without = (gaps: readonly Stretch[], old?: Tree) =>
    parser.parse(text, old, gaps.length > 0 ? { includedRanges: rangesAround(text, gaps) } : undefined) ?? undefined;

  let tree = without(skipped, previous);
  // Error recovery depends on the old tree, so only a clean parse may be incremental.
  if (previous && tree?.rootNode.hasError) {
    tree.delete();
    tree = without(skipped);
  }
  const fewer = tree?.rootNode.hasError === false ? language.skippedOnSecondLook?.(text, tree.rootNode) : undefined;
  if (fewer) return better(tree, without(fewer), ({ rootNode }) => !rootNode.hasError);
  if (!tree?.rootNode.hasError || !language.newerSyntax) return tree;

  const errors = errorsIn(tree.rootNode);
  const newer = matchesNear(errors, language.newerSyntax, text);
  const second = newer.length > 0 ? without([...skipped, ...newer]) : undefined;
  return better(tree, second, ({ rootNode }) => sizeOf(errorsIn(rootNode)) < sizeOf(errors));
}

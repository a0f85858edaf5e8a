import type { Node } from 'web-tree-sitter';

/** What a source file may hold. Each function says why a file is past its limit, if it is. */

const MAX_MEGABYTES = 2;
/** Lowering and evaluation recurse on the syntax tree. */
const MAX_DEPTH = 500;

const MINIFIED = { leastLength: 20_000, meanLineLength: 500 };

const isMinified = (text: string): boolean => {
  const mostLines = Math.ceil(text.length / MINIFIED.meanLineLength);
  return text.length > MINIFIED.leastLength && text.split('\n', mostLines).length < mostLines;
};

const remedy = 'if it is generated, add it to "exclude" in .oncewise.json';

export function excessOfText(file: string, text: string): string | undefined {
  if (text.length > MAX_MEGABYTES * 1024 * 1024) return `it has over ${MAX_MEGABYTES} MB of code; ${remedy}`;
  return /js$/i.test(file) && isMinified(text) ? `it is minified; ${remedy}` : undefined;
}

/** A node with few descendants cannot be deep, so most of a tree is never visited. */
const isDeeperThan = (node: Node, depth: number): boolean =>
  node.descendantCount > depth && (depth === 0 || node.namedChildren.some((child) => isDeeperThan(child, depth - 1)));

export const excessOfTree = (root: Node): string | undefined =>
  isDeeperThan(root, MAX_DEPTH) ? `its code is nested over ${MAX_DEPTH} levels deep` : undefined;

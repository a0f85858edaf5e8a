import type { Node } from 'web-tree-sitter';
import type { Span } from '../report/span';

/**
 * Helpers for reading any tree-sitter tree. A node keeps its lists of children, but each `type`, `text` and field is a
 * call into WebAssembly, and `parent` and the siblings are searched for from the root.
 */

export const partsOf = (node: Node | null | undefined): Node[] =>
  node?.namedChildren.filter((child) => !child.type.endsWith('comment')) ?? [];

export const partOfType = (node: Node | null | undefined, ...types: string[]): Node | undefined =>
  node?.namedChildren.find((child) => types.includes(child.type));

export const partsOfType = (node: Node | null | undefined, type: string): Node[] =>
  node?.namedChildren.filter((child) => child.type === type) ?? [];

export const hasToken = (node: Node | undefined, token: string): boolean =>
  node?.children.some((child) => child.type === token) ?? false;

export const fieldOf = (node: Node | null | undefined, name: string): Node | undefined =>
  node?.childForFieldName(name) ?? undefined;

/** Empty where the node lacks the field. */
export const fieldText = (node: Node | null | undefined, name: string): string => fieldOf(node, name)?.text ?? '';

/** A name such as `a.b.C`, without the spaces and comments between its parts. */
export const dottedName = (node: Node | undefined): string | undefined =>
  node?.text.replace(/\/\/.*|\/\*[^]*?\*\/|\s/g, '');

export const spanOf = (file: string, node: Node): Span => ({ file, start: node.startIndex, end: node.endIndex });

/** The node itself or its nearest ancestor that passes the test. */
export function enclosing(node: Node | null | undefined, passes: (node: Node) => boolean): Node | undefined {
  let current = node ?? null;
  while (current && !passes(current)) current = current.parent;
  return current ?? undefined;
}

export const nodeAt = (root: Node, at: Span): Node | undefined =>
  root.namedDescendantForIndex(at.start, at.end) ?? undefined;

import type { Node } from 'web-tree-sitter';
import type { Span } from '../report/span';
import { spanOf } from './syntax';

/** The stretches of a file that its grammar could not parse. */
export function unparsedIn(file: string, node: Node): Span[] {
  if (!node.hasError) return [];
  if (node.isError) return [spanOf(file, node)];
  // A semicolon that is yet to be typed changes no meaning, where a missing brace moves code into another block.
  const lacksToken = node.children.some((child) => child.isMissing && child.type !== ';');
  return [...(lacksToken ? [spanOf(file, node)] : []), ...node.children.flatMap((child) => unparsedIn(file, child))];
}

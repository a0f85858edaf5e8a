import type { Language, Node } from 'web-tree-sitter';
import { memoizeWeak } from '../../support/memo';

/** By the id of a node's type, which takes one call into WebAssembly where its name and namedness take two. */
const partTypesOf = memoizeWeak((grammar: Language) =>
  grammar.types.map((type, id) => (grammar.nodeTypeIsNamed(id) ? !type.endsWith('comment') : type === 'this')),
);

/** A node's named children, and a bare `this`, which the grammar leaves unnamed although it is an expression. */
export function partsOf(node: Node | null | undefined): Node[] {
  if (!node) return [];
  const isPart = partTypesOf(node.tree.language);
  // An error's id is past the table.
  return node.children.filter(({ typeId }) => isPart[typeId] ?? true);
}

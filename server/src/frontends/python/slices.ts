import type { Node } from 'web-tree-sitter';
import { enclosing, partsOf } from '../syntax';

const users = new Set(['for_statement', 'for_in_clause', 'argument_list', 'assignment']);

/** `batch[:n]`, in a function that takes no other slice of `batch`. */
export function takesOnlyHead(subscript: Node): boolean {
  const [list, slice] = partsOf(subscript);
  const isHead = slice?.type === 'slice' && slice.firstChild?.type === ':' && slice.childCount === 2;
  if (!isHead || list?.type !== 'identifier' || !users.has(subscript.parent?.type ?? '')) return false;
  const scope = enclosing(subscript, ({ type }) => type === 'function_definition' || type === 'module');
  return scope?.descendantsOfType('slice').filter((each) => each.parent?.firstChild?.text === list.text).length === 1;
}

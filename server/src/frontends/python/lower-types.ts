import type { Node } from 'web-tree-sitter';
import type { TypeRef } from '../../ir/ir';
import { anyOf } from '../../engine/library/table';
import { partOfType, partsOf } from '../syntax';

/** They only say more about the first type inside them. */
const wrappers = anyOf('Optional Union Annotated Final ClassVar Mapped');
const saysNothing = anyOf('None Any object');

function named(dotted: string, args: readonly TypeRef[]): TypeRef | undefined {
  const path = dotted.split('.');
  const name = path.pop() ?? '';
  if (wrappers.test(name)) return args[0];
  return saysNothing.test(name) ? undefined : { name, args, qualifier: path.join('.') || undefined };
}

/** An annotation, a base class, or the type in an `except`. */
export function lowerType(node: Node | null | undefined): TypeRef | undefined {
  const typesIn = (nodes: readonly Node[]) => nodes.flatMap((each) => lowerType(each) ?? []);
  const parts = partsOf(node);
  switch (node?.type) {
    case 'identifier':
    case 'attribute':
    case 'member_type':
      return named(node.text, []);
    case 'type':
    case 'union_type':
    case 'binary_operator':
      return typesIn(parts)[0];
    case 'generic_type':
      return named(parts[0]?.text ?? '', typesIn(partsOf(parts[1])));
    case 'subscript':
      return named(parts[0]?.text ?? '', typesIn(parts.slice(1)));
    case 'string':
      return named(partOfType(node, 'string_content')?.text.split(/[[ |]/)[0] ?? 'Any', []);
    default:
      return undefined;
  }
}

import type { Node } from 'web-tree-sitter';
import { typeRef, type TypeRef } from '../../ir/ir';
import { dottedName, fieldOf, partOfType, partsOf } from '../syntax';

export const typeArgumentsIn = (name: Node): TypeRef[] =>
  partsOf(partOfType(name, 'type_argument_list')).map((arg) => lowerType(arg) ?? typeRef('object'));

export const unescaped = (identifier: string): string => identifier.replace('@', '');

export const simpleName = (name: Node | undefined): string =>
  unescaped((name?.type === 'generic_name' ? name.firstNamedChild : name)?.text ?? '');

/** Undefined for `var`. */
export function lowerType(node: Node | undefined): TypeRef | undefined {
  if (!node) return undefined;
  switch (node.type) {
    case 'implicit_type':
      return undefined;
    case 'generic_name':
      return { name: simpleName(node), args: typeArgumentsIn(node) };
    case 'qualified_name':
    case 'member_access_expression':
    case 'alias_qualified_name': {
      const type = lowerType(fieldOf(node, 'name'));
      const qualifier = dottedName(fieldOf(node, 'qualifier') ?? fieldOf(node, 'expression'))?.replace('global::', '');
      return type && { ...type, qualifier };
    }
    case 'nullable_type': {
      const type = lowerType(fieldOf(node, 'type'));
      return type && { ...type, isNullable: true };
    }
    case 'array_type':
      return { name: 'Array', args: [lowerType(fieldOf(node, 'type')) ?? []].flat() };
    case 'tuple_type':
      return { name: 'ValueTuple', args: [], partNames: partsOf(node).map((part) => fieldOf(part, 'name')?.text) };
    case 'ref_type':
    case 'scoped_type':
    case 'primary_constructor_base_type':
      return lowerType(fieldOf(node, 'type') ?? partsOf(node)[0]);
    default:
      return node.text === 'var' ? undefined : { name: node.text, args: [] };
  }
}

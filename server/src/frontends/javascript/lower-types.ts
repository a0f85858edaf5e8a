import type { Node } from 'web-tree-sitter';
import { typeRef, type TypeRef } from '../../ir/ir';
import { fieldOf, fieldText, partsOf } from '../syntax';

const sameShape = ['Partial', 'Required', 'Readonly', 'NonNullable', 'Omit', 'Pick'];
const unknownType = typeRef('unknown');

/** Undefined for a type that says nothing about behaviour, such as `any` or `string`. */
export function lowerType(node: Node | undefined): TypeRef | undefined {
  switch (node?.type) {
    case 'type_annotation':
    case 'parenthesized_type':
    case 'readonly_type':
      return lowerType(partsOf(node)[0]);
    case 'type_identifier':
    case 'identifier':
      return typeRef(node.text);
    case 'nested_type_identifier':
    case 'member_expression': {
      const [qualifier, name] = partsOf(node);
      return name && { ...typeRef(name.text), qualifier: qualifier?.text };
    }
    case 'generic_type': {
      const type = lowerType(fieldOf(node, 'name'));
      const args = partsOf(fieldOf(node, 'type_arguments')).map(lowerType);
      if (sameShape.includes(type?.name ?? '')) return args[0];
      return type && { ...type, args: args.map((arg) => arg ?? unknownType) };
    }
    case 'array_type':
      return typeRef('Array', lowerType(partsOf(node)[0]) ?? unknownType);
    case 'function_type': {
      const result = lowerType(fieldOf(node, 'return_type'));
      return result ? typeRef('Function', result) : typeRef('Function');
    }
    case 'union_type': {
      const options = partsOf(node).flatMap((option) => lowerType(option) ?? []);
      return options.length === 1 ? options[0] : options.find((option) => option.name === 'Promise');
    }
    default:
      return undefined;
  }
}

export const typeParametersOf = (node: Node): string[] =>
  partsOf(fieldOf(node, 'type_parameters')).map((each) => fieldText(each, 'name'));

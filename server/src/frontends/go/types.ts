import type { Node } from 'web-tree-sitter';
import { typeRef, type Primitive, type TypeRef } from '../../ir/ir';
import { anyOf } from '../../engine/library/table';
import { fieldOf, partsOf } from '../syntax';
import type { Source } from './scope';

const numbers = anyOf('u?int(8|16|32|64)? uintptr float(32|64) byte rune');
const others = anyOf('string bool error any comparable');

export const isPredeclared = (name: string): boolean => numbers.test(name) || others.test(name);

export function defaultOf({ name, isNullable, from }: TypeRef): Primitive | undefined {
  if (isNullable) return undefined;
  if (numbers.test(name) || (name === 'Duration' && from === 'time')) return 0;
  return name === 'string' ? '' : name === 'bool' ? false : undefined;
}

export const accepts = (type: TypeRef, value: Primitive): boolean => typeof defaultOf(type) === typeof value;

/** What a function gives: nothing, one type, or the `results` that hold several. */
export const resultType = (results: readonly TypeRef[]): TypeRef | undefined =>
  results.length > 1 ? typeRef('results', ...results) : results[0];

export const resultsIn = (type: TypeRef | undefined): readonly TypeRef[] =>
  type?.name === 'results' && !type.from ? type.args : type ? [type] : [];

export const endsInError = (results: readonly TypeRef[]): boolean => results.at(-1)?.name === 'error';

export interface Declared {
  readonly node: Node;
  readonly name?: Node;
  readonly type: TypeRef;
}

/** One entry for each parameter or result of a list, named or not. */
export function declaredIn(source: Source, list: Node | undefined): Declared[] {
  if (list?.type !== 'parameter_list') return list ? [{ node: list, type: lowerType(source, list) }] : [];
  return partsOf(list).flatMap((node) => {
    const written = lowerType(source, fieldOf(node, 'type'));
    const type = node.type === 'variadic_parameter_declaration' ? typeRef('slice', written) : written;
    const names = node.childrenForFieldName('name').filter((name) => name.isNamed);
    return names.length > 0 ? names.map((name) => ({ node, name, type })) : [{ node, type }];
  });
}

/** A named type carries its package, so that it means the same in whichever file it is later looked up. */
export function lowerType(source: Source, node: Node | undefined): TypeRef {
  const part = (field: string) => lowerType(source, fieldOf(node, field));
  switch (node?.type) {
    case 'identifier':
    case 'type_identifier':
      return { name: node.text, args: [], from: isPredeclared(node.text) ? undefined : source.folder };
    case 'selector_expression':
    case 'qualified_type': {
      const [local = '', name = ''] = partsOf(node).map((each) => each.text);
      return { name, args: [], from: source.imports.get(local) ?? local };
    }
    case 'pointer_type':
      return { ...lowerType(source, partsOf(node)[0]), isNullable: true };
    case 'parenthesized_type':
    case 'type_elem':
      return lowerType(source, partsOf(node)[0]);
    case 'generic_type':
      return { ...part('type'), args: partsOf(fieldOf(node, 'type_arguments')).map((arg) => lowerType(source, arg)) };
    case 'slice_type':
    case 'array_type':
    case 'implicit_length_array_type':
      return typeRef('slice', part('element'));
    case 'map_type':
      return typeRef('map', part('key'), part('value'));
    case 'channel_type':
      return typeRef('chan', part('value'));
    case 'function_type':
      return typeRef('func', ...declaredIn(source, fieldOf(node, 'result')).map(({ type }) => type));
    case 'struct_type':
      return typeRef('struct');
    default:
      return typeRef('any');
  }
}

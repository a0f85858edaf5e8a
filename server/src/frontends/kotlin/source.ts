import type { Node } from 'web-tree-sitter';
import { typeRef, type Import, type TypeRef } from '../../ir/ir';
import { EXTENSION_FUNCTION } from '../../models/kotlin/marks';
import { typeNamed, type Source as JavaSource } from '../java/source';
import { dottedName, hasToken, partOfType, partsOf, partsOfType } from '../syntax';

/** A file, with what its imports say of the names in it. Types get their Java names, so that one model serves both. */
export interface Source extends JavaSource {
  readonly text: string;
  /** The right sides of its type aliases. */
  readonly aliases: ReadonlyMap<string, Node>;
}

export const nameOf = (node: Node | null | undefined): string => node?.text.replaceAll('`', '') ?? '';

export const isCapitalised = (name: string): boolean => /^\p{Lu}/u.test(name);

const pathOf = (node: Node | undefined): string[] =>
  (dottedName(partOfType(node, 'qualified_identifier')) ?? '')
    .replaceAll('`', '')
    .split('.')
    .filter((part) => part !== 'Companion');

export function sourceOf(file: string, text: string, root: Node): Source {
  const [imports, uses, statics]: [Import[], string[], Source['statics'][number][]] = [[], [], []];
  for (const node of partsOfType(root, 'import')) {
    const path = pathOf(node);
    const name = hasToken(node, '*') ? undefined : path.pop();
    const [from, owner = ''] = [path.join('.'), path.at(-1)];
    if (name) imports.push({ local: nameOf(partOfType(node, 'identifier')) || name, name, from });
    if (!isCapitalised(owner)) uses.push(from);
    else statics.push({ type: { name: owner, args: [], from: path.slice(0, -1).join('.') }, member: name });
  }
  const aliases = partsOfType(root, 'type_alias').flatMap((node) => {
    const meant = partsOf(node).at(-1);
    return meant ? [[nameOf(partOfType(node, 'identifier')), meant] as const] : [];
  });
  const namespace = pathOf(partOfType(root, 'package_header')).join('.');
  return { file, text, namespace, imports, uses, statics, aliases: new Map(aliases) };
}

const javaNames = new Map([
  ...Object.entries({ Unit: 'void', Any: 'Object', Deferred: 'Future', Sequence: 'Iterable' }),
  ...['Int', 'Long', 'Short', 'Double', 'Float', 'Boolean'].map((name) => [name, name.toLowerCase()] as const),
  ...['List', 'Set', 'Map', 'Collection', 'Iterable'].map((name) => [`Mutable${name}`, name] as const),
]);
const boxedNames = new Map(Object.entries({ int: 'Integer', long: 'Long', boolean: 'Boolean', double: 'Double' }));

/** The `T` of `typealias Books<T> = Ledger<T>`, given its right side. */
export const typeParamsOfAlias = ({ parent }: Node): string[] =>
  partsOf(partOfType(parent ?? undefined, 'type_parameters')).map((param) => nameOf(partOfType(param, 'identifier')));

export function typeCalled(source: Source, dotted: string, args: readonly TypeRef[] = []): TypeRef {
  const alias = source.aliases.get(dotted);
  if (alias) return lowerType({ ...source, aliases: new Map() }, alias);
  const { name = dotted, from } = source.imports.find(({ local }) => local === dotted) ?? {};
  const javaName = !from || from.startsWith('kotlin') ? javaNames.get(dotted) : undefined;
  if (javaName) return typeRef(javaName, ...args);
  return from ? { name, args, from } : { ...typeNamed(source, dotted), args };
}

export function lowerTypeArguments(source: Source, list: Node | undefined): TypeRef[] {
  // Where the list was respelled for the grammar, its nodes do not fit its text.
  if (list && /^<[\w\s.,]+>$/.test(list.text))
    return (list.text.match(/(?:(?:in|out) )?[\w.]+/g) ?? []).map((each) =>
      typeCalled(source, each.replace(/^\w+ /, '')),
    );
  return partsOf(list).map((projection) => lowerType(source, partsOf(projection).at(-1)));
}

export const typeIn = (node: Node | null | undefined): Node | undefined =>
  node?.namedChildren.findLast(({ type }) => type.endsWith('_type'));

export function lowerType(source: Source, node: Node | undefined): TypeRef {
  switch (node?.type) {
    case 'user_type': {
      const dotted = partsOfType(node, 'identifier').map(nameOf).join('.');
      return typeCalled(source, dotted, lowerTypeArguments(source, partsOfType(node, 'type_arguments').at(-1)));
    }
    case 'nullable_type': {
      const type = lowerType(source, typeIn(node));
      return { ...type, name: boxedNames.get(type.name) ?? type.name, isNullable: true };
    }
    case 'function_type': {
      const params = partsOf(partOfType(node, 'function_type_parameters'));
      const types = [...params.map((param) => (param.type === 'parameter' ? typeIn(param) : param)), typeIn(node)];
      const args = types.map((each) => lowerType(source, each));
      if (hasToken(node, '.')) return typeRef(EXTENSION_FUNCTION, ...args);
      // Spring binds `(Order) -> Unit` as it does Java's `Consumer<Order>`.
      if (args.length === 2 && args[1]?.name === 'void') return typeRef('Consumer', ...args.slice(0, 1));
      return typeRef(args.length === 1 ? 'Supplier' : 'Function', ...args);
    }
    case 'parenthesized_type':
    case 'non_nullable_type':
      return lowerType(source, partsOf(node)[0]);
    default:
      return typeRef('Object');
  }
}

/** The type that a variable, a parameter or a property is declared with, if any. */
export function declaredType(source: Source, node: Node | undefined): TypeRef | undefined {
  const written = typeIn(node);
  return written && lowerType(source, written);
}

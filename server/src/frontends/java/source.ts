import type { Node } from 'web-tree-sitter';
import { typeRef, type Import, type TypeRef } from '../../ir/ir';
import { dottedName, hasToken, partOfType, partsOf, partsOfType } from '../syntax';

/** A file, with what its imports say of the names in it. */
export interface Source {
  readonly file: string;
  readonly namespace: string;
  readonly imports: readonly Import[];
  readonly uses: readonly string[];
  /** The types whose static members are imported: all of them, or the one with this name. */
  readonly statics: readonly { readonly type: TypeRef; readonly member?: string }[];
}

const dottedIn = (node: Node | undefined): string =>
  dottedName(partOfType(node, 'scoped_identifier', 'identifier')) ?? '';

export function sourceOf(file: string, root: Node): Source {
  const [imports, uses, statics]: [Import[], string[], Source['statics'][number][]] = [[], [], []];
  for (const node of partsOfType(root, 'import_declaration')) {
    const path = dottedIn(node).split('.');
    const last = partOfType(node, 'asterisk') ? undefined : path.pop();
    if (hasToken(node, 'static')) {
      statics.push({ type: { name: path.pop() ?? '', args: [], from: path.join('.') }, member: last });
      continue;
    }
    uses.push(path.join('.'));
    if (last) imports.push({ local: last, name: last, from: path.join('.') });
  }
  return { file, namespace: dottedIn(partOfType(root, 'package_declaration')), imports, uses, statics };
}

export const isTypeName = (name: string): boolean => /^[A-Z]/.test(name) && /[a-z]/.test(name);

export function typeNamed({ imports }: Source, dotted: string): TypeRef {
  const path = dotted.replace(/<.*>/, '').split('.');
  const name = path.pop() ?? '';
  const firstType = path.findIndex((part) => /^[A-Z]/.test(part));
  const [packages, outers] = firstType < 0 ? [path, []] : [path.slice(0, firstType), path.slice(firstType)];
  const from = packages.join('.') || imports.find(({ local }) => local === (outers[0] ?? name))?.from;
  return { name, args: [], from, qualifier: outers.at(-1) };
}

/** Undefined for `var`. */
export function lowerType(source: Source, node: Node | undefined): TypeRef | undefined {
  if (!node) return undefined;
  const inner = (part: Node | undefined) => lowerType(source, part) ?? typeRef('Object');
  switch (node.type) {
    case 'generic_type':
      return { ...inner(partsOf(node)[0]), args: partsOf(partOfType(node, 'type_arguments')).map(inner) };
    case 'array_type':
      return { name: 'Array', args: [inner(partsOf(node)[0])] };
    case 'wildcard':
    case 'annotated_type':
      return inner(partsOf(node).at(-1));
    default: {
      const name = dottedName(node) ?? '';
      return name === 'var' || name === 'val' ? undefined : typeNamed(source, name);
    }
  }
}

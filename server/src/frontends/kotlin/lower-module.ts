import { posix } from 'node:path';
import type { Node } from 'web-tree-sitter';
import type { Module, TypeDecl } from '../../ir/ir';
import { defaultOf } from '../../models/jvm/primitives';
import { capitalised } from '../../support/casing';
import { block, mainFunction } from '../ir-builders';
import type { Syntax } from '../language';
import { spanOf } from '../syntax';
import { addMember, declarationsIn, draftOf } from './lower-classes';
import { lowerBlock } from './lower-statements';
import { sourceOf, typeCalled, typeParamsOfAlias, type Source } from './source';

/** The class under which Java sees what is at the top of a file. */
export const facadeOf = (file: string, text: string): string =>
  /^@file:JvmName\("(\w+)"/m.exec(text)?.[1] ?? `${capitalised(posix.basename(file, posix.extname(file)))}Kt`;

const isStatement = ({ type }: Node): boolean =>
  type.endsWith('_statement') || /^(?:call|try|if|when)_expression$|^assignment$/.test(type);

/** A file expands its own aliases. Other files see `typealias Books = Ledger` as a type with that base. */
function aliasesIn(source: Source): TypeDecl[] {
  const { file, namespace, aliases } = source;
  return [...aliases].flatMap(([name, node]) => {
    const meant = typeCalled(source, name);
    if (defaultOf(meant) !== undefined) return [];
    const blank = { kind: 'abstract', isAlias: true, fields: [], methods: [] } as const;
    return { ...blank, at: spanOf(file, node), name, namespace, typeParams: typeParamsOfAlias(node), bases: [meant] };
  });
}

export function lowerModule({ file, text, root }: Syntax): Module {
  const source = sourceOf(file, text, root);
  const { namespace, imports, uses, statics } = source;
  const [scope, at] = [{ source, exits: [] }, spanOf(file, root)];
  const head = { at, name: facadeOf(file, text), namespace, typeParams: [], bases: [] };
  const facade = draftOf({ ...head, kind: 'class', isFacade: true });
  const nodes = declarationsIn(root);
  // Statements outside any function are a pasted fragment, whose properties are its variables.
  const isFragment = nodes.some(isStatement) && !root.hasError;
  const statements = isFragment
    ? nodes.filter((node) => isStatement(node) || node.type === 'property_declaration')
    : [];
  let before: Node[] = [];
  for (const node of nodes.filter((each) => !statements.includes(each))) {
    addMember(scope, facade, node, true, before);
    before = node.type === 'annotated_expression' ? [...before, node] : [];
  }
  return {
    file,
    types: [
      ...facade.nested,
      ...aliasesIn(source),
      ...(facade.fields.length + facade.methods.length > 0 ? [facade.decl] : []),
    ],
    functions: [],
    main: isFragment ? mainFunction(at, () => block(lowerBlock(scope, statements), at)) : undefined,
    imports,
    uses,
    staticUses: statics.filter(({ member }) => !member).map(({ type }) => type),
    hasReceivers: true,
    mayUseAliases: true,
  };
}

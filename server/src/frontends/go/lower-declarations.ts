import { posix } from 'node:path';
import type { Node } from 'web-tree-sitter';
import type { Annotation, FieldDecl, FunctionDecl, Import, Module, TypeDecl } from '../../ir/ir';
import type { Span } from '../../report/span';
import { groupBy } from '../../support/groups';
import { once } from '../../support/memo';
import { asStatement, block, mainFunction } from '../ir-builders';
import type { Syntax } from '../language';
import { fieldOf, fieldText, partOfType, partsOf, partsOfType } from '../syntax';
import { lowerVariables, namesIn, specsOf, zeroOf } from './lower-assignments';
import { lowerFunction, typeParamsOf } from './lower-functions';
import { lowerBody } from './lower-statements';
import { Scope } from './scope';
import { declaredIn, defaultOf, lowerType } from './types';

export const EMBEDDED = 'embedded';

/** Each `key:"text"` of a field's tag. */
function tagsOf(scope: Scope, tag: Node | undefined): Annotation[] {
  return [...(tag?.text.matchAll(/([\w-]+):"([^"]*)"/g) ?? [])].map(
    ({ index, 0: match, 1: name = '', 2: value = '' }) => {
      const end = (tag?.startIndex ?? 0) + index + match.length;
      const at = { file: scope.source.file, start: end - value.length - 2, end };
      return { at, name, args: [{ value: { kind: 'literal', at, value } }] };
    },
  );
}

function lowerFields(scope: Scope, struct: Node | undefined): FieldDecl[] {
  return partsOf(partOfType(struct, 'field_declaration_list')).flatMap((node) => {
    const written = lowerType(scope.source, fieldOf(node, 'type'));
    const type = node.firstChild?.type === '*' ? { ...written, isNullable: true } : written;
    const hasZero =
      !type.isNullable && defaultOf(type) === undefined && !['chan', 'func', 'any', 'error'].includes(type.name);
    const tags = tagsOf(scope, fieldOf(node, 'tag'));
    const field = (name: string, at: Span): FieldDecl => {
      const initial = hasZero ? once(() => zeroOf(type, at)) : undefined;
      return { at, name, type, isStatic: false, writers: 'anyone', initial, annotations: tags };
    };
    const names = namesIn(node);
    const at = scope.at(node);
    if (names.length === 0)
      return { ...field(type.name, at), annotations: [{ at, name: EMBEDDED, args: [] }, ...tags] };
    return names.map((name) => field(name.text, scope.at(name)));
  });
}

type Building = TypeDecl & { readonly methods: FunctionDecl[] };

/** A type's methods may stand in any file of its package, so each file holds one part of it. */
function partOf(scope: Scope, node: Node, name: string, traits: Partial<Omit<TypeDecl, 'methods'>>): Building {
  const blank = { kind: 'class', typeParams: [], bases: [], fields: [], isPartial: true } as const;
  return { ...blank, at: scope.at(node), name, namespace: scope.source.folder, methods: [], ...traits };
}

function lowerTypeSpec(scope: Scope, spec: Node): Building {
  const [name, written] = [fieldText(spec, 'name'), fieldOf(spec, 'type')];
  const typeParams = typeParamsOf(spec);
  if (written?.type === 'struct_type')
    return partOf(scope, spec, name, { typeParams, fields: lowerFields(scope, written) });
  if (written?.type === 'map_type' || written?.type === 'slice_type')
    return partOf(scope, spec, name, { typeParams, bases: [lowerType(scope.source, written)] });
  if (written?.type !== 'interface_type') {
    const type = partOf(scope, spec, name, { typeParams, kind: 'delegate' });
    if (written?.type === 'function_type') type.methods.push(lowerFunction(scope, written, type));
    return type;
  }
  const bases = partsOfType(written, 'type_elem').map((each) => lowerType(scope.source, each));
  const type = partOf(scope, spec, name, { typeParams, kind: 'interface', bases });
  type.methods.push(...partsOfType(written, 'method_elem').map((each) => lowerFunction(scope, each, type)));
  return type;
}

/** Without the package's own source, its name is a guess from its path. */
const packageNameOf = (path: string): string =>
  posix
    .basename(path.replace(/[/.]v\d+$/, ''))
    .replace(/^go-|[-.]go$/g, '')
    .replaceAll('-', '');

function importsOf(root: Node): Import[] {
  return partsOfType(root, 'import_declaration')
    .flatMap(specsOf)
    .map((spec) => {
      const [from, alias] = [fieldOf(spec, 'path')?.text.slice(1, -1) ?? '', fieldOf(spec, 'name')?.text];
      return { from, local: alias === '.' ? '*' : (alias ?? packageNameOf(from)) };
    });
}

export function lowerModule({ file, root }: Syntax): Module {
  const imports = importsOf(root);
  const paths = new Map(imports.map(({ local, from }) => [local, from]));
  const scope = new Scope({ file, folder: posix.dirname(file), imports: paths });
  const nodes = partsOf(root).flatMap((node) => (node.type === 'ERROR' ? partsOf(node) : [node]));
  const byType = groupBy(nodes, ({ type }) => type);
  const ofType = (type: string): Node[] => byType.get(type) ?? [];

  const types = ofType('type_declaration').flatMap((node) => partsOf(node).map((spec) => lowerTypeSpec(scope, spec)));
  for (const node of ofType('method_declaration')) {
    const { name = '', args = [] } = declaredIn(scope.source, fieldOf(node, 'receiver'))[0]?.type ?? {};
    const owner =
      types.find((type) => type.name === name) ??
      partOf(scope, node, name, { typeParams: args.map((arg) => arg.name) });
    if (!types.includes(owner)) types.push(owner);
    owner.methods.push(lowerFunction(scope, node, owner));
  }

  const functions = ofType('function_declaration').map((node) => lowerFunction(scope, node));
  const variables = ofType('const_declaration').concat(ofType('var_declaration'));
  const at = scope.at(root);
  const starts = functions
    .filter((fn) => fn.name === 'init')
    .map((fn) => asStatement({ kind: 'call', at: fn.at, callee: { kind: 'function', at: fn.at, fn }, args: [] }));
  // Statements outside any function are a pasted fragment.
  const loose = nodes.filter(({ type }) => type.endsWith('_statement') || type === 'short_var_declaration');
  const fragment = () =>
    lowerBody(scope.inner({ results: [], resultNames: [], deferred: [], returnsLate: false }), loose, at);
  const body = () => block([...variables.map((node) => lowerVariables(scope, node)), ...starts, fragment()], at);
  return {
    file,
    imports,
    types,
    staticUses: [],
    uses: imports.map(({ from }) => from),
    functions: functions.filter((fn) => fn.name !== 'init'),
    variables: variables.flatMap(specsOf).flatMap((spec) => namesIn(spec).map(({ text }) => text)),
    main: mainFunction(at, body),
  };
}

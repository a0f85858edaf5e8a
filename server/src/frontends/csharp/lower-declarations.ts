import type { Node } from 'web-tree-sitter';
import {
  getterName,
  setterName,
  type FieldDecl,
  type FunctionDecl,
  type Module,
  type Parameter,
  type TypeDecl,
  type TypeRef,
} from '../../ir/ir';
import { nodesIn } from '../../ir/walk';
import { once } from '../../support/memo';
import { asStatement, block, keptInField, mainFunction, plainFunction } from '../ir-builders';
import type { Syntax } from '../language';
import { dottedName, fieldOf, fieldText, hasToken, partOfType, partsOf, partsOfType, spanOf } from '../syntax';
import { lowerArguments, lowerExpression } from './lower-expressions';
import { annotationsOf, lowerBody, lowerFunction, lowerParameters, modifiersOf, typeParamsOf } from './lower-functions';
import { eitherSideOf, initializerOf, lowerBlock } from './lower-statements';
import { lowerType, simpleName } from './lower-types';

function lowerProperty(file: string, node: Node, owner: TypeDecl): FieldDecl {
  const modifiers = modifiersOf(node);
  const [at, name, type] = [spanOf(file, node), simpleName(fieldOf(node, 'name')), lowerType(fieldOf(node, 'type'))];
  const isStatic = modifiers.includes('static');
  const accessors = partsOf(fieldOf(node, 'accessors'));
  const [get, set] = [['get'], ['set', 'init']].map((names) =>
    accessors.find((each) => names.includes(fieldText(each, 'name'))),
  );
  const value = fieldOf(node, 'value');
  const isComputed = value?.type === 'arrow_expression_clause';
  const accessor = (body: Node | undefined, params: Parameter[]): FunctionDecl | undefined =>
    body && { ...plainFunction(name, params, at, () => lowerBody(file, body)), returns: type, isStatic, owner };
  const isOpen =
    set &&
    modifiersOf(set).length === 0 &&
    (modifiers.includes('public') || modifiers.includes('internal') || owner.kind === 'interface');
  return {
    at,
    name,
    type,
    isStatic,
    annotations: annotationsOf(file, node),
    writers: isOpen ? 'anyone' : set ? 'owner' : 'nobody',
    initial: value && !isComputed ? once(() => lowerExpression(file, value)) : undefined,
    getter: accessor(isComputed ? value : fieldOf(get, 'body'), []),
    setter: accessor(fieldOf(set, 'body'), [{ at, name: 'value', type }]),
  };
}

function lowerFields(file: string, node: Node): FieldDecl[] {
  const modifiers = modifiersOf(node);
  const declaration = partOfType(node, 'variable_declaration');
  const isFixed = modifiers.includes('const') || modifiers.includes('readonly');
  const declarators = partsOfType(declaration, 'variable_declarator');
  return declarators.map((declarator) => {
    const initial = initializerOf(declarator);
    return {
      at: spanOf(file, declarator),
      name: simpleName(fieldOf(declarator, 'name')),
      type: lowerType(fieldOf(declaration, 'type')),
      isStatic: modifiers.includes('static') || modifiers.includes('const'),
      writers: isFixed ? 'nobody' : modifiers.includes('public') ? 'anyone' : 'owner',
      isVolatile: modifiers.includes('volatile'),
      initial: initial && once(() => lowerExpression(file, initial)),
    };
  });
}

/** A primary constructor is an ordinary one that keeps each parameter in a field. */
function primaryConstructor(file: string, node: Node, list: Node, owner: TypeDecl): FunctionDecl {
  const at = spanOf(file, list);
  const params = lowerParameters(file, list);

  const bases = partOfType(node, 'base_list');
  const args = partOfType(partOfType(bases, 'primary_constructor_base_type') ?? bases, 'argument_list');
  const chain = { to: 'base', args: lowerArguments(file, args) } as const;
  const body = () => block(params.map(keptInField).map(asStatement), at);
  return { ...plainFunction(owner.name, params, at, body), isConstructor: true, owner, chain };
}

const typeKinds: Record<string, TypeDecl['kind'] | undefined> = {
  class_declaration: 'class',
  record_declaration: 'class',
  struct_declaration: 'class',
  interface_declaration: 'interface',
  enum_declaration: 'enum',
  delegate_declaration: 'delegate',
};

/** Members as written, also around a syntax error. */
const membersOf = (body: Node | undefined): Node[] =>
  partsOf(body).flatMap((part) => (part.type === 'ERROR' ? membersOf(part) : part));

/** An extension property is its accessors, under the names that the compiler gives them. */
function accessorsOf({ name, getter, setter }: FieldDecl): FunctionDecl[] {
  return [getter && { ...getter, name: getterName(name) }, setter && { ...setter, name: setterName(name) }].flatMap(
    (fn) => fn ?? [],
  );
}

/** `extension(Order order) { public void Save() { } }` declares `static void Save(this Order order)`. */
function lowerExtensionBlock(file: string, node: Node, owner: TypeDecl): FunctionDecl[] {
  const written = partOfType(node, 'receiver_parameter') ?? node;
  const receiver: Parameter = {
    at: spanOf(file, written),
    name: simpleName(fieldOf(written, 'name')),
    type: lowerType(fieldOf(written, 'type')),
  };
  const body = partOfType(node, 'extension_body');
  const members = [
    ...partsOfType(body, 'method_declaration').map((method) => lowerFunction(file, method, owner)),
    ...partsOfType(body, 'property_declaration').flatMap((each) => accessorsOf(lowerProperty(file, each, owner))),
  ];
  return members.map((fn) => {
    const typeParams = [...typeParamsOf(node), ...fn.typeParams];
    return fn.isStatic
      ? fn
      : { ...fn, typeParams, params: [receiver, ...fn.params], isStatic: true, isExtension: true };
  });
}

/** A method that both sides of an `#if` on an unseen symbol declare alike is one method, with either body. */
function lowerConditionalMethods(file: string, node: Node, owner: TypeDecl): FunctionDecl[] {
  const own = partsOfType(node, 'method_declaration').map((method) => lowerFunction(file, method, owner));
  const alternative = fieldOf(node, 'alternative');
  const others = alternative ? lowerConditionalMethods(file, alternative, owner) : [];
  const signatureOf = ({ name, params, isAsync }: FunctionDecl) =>
    [name, isAsync, ...params.map((param) => param.name)].join();
  const joined = own.map((fn) => {
    const twin = others.find((other) => signatureOf(other) === signatureOf(fn));
    const [first, second] = [fn.body, twin?.body];
    return first && second
      ? { ...fn, at: spanOf(file, node), body: once(() => eitherSideOf(file, node, first(), second())) }
      : fn;
  });
  return [...joined, ...others.filter((other) => !own.some((fn) => signatureOf(fn) === signatureOf(other)))];
}

const constraintsOf = (node: Node): TypeRef[] =>
  partsOfType(node, 'type_parameter_constraints_clause')
    .filter((clause) => partsOf(clause)[0]?.text === typeParamsOf(node)[0])
    .flatMap((clause) => partsOfType(clause, 'type_parameter_constraint'))
    .flatMap((constraint) => lowerType(fieldOf(constraint, 'type')) ?? []);

function lowerTypeDeclaration(
  file: string,
  node: Node,
  kind: TypeDecl['kind'],
  namespace: string,
  outer?: TypeDecl,
): TypeDecl[] {
  const modifiers = modifiersOf(node);
  const [fields, methods, nested]: [FieldDecl[], FunctionDecl[], TypeDecl[]] = [[], [], []];
  const bases = partsOf(partOfType(node, 'base_list')).filter((base) => base.type !== 'argument_list');
  const decl: TypeDecl = {
    at: spanOf(file, node),
    name: simpleName(fieldOf(node, 'name')),
    namespace,
    outer,
    fields,
    methods,
    kind: kind === 'class' && modifiers.includes('abstract') ? 'abstract' : kind,
    isPartial: modifiers.includes('partial'),
    typeParams: typeParamsOf(node),
    constraints: constraintsOf(node),
    bases: bases.flatMap((base) => lowerType(base) ?? []),
  };
  if (kind === 'delegate') methods.push(lowerFunction(file, node, decl));
  for (const member of membersOf(fieldOf(node, 'body'))) {
    const { type } = member;
    const nestedKind = typeKinds[type];
    if (nestedKind) nested.push(...lowerTypeDeclaration(file, member, nestedKind, namespace, decl));
    else if (type === 'method_declaration' || type === 'constructor_declaration')
      methods.push(lowerFunction(file, member, decl));
    else if (type === 'preproc_if') methods.push(...lowerConditionalMethods(file, member, decl));
    else if (type === 'extension_declaration') methods.push(...lowerExtensionBlock(file, member, decl));
    else if (type === 'property_declaration') fields.push(lowerProperty(file, member, decl));
    else if (type.endsWith('field_declaration')) fields.push(...lowerFields(file, member));
  }
  const list = kind === 'delegate' ? undefined : partOfType(node, 'parameter_list');
  if (list) {
    const constructor = primaryConstructor(file, node, list, decl);
    methods.push(constructor);
    for (const { at, name, type, annotations } of constructor.params) {
      const writers = node.type === 'record_declaration' ? 'anyone' : 'nobody';
      const namesake = fields.findIndex((field) => field.name === name);
      fields[namesake < 0 ? fields.length : namesake] = { at, name, type, annotations, writers, isStatic: false };
    }
  }
  return [decl, ...nested];
}

export function lowerModule({ file, root }: Syntax): Module {
  const [types, strays, statements]: [TypeDecl[], FunctionDecl[], Node[]] = [[], [], []];
  const [uses, staticUses]: [string[], TypeRef[]] = [[], []];
  const visit = (parent: Node | undefined, outer: string) => {
    let namespace = outer;
    for (const node of membersOf(parent)) {
      const { type } = node;
      const kind = typeKinds[type];
      const qualified = () => [outer, dottedName(fieldOf(node, 'name'))].filter(Boolean).join('.');
      if (kind) types.push(...lowerTypeDeclaration(file, node, kind, namespace));
      else if (type === 'namespace_declaration') visit(fieldOf(node, 'body'), qualified());
      else if (type === 'file_scoped_namespace_declaration') namespace = qualified();
      else if (type === 'global_statement') statements.push(...partsOf(node));
      else if (type === 'method_declaration') strays.push(lowerFunction(file, node));
      else if (type.endsWith('_statement') || type === 'block') statements.push(node);
      else if (type === 'using_directive' && hasToken(node, 'static'))
        staticUses.push(...[lowerType(partsOf(node).at(-1)) ?? []].flat());
      else if (type === 'using_directive') uses.push(dottedName(partsOf(node).at(-1)) ?? '');
    }
  };
  visit(root, '');

  const at = spanOf(file, root);
  const body = statements.length > 0 ? lowerBlock(file, statements, at) : undefined;
  const main = body && mainFunction(at, () => body, [{ at, name: 'args' }]);
  // A pasted method is a local function that nothing calls.
  const locals = nodesIn(body).flatMap((node) => (node.kind === 'function' && node.fn.name ? node.fn : []));
  return { file, types, functions: [...locals, ...strays], main, uses, staticUses };
}

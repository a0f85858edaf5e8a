import type { Node } from 'web-tree-sitter';
import {
  typeRef,
  type Annotation,
  type Expr,
  type FunctionDecl,
  type Module,
  type Parameter,
  type TypeDecl,
} from '../../ir/ir';
import { once } from '../../support/memo';
import { block, mainFunction, plainFunction } from '../ir-builders';
import type { Syntax } from '../language';
import { dottedName, fieldOf, fieldText, partOfType, partsOf, spanOf } from '../syntax';
import { annotationOf } from '../../models/jvm/annotations';
import { generatedMembers, type Field } from './generated-members';
import { THROWS } from '../../models/jvm/jdk/checked-exceptions';
import { lowerAnonymousClass } from './lower-closures';
import { lowerArguments, lowerExpression, lowerInitializer } from './lower-expressions';
import { lowerStatement, lowerStatements } from './lower-statements';
import { lowerType, sourceOf, type Source } from './source';
import { injectionAnnotations } from '../../models/jvm/spring/annotations';

function modifiersOf({ firstChild }: Node): Node[] {
  return firstChild?.type === 'modifiers' ? firstChild.children : [];
}

const has = (modifiers: readonly Node[], keyword: string) => modifiers.some(({ type }) => type === keyword);
const isAnnotation = ({ type }: Node) => type.endsWith('annotation');
const typeParamsOf = (node: Node): string[] =>
  partsOf(fieldOf(node, 'type_parameters')).map((param) => partOfType(param, 'type_identifier')?.text ?? '');

/** An annotation that only holds others, such as `@KafkaListeners`, is followed by them. */
function lowerAnnotation(source: Source, node: Node): Annotation[] {
  const parts = partsOf(fieldOf(node, 'arguments'));
  const values = parts.map((part) => (part.type === 'element_value_pair' ? (fieldOf(part, 'value') ?? part) : part));
  const args = values.map((value, index) => {
    const key = fieldOf(parts[index], 'key');
    return { name: key?.text, nameAt: key && spanOf(source.file, key), value: lowerExpression(source, value) };
  });
  const held = values.flatMap((value) => [value, ...partsOf(value)]).filter(isAnnotation);
  const name = dottedName(fieldOf(node, 'name'))?.split('.').at(-1) ?? '';
  return [{ at: spanOf(source.file, node), name, args }, ...held.flatMap((each) => lowerAnnotation(source, each))];
}

const annotationsIn = (source: Source, modifiers: readonly Node[]): Annotation[] =>
  modifiers.filter(isAnnotation).flatMap((node) => lowerAnnotation(source, node));

export function lowerParameters(source: Source, list: Node | undefined): Parameter[] {
  return (list?.type === 'identifier' ? [list] : partsOf(list)).map((node) => {
    const at = spanOf(source.file, node);
    if (node.type === 'identifier') return { at, name: node.text };
    const isRest = node.type === 'spread_parameter' || undefined;
    const name = fieldOf(isRest ? partOfType(node, 'variable_declarator') : node, 'name')?.text ?? '';
    const type = lowerType(source, fieldOf(node, 'type'));
    return { at, name, type, isRest, annotations: annotationsIn(source, modifiersOf(node)) };
  });
}

export function lowerMethod(source: Source, node: Node, owner?: TypeDecl): FunctionDecl {
  const [modifiers, body] = [modifiersOf(node), fieldOf(node, 'body')];
  const isConstructor = node.type === 'constructor_declaration';
  const thrown = partOfType(node, 'throws');
  const chain = isConstructor ? partOfType(body, 'explicit_constructor_invocation') : undefined;
  return {
    at: spanOf(source.file, node),
    name: fieldText(node, 'name'),
    owner,
    isConstructor,
    params: lowerParameters(source, fieldOf(node, 'parameters')),
    typeParams: typeParamsOf(node),
    returns: lowerType(source, fieldOf(node, 'type')),
    isAsync: false,
    isStatic: has(modifiers, 'static'),
    annotations: [
      ...annotationsIn(source, modifiers),
      ...(thrown ? [{ at: spanOf(source.file, thrown), name: THROWS, args: [] }] : []),
    ],
    chain: chain && {
      to: fieldOf(chain, 'constructor')?.type === 'this' ? 'this' : 'base',
      args: lowerArguments(source, fieldOf(chain, 'arguments')),
    },
    body: body && once(() => lowerStatement(source, body)),
  };
}

function lowerFields(source: Source, node: Node, owner: TypeDecl): Field[] {
  const modifiers = modifiersOf(node);
  const [type, annotations] = [lowerType(source, fieldOf(node, 'type')), annotationsIn(source, modifiers)];
  const isConstant = node.type === 'constant_declaration';
  const isFinal = isConstant || has(modifiers, 'final');
  // The setters of what a container fills are there for the container.
  const isFilled =
    annotationOf({ annotations }, ...injectionAnnotations) ??
    [owner, owner.outer].find((each) => annotationOf(each, 'ConfigurationProperties'));
  return node.childrenForFieldName('declarator').map((declarator) => {
    const value = fieldOf(declarator, 'value');
    return {
      at: spanOf(source.file, declarator),
      name: fieldText(declarator, 'name'),
      type,
      annotations,
      isFinal,
      isStatic: isConstant || has(modifiers, 'static'),
      writers: isFinal || isFilled ? 'nobody' : has(modifiers, 'public') ? 'anyone' : 'owner',
      isVolatile: has(modifiers, 'volatile'),
      initial: value && once(() => lowerInitializer(source, value, type)),
    };
  });
}

/** `String topic() default "orders";` in an annotation's declaration. */
function lowerElement(source: Source, node: Node): Field {
  const fallback = fieldOf(node, 'value');
  return {
    at: spanOf(source.file, node),
    name: fieldText(node, 'name'),
    annotations: annotationsIn(source, modifiersOf(node)),
    initial: fallback && once(() => lowerExpression(source, fallback)),
    isStatic: false,
    isFinal: false,
    writers: 'nobody',
  };
}

const typeKinds: Record<string, TypeDecl['kind'] | undefined> = {
  class_declaration: 'class',
  record_declaration: 'class',
  interface_declaration: 'interface',
  annotation_type_declaration: 'interface',
  enum_declaration: 'enum',
};

/** Members as written, also around a syntax error. */
const membersOf = (body: Node | undefined): Node[] =>
  partsOf(body).flatMap((part) =>
    part.type === 'enum_body_declarations' || part.type === 'ERROR' ? membersOf(part) : part,
  );

function initializerOf(source: Source, node: Node, owner: TypeDecl): FunctionDecl {
  const isStatic = node.type === 'static_initializer';
  const body = () => lowerStatement(source, isStatic ? partOfType(node, 'block') : node, node);
  return { ...plainFunction(owner.name, [], spanOf(source.file, node), body), isStatic, isConstructor: true, owner };
}

function lowerEnumConstant(source: Source, node: Node, owner: TypeDecl): Field {
  const at = spanOf(source.file, node);
  const initial = once((): Expr => {
    const args = lowerArguments(source, fieldOf(node, 'arguments'));
    const creation = { kind: 'new', at, type: typeRef(owner.name), args, entries: [] } as const;
    const body = fieldOf(node, 'body');
    return body ? lowerAnonymousClass(source, creation, body) : creation;
  });
  const name = fieldText(node, 'name');
  return { at, name, initial, isStatic: true, isFinal: true, isEnumConstant: true, writers: 'nobody' };
}

function lowerTypeDeclaration(source: Source, node: Node, kind: TypeDecl['kind'], outer?: TypeDecl): TypeDecl[] {
  const modifiers = modifiersOf(node);
  const [fields, methods, nested]: [Field[], FunctionDecl[], TypeDecl[]] = [[], [], []];
  const interfaces = partOfType(fieldOf(node, 'interfaces') ?? partOfType(node, 'extends_interfaces'), 'type_list');
  const decl: TypeDecl = {
    at: spanOf(source.file, node),
    name: fieldText(node, 'name'),
    outer,
    fields,
    methods,
    namespace: source.namespace,
    kind: kind === 'class' && has(modifiers, 'abstract') ? 'abstract' : kind,
    typeParams: typeParamsOf(node),
    bases: [...partsOf(fieldOf(node, 'superclass')), ...partsOf(interfaces)].flatMap(
      (base) => lowerType(source, base) ?? [],
    ),
    annotations: annotationsIn(source, modifiers),
  };
  const initializers: FunctionDecl[] = [];
  for (const member of membersOf(fieldOf(node, 'body'))) {
    const { type } = member;
    const nestedKind = typeKinds[type];
    if (nestedKind) nested.push(...lowerTypeDeclaration(source, member, nestedKind, decl));
    else if (type === 'method_declaration' || type === 'constructor_declaration')
      methods.push(lowerMethod(source, member, decl));
    else if (type === 'field_declaration' || type === 'constant_declaration')
      fields.push(...lowerFields(source, member, decl));
    else if (type === 'enum_constant') fields.push(lowerEnumConstant(source, member, decl));
    else if (type === 'annotation_type_element_declaration') fields.push(lowerElement(source, member));
    else if (type === 'static_initializer') methods.push(initializerOf(source, member, decl));
    else if (type === 'block') initializers.push(initializerOf(source, member, decl));
  }
  const components =
    node.type === 'record_declaration' ? lowerParameters(source, fieldOf(node, 'parameters')) : undefined;
  for (const component of components ?? [])
    fields.push({ ...component, isStatic: false, isFinal: true, writers: 'nobody' });
  methods.push(...generatedMembers(decl, fields, components !== undefined));
  runFirst(initializers, methods);
  return [decl, ...nested];
}

/** Initializer blocks run at the start of every constructor. */
function runFirst(initializers: readonly FunctionDecl[], methods: FunctionDecl[]): void {
  const isConstructor = (fn: FunctionDecl) => fn.isConstructor === true && !fn.isStatic;
  const [first] = initializers;
  if (!first) return;
  if (!methods.some(isConstructor)) methods.push({ ...first, body: undefined });
  methods.forEach((fn, index) => {
    if (!isConstructor(fn) || fn.chain?.to === 'this') return;
    const statements = () => [...initializers, fn].flatMap((each) => each.body?.() ?? []);
    methods[index] = { ...fn, body: once(() => block(statements(), fn.at)) };
  });
}

export function lowerModule({ file, root }: Syntax): Module {
  const source = sourceOf(file, root);
  const [types, functions, statements]: [TypeDecl[], FunctionDecl[], Node[]] = [[], [], []];
  for (const node of membersOf(root)) {
    const { type } = node;
    const kind = typeKinds[type];
    if (kind) types.push(...lowerTypeDeclaration(source, node, kind));
    else if (type === 'method_declaration') functions.push(lowerMethod(source, node));
    else if (/_statement$|^block$|^local_variable/.test(type)) statements.push(node);
  }
  // Statements outside any class are a pasted fragment.
  const at = spanOf(file, root);
  const main =
    statements.length > 0 ? mainFunction(at, () => block(lowerStatements(source, statements), at)) : undefined;
  const { imports, uses, statics } = source;
  const staticUses = [...new Map(statics.map(({ type }) => [type.name, type])).values()];
  return { file, types, functions, main, imports, uses, staticUses };
}

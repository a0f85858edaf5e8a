import type { Node } from 'web-tree-sitter';
import {
  typeRef,
  type Expr,
  type FieldDecl,
  type FunctionDecl,
  type Parameter,
  type Stmt,
  type TypeDecl,
} from '../../ir/ir';
import { DELEGATE, INSTANCE } from '../../models/kotlin/marks';
import { once } from '../../support/memo';
import { asStatement, block, keptInField, memberOf, named, plainFunction } from '../ir-builders';
import { fieldOf, hasToken, partOfType, partsOf } from '../syntax';
import { annotationsOf, hasModifier } from './lower-annotations';
import { lowerArguments } from './lower-calls';
import { withMembers } from './lower-closures';
import { lowerExpression } from './lower-expressions';
import { lowerFunction, lowerParameters, typeParamsOf } from './lower-functions';
import { lowerParameterProperty, lowerProperty, type Members } from './lower-properties';
import { initializerOf, lowerStatement } from './lower-statements';
import { inFunction, spanIn, type Scope } from './scope';
import { declaredType, lowerType, nameOf, typeIn } from './source';

/** Classes, interfaces and objects, in the shape that they have on the JVM. */

/** Declarations as written, also around a syntax error. */
export const declarationsIn = (body: Node | undefined): Node[] =>
  partsOf(body).flatMap((part) => (part.type === 'ERROR' ? declarationsIn(part) : part));

const bodyIn = (node: Node) => declarationsIn(partOfType(node, 'class_body', 'enum_class_body'));

export const isType = ({ type }: Node): boolean => type === 'class_declaration' || type === 'object_declaration';

/** A type whose members are being added. */
export interface Draft extends Members {
  readonly decl: TypeDecl;
  readonly nested: TypeDecl[];
  /** What each object runs as it is built, and what the type runs once. */
  readonly initializers: Record<'instance' | 'static', (() => Stmt)[]>;
  /** The parameters of the primary constructor that are no properties. */
  readonly passing: string[];
}

export function draftOf(head: Omit<TypeDecl, 'fields' | 'methods'>): Draft {
  const members: Members = { fields: [], methods: [] };
  const initializers = { instance: [], static: [] };
  return { ...members, decl: { ...head, ...members }, nested: [], initializers, passing: [] };
}

/** Most initial values wait until they are read. One that may start something, or needs a parameter, cannot. */
function isInConstructor({ passing }: Draft, node: Node): boolean {
  const value = initializerOf(node) ?? partOfType(node, 'property_delegate');
  const words = passing.length > 0 ? value?.text.split(/[^\p{L}\w]+/u) : [];
  const lambdas = value?.type === 'property_delegate' ? [] : (value?.descendantsOfType('lambda_literal') ?? []);
  return lambdas.some(({ namedChildCount }) => namedChildCount > 0) || passing.some((name) => words?.includes(name));
}

function addProperty(scope: Scope, draft: Draft, node: Node, isStatic: boolean): void {
  const { fields, methods } = lowerProperty(scope, node, draft.decl, isStatic);
  draft.methods.push(...methods);
  for (const field of fields) {
    const { initial, name, at } = field;
    const isMoved = initial !== undefined && !field.isStatic && isInConstructor(draft, node);
    draft.fields.push(isMoved ? { ...field, initial: undefined } : field);
    const target = memberOf({ kind: 'this', at }, name, at);
    if (isMoved) draft.initializers.instance.push(() => asStatement({ kind: 'assign', at, target, value: initial() }));
  }
}

function constantOf(name: string, at: FieldDecl['at'], initial: () => Expr): FieldDecl {
  return { at, name, initial: once(initial), isStatic: true, writers: 'nobody' };
}

function lowerEnumEntry(scope: Scope, node: Node, owner: TypeDecl): FieldDecl {
  const at = spanIn(scope, node);
  const initial = () => {
    const args = lowerArguments(scope, partOfType(node, 'value_arguments'));
    const creation = { kind: 'new', at, type: typeRef(owner.name), args, entries: [] } as const;
    const body = partOfType(node, 'class_body');
    return body ? withMembers(scope, creation, body) : creation;
  };
  return { ...constantOf(nameOf(partOfType(node, 'identifier')), at, initial), isEnumConstant: true };
}

function lowerSecondaryConstructor(outer: Scope, { decl, initializers }: Draft, node: Node): FunctionDecl {
  const at = spanIn(outer, node);
  const scope = inFunction(outer, at);
  const [call, own] = [partOfType(node, 'constructor_delegation_call'), partOfType(node, 'block')];
  const to = hasToken(call, 'this') ? 'this' : 'base';
  const first = () => (to === 'this' ? [] : initializers.instance.map((lower) => lower()));
  const body = () => block([...first(), ...(own ? [lowerStatement(scope, own)] : [])], at);
  return {
    ...plainFunction(decl.name, lowerParameters(scope, partOfType(node, 'function_value_parameters')), at, body),
    owner: decl,
    isConstructor: true,
    annotations: annotationsOf(scope, node),
    chain: { to, args: lowerArguments(scope, partOfType(call, 'value_arguments')) },
  };
}

/** The members of a companion object, like those at the top of a file, are static. */
export function addMember(scope: Scope, draft: Draft, node: Node, isStatic: boolean, before?: readonly Node[]): void {
  const { decl: owner, fields, methods } = draft;
  const { type } = node;
  if (isType(node)) draft.nested.push(...lowerClass(scope, node, owner.isFacade ? undefined : owner, before));
  else if (type === 'function_declaration') methods.push({ ...lowerFunction(scope, node, before), owner, isStatic });
  else if (type === 'property_declaration') addProperty(scope, draft, node, isStatic);
  else if (type === 'enum_entry') fields.push(lowerEnumEntry(scope, node, owner));
  else if (type === 'secondary_constructor') methods.push(lowerSecondaryConstructor(scope, draft, node));
  else if (type === 'companion_object') for (const member of bodyIn(node)) addMember(scope, draft, member, true);
  else if (type === 'anonymous_initializer')
    draft.initializers[isStatic ? 'static' : 'instance'].push(() =>
      lowerStatement(scope, partOfType(node, 'block') ?? node),
    );
}

function addPrimaryParameter(scope: Scope, draft: Draft, node: Node): Parameter {
  const value = initializerOf(node);
  const param = {
    at: spanIn(scope, node),
    name: nameOf(partOfType(node, 'identifier')),
    type: declaredType(scope.source, node),
    fallback: value && lowerExpression(scope, value),
    isRest: hasModifier(node, 'vararg') || undefined,
    annotations: annotationsOf(scope, node),
  };
  if (!hasToken(node, 'val') && !hasToken(node, 'var')) return (draft.passing.push(param.name), param);
  const { fields, methods } = lowerParameterProperty(node, param, draft.decl);
  // The constructor is what Spring injects them through.
  draft.fields.push(...fields.map((field) => ({ ...field, annotations: field.annotations?.filter(isOfData) })));
  draft.methods.push(...methods);
  draft.initializers.instance.push(() => asStatement(keptInField(param)));
  return param;
}

const isOfData = ({ name }: { readonly name: string }): boolean => !/^(?:Value|Autowired|Inject|Resource)$/.test(name);

/** The `by` of `Store by inner` may have been respelled as a comma, which leaves `inner` as a base of its own. */
const isRespelledDelegate = (base: Node): boolean => base.previousSibling?.text === 'b';

function addDelegate(scope: Scope, draft: Draft, base: Node): void {
  const at = spanIn(scope, base);
  const written = partsOf(partOfType(base, 'explicit_delegation'))[1];
  if (!written && !isRespelledDelegate(base)) return;
  const value = () => (written ? lowerExpression(scope, written) : named(base.text, at));
  const target = memberOf({ kind: 'this', at }, DELEGATE, at);
  draft.fields.push({ at, name: DELEGATE, isStatic: false, writers: 'nobody' });
  draft.initializers.instance.push(() => asStatement({ kind: 'assign', at, target, value: value() }));
}

function kindOf(node: Node): TypeDecl['kind'] {
  if (hasToken(node, 'interface') || hasModifier(node, 'annotation')) return 'interface';
  if (hasModifier(node, 'enum')) return 'enum';
  return hasModifier(node, 'abstract') || hasModifier(node, 'sealed') ? 'abstract' : 'class';
}

function constructorOf({ decl }: Draft, parts: readonly (() => Stmt)[], at: TypeDecl['at']): FunctionDecl {
  const statements = () => parts.map((lower) => lower());
  return { ...plainFunction(decl.name, [], at, () => block(statements(), at)), owner: decl, isConstructor: true };
}

/** The type, then those that are nested in it. */
export function lowerClass(scope: Scope, node: Node, outer?: TypeDecl, before?: readonly Node[]): TypeDecl[] {
  const [at, name] = [spanIn(scope, node), nameOf(fieldOf(node, 'name'))];
  const bases = partsOf(partOfType(node, 'delegation_specifiers'));
  const invocation = bases.flatMap((base) => partOfType(base, 'constructor_invocation') ?? [])[0];
  const baseTypes = bases
    .filter((base) => !isRespelledDelegate(base))
    // The superclass comes first, as in Java.
    .sort((a, b) => Number(b.id === invocation?.parent?.id) - Number(a.id === invocation?.parent?.id))
    .map((base) => lowerType(scope.source, typeIn(base) ?? typeIn(partsOf(base).at(-1))));
  const draft = draftOf({
    at,
    name,
    outer,
    namespace: scope.source.namespace,
    kind: kindOf(node),
    typeParams: typeParamsOf(node),
    bases: baseTypes,
    annotations: annotationsOf(scope, node, before),
  });
  const { decl, fields, methods, initializers } = draft;
  const primary = partOfType(node, 'primary_constructor');
  const params = partsOf(partOfType(primary, 'class_parameters')).map((each) =>
    addPrimaryParameter(scope, draft, each),
  );
  const kept = initializers.instance.length;
  for (const base of bases) addDelegate(scope, draft, base);
  for (const member of bodyIn(node)) addMember(scope, draft, member, false);

  if (node.type === 'object_declaration') {
    const type = { name, args: [], qualifier: outer?.name };
    fields.push(constantOf(INSTANCE, at, () => ({ kind: 'new', at, type, args: [], entries: [] })));
  }
  // A constructor that has code spans its class, so it comes after the methods that are looked up by place.
  if (decl.kind !== 'interface' && (primary ?? !methods.some((fn) => fn.isConstructor))) {
    const end = initializers.instance.length > kept ? at.end : (primary?.endIndex ?? at.start);
    methods.push({
      ...constructorOf(draft, initializers.instance, { ...at, end }),
      params,
      annotations: annotationsOf(scope, primary),
      chain: { to: 'base', args: lowerArguments(scope, partOfType(invocation, 'value_arguments')) },
    });
  }
  if (initializers.static.length > 0)
    methods.push({ ...constructorOf(draft, initializers.static, at), isStatic: true });
  return [decl, ...draft.nested];
}

import type { Node } from 'web-tree-sitter';
import type { Entry, Expr, ExprOf, FunctionDecl, Stmt } from '../../ir/ir';
import type { Span } from '../../report/span';
import { callOn, constant, declared, memberOf, named, plainFunction } from '../ir-builders';
import { fieldOf, fieldText, partsOf, partsOfType, spanOf } from '../syntax';
import { lowerMethod, lowerParameters } from './lower-declarations';
import { lowerExpression } from './lower-expressions';
import { lowerStatement, lowerVariables } from './lower-statements';
import { lowerType, type Source } from './source';

/** Lambdas, method references and anonymous classes. */

/** The body of a function that is one expression. `forEach` takes no result from it. */
function bodyOf({ parent }: Node, value: Expr): Stmt {
  const isDropped = parent?.parent?.type === 'method_invocation' && fieldText(parent.parent, 'name') === 'forEach';
  return { kind: isDropped ? 'expression' : 'return', at: value.at, value };
}

export function lowerLambda(source: Source, node: Node): Expr {
  const at = spanOf(source.file, node);
  const body = fieldOf(node, 'body');
  const lower = (): Stmt => {
    if (body?.type === 'block') return lowerStatement(source, body);
    return bodyOf(node, lowerExpression(source, body, node));
  };
  const params = lowerParameters(source, fieldOf(node, 'parameters'));
  return { kind: 'function', at, fn: plainFunction('', params, at, lower) };
}

/** The first of the values that a method reference passes on. No Java name has a space. */
export const REFERENCE_ARGUMENT = 'argument 0';
const REFERENCE_ARITIES = [1, 0, 2, 3];

/** A method reference is a lambda for each number of arguments that it may be given. */
export function referenceTo(at: Span, bodyFor: (values: readonly Expr[]) => Stmt): Expr {
  const overload = (count: number): FunctionDecl => {
    const params = Array.from({ length: count }, (_, index) => ({ at, name: `argument ${index}` }));
    return plainFunction('', params, at, () => bodyFor(params.map((param) => named(param.name, at))));
  };
  const [fn = overload(1), ...overloads] = REFERENCE_ARITIES.map(overload);
  return { kind: 'function', at, fn, overloads };
}

export function lowerReference(source: Source, node: Node): Expr {
  const at = spanOf(source.file, node);
  const [owner] = partsOf(node);
  const name = node.lastChild?.text ?? '';
  return referenceTo(at, (values) => {
    const call = callOn(lowerExpression(source, owner, node), name, at, values);
    const value: Expr =
      name === 'new' ? { kind: 'new', at, type: lowerType(source, owner), args: call.args, entries: [] } : call;
    return bodyOf(node, value);
  });
}

/** In `new Properties() {{ put(…); }}` the bare calls are on the new object. */
function initializing(source: Source, block: Node, target: Expr): Expr[] {
  return partsOf(block).flatMap((statement): Expr[] => {
    const lowered = lowerStatement(source, statement);
    const value = lowered.kind === 'expression' ? lowered.value : undefined;
    if (value?.kind !== 'call' || (value.callee.kind !== 'name' && value.callee.kind !== 'member')) return [];
    const isOwn = value.callee.kind === 'name' || value.callee.target.kind === 'this';
    return [isOwn ? { ...value, callee: memberOf(target, value.callee.name, value.callee.at) } : value];
  });
}

/** Its methods become members of the object, and its fields and methods become variables that they all see. */
export function anonymousObject(
  creation: ExprOf<'new'>,
  methods: readonly FunctionDecl[],
  fields: readonly Expr[],
  callsOn: (self: Expr) => readonly Expr[],
): Expr {
  const { at } = creation;
  const closureOf = (fn: FunctionDecl): Expr => ({ kind: 'function', at: fn.at, fn });
  const entries = methods.map((fn): Entry => ({ at: fn.at, key: constant(fn.name, fn.at), value: closureOf(fn) }));
  const siblings = methods.length > 1 ? methods.map((fn) => declared(fn.name, closureOf(fn), fn.at)) : [];
  const name = `object ${at.start}`;
  const self = named(name, at);
  const made = declared(name, { ...creation, entries }, at);
  return { kind: 'sequence', at, parts: [...fields, ...siblings, made, ...callsOn(self), self] };
}

export const lowerAnonymousClass = (source: Source, creation: ExprOf<'new'>, body: Node): Expr =>
  anonymousObject(
    creation,
    partsOfType(body, 'method_declaration').map((node) => lowerMethod(source, node)),
    partsOfType(body, 'field_declaration').flatMap((node) => lowerVariables(source, node)),
    (self) => partsOfType(body, 'block').flatMap((block) => initializing(source, block, self)),
  );
